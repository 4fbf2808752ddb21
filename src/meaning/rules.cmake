limpet_embed(limpet_library lp_caption_weights models/captions.bin)
