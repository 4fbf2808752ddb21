pkg_check_modules(MD4C REQUIRED IMPORTED_TARGET md4c)
target_link_libraries(limpet_library PUBLIC PkgConfig::MD4C)
limpet_embed(limpet_library lp_default_link_model models/links.json)
limpet_embed(limpet_library lp_semlink_model models/semlink.json)
