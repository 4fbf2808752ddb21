limpet_embed(limpet_library lp_opposites src/match/opposites.txt)
limpet_embed(limpet_library lp_common_words src/match/common_words.txt)
limpet_embed(limpet_library lp_default_model models/default.model)
limpet_embed(limpet_library lp_repath_model models/repath.model)
