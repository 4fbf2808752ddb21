limpet_embed(limpet_library lp_default_model models/default.model)
limpet_embed(limpet_library lp_repath_model models/repath.model)
