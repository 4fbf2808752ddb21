limpet_embed(limpet_library lp_thesaurus_text src/mutate/thesaurus.txt)
