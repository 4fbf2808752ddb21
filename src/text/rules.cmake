# Comparing spellings is counting bits, which every x86-64 processor since 2008 does in one step.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    set_source_files_properties(src/text/phrase.c PROPERTIES COMPILE_OPTIONS -mpopcnt)
endif()
