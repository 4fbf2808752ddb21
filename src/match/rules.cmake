limpet_embed(limpet_library lp_opposites src/match/opposites.txt)
limpet_embed(limpet_library lp_common_words src/match/common_words.txt)
