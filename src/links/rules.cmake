limpet_embed(limpet_library lp_default_link_model models/links.json)
limpet_embed(limpet_library lp_link_verdict_model models/link-verdicts.json)
limpet_embed(limpet_library lp_semlink_model models/semlink.json)
