# What `cmake --install` and `cpack` deliver. Nothing installed knows its prefix, so it can move.
include(GNUInstallDirs)
set(programs limpet)
if(LIMPET_LAB)
    list(APPEND programs limpet-lab)
endif()
install(TARGETS ${programs})

if(NOT LIMPET_PORTABLE)
    include(library.cmake)
endif()

add_executable(describe describe.c help.c)
target_link_libraries(describe PRIVATE limpet_library)

function(limpet_describe template folder name)
    set(input ${CMAKE_CURRENT_SOURCE_DIR}/${template}.in)
    add_custom_command(OUTPUT ${template}
                       COMMAND $<TARGET_FILE:describe> $<TARGET_FILE:limpet> ${input} ${template}
                       DEPENDS describe ${programs} ${input} VERBATIM)
    add_custom_target(describe_${template} ALL DEPENDS ${template})
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${template} DESTINATION ${folder} RENAME ${name})
endfunction()

limpet_describe(limpet.1 ${CMAKE_INSTALL_MANDIR}/man1 limpet.1)
limpet_describe(limpet.bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions limpet)
limpet_describe(limpet.zsh ${CMAKE_INSTALL_DATADIR}/zsh/site-functions _limpet)
limpet_describe(limpet.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d limpet.fish)

install(FILES ../README.md ../CHANGELOG.md ../LICENSE TYPE DOC)
install(FILES ../examples/library/find.c DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples/library)
install(FILES ../LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY ../docs TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The limpet project")
set(CPACK_PACKAGE_DESCRIPTION "Heals the locators of Selenium and Playwright suites, writes robust locators,
and finds links that lead to the wrong page. With the C library and its header.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/debian.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "chromium-driver, tesseract-ocr")
include(CPack)
