limpet_embed(limpet_library lp_relative_script src/proxy/relative.js)
