pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC limpet_research PkgConfig::CMOCKA)
target_compile_definitions(test_support PUBLIC TEST_ROOT="${CMAKE_CURRENT_SOURCE_DIR}")

# tests/page/test_html.c becomes the test page_html.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.c)
foreach(source IN LISTS test_sources)
    string(REGEX REPLACE "(.*)/test_(.*)\\.c" "\\1_\\2" name ${source})
    string(REPLACE "/" "_" name ${name})
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE test_support)
    add_test(NAME ${name} COMMAND ${name})
endforeach()

# Programs that the Python tests drive: tests/locator/query/probe_find.c becomes tests/probe_find.
file(GLOB_RECURSE probe_sources CONFIGURE_DEPENDS probe_*.c)
foreach(source IN LISTS probe_sources)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE limpet_research)
endforeach()

# Fuzz targets: tests/fuzz/fuzz_hooks.c becomes tests/fuzz_hooks. Other builds only compile them.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/fuzz_*.c)
foreach(source IN LISTS fuzz_sources)
    cmake_path(GET source STEM name)
    if(LIMPET_FUZZ)
        add_executable(${name} ${source})
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${name} OBJECT ${source})
    endif()
    target_include_directories(${name} PRIVATE .)
    target_link_libraries(${name} PRIVATE limpet_research)
endforeach()

# Keeps these under the same warnings and linters as the rest.
add_library(newer_glibc OBJECT ../packaging/portable/newer_glibc.c)
add_library(library_example OBJECT ../examples/library/find.c)
target_include_directories(library_example PRIVATE ../include)

# posix/limpet has src/os/posix, whose objects the linker takes before the library's.
file(GLOB posix_sources CONFIGURE_DEPENDS ../src/os/posix/*.c)
add_executable(limpet_posix
    ../src/cli/common/main.c ../src/cli/common/without_lab.c ${posix_sources})
target_link_libraries(limpet_posix PRIVATE limpet_commands)
set_target_properties(limpet_posix PROPERTIES
    OUTPUT_NAME limpet RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/posix)

add_library(glib_sync OBJECT faults/glib_sync.c)
target_link_libraries(glib_sync PRIVATE limpet_dependencies)
if(LIMPET_SANITIZE STREQUAL "thread")
    target_link_libraries(limpet PRIVATE glib_sync)
    if(TARGET limpet-lab)
        target_link_libraries(limpet-lab PRIVATE glib_sync)
    endif()
endif()
