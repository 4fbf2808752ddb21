limpet_embed(limpet_library lp_prettier_script src/hooks/prettier.js)
