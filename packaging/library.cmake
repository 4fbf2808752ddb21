# The shared library exports the functions of limpet.h and no others.
set(header ${PROJECT_SOURCE_DIR}/include/limpet.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} declarations)
string(REGEX MATCHALL "lp_[a-z0-9_]+\\(" functions "${declarations}")
string(REPLACE "(" "" functions "${functions}")
file(CONFIGURE OUTPUT exports.map CONTENT "{ global: ${functions}; local: *; };\n")
set(exports ${CMAKE_CURRENT_BINARY_DIR}/exports.map)

add_library(limpet_shared SHARED $<TARGET_OBJECTS:limpet_library>)
target_link_libraries(limpet_shared PRIVATE limpet_library)
target_link_options(limpet_shared PRIVATE
    LINKER:--version-script=${exports} LINKER:--no-undefined-version,--gc-sections,--as-needed)
set_target_properties(limpet_shared PROPERTIES
    OUTPUT_NAME limpet
    LINK_DEPENDS ${exports}
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
install(TARGETS limpet_shared)
install(FILES ${header} TYPE INCLUDE)

file(RELATIVE_PATH include_from_pkgconfig
     ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(limpet.pc.in limpet.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/limpet.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
