file(GLOB_RECURSE lab_sources CONFIGURE_DEPENDS src/lab/*.c)
add_library(limpet_research STATIC ${lab_sources})
target_link_libraries(limpet_research PUBLIC limpet_library PRIVATE limpet_commands)
limpet_embed(limpet_research lp_thesaurus_text src/lab/mutate/thesaurus.txt)

add_executable(limpet-lab src/cli/common/main.c)
target_link_libraries(limpet-lab PRIVATE limpet_research)

find_library(XGBOOST_LIBRARY xgboost)
if(XGBOOST_LIBRARY)
    target_link_libraries(limpet_research PUBLIC ${XGBOOST_LIBRARY})
    target_compile_definitions(limpet_research PUBLIC LP_HAVE_XGBOOST)
else()
    message(WARNING "XGBoost was not found, so this build has no 'limpet train'")
endif()

find_package(PNG REQUIRED)
target_link_libraries(limpet_research PUBLIC PNG::PNG)
find_library(VLFEAT_LIBRARY vl)
if(VLFEAT_LIBRARY)
    target_link_libraries(limpet_research PUBLIC ${VLFEAT_LIBRARY})
    target_compile_definitions(limpet_research PUBLIC LP_HAVE_VLFEAT)
else()
    message(WARNING "VLFeat was not found, so the baseline 'vista' checks no SIFT keypoints")
endif()
# -O2 leaves the pixel loops scalar.
set_source_files_properties(src/lab/baselines/correlation.c src/lab/baselines/picture.c
                            PROPERTIES COMPILE_OPTIONS -O3)
