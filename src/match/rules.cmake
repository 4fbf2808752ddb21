limpet_embed(limpet_library lp_opposites src/match/opposites.txt)
limpet_embed(limpet_library lp_synonyms src/match/synonyms.txt)
limpet_embed(limpet_library lp_common_words src/match/common_words.txt)
limpet_embed(limpet_library lp_default_model models/default.model)
limpet_embed(limpet_library lp_repath_model models/repath.model)
# Comparing spellings is counting bits, which every x86-64 processor since 2008 does in one step.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    set_source_files_properties(src/match/phrase.c PROPERTIES COMPILE_OPTIONS -mpopcnt)
endif()
