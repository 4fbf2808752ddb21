cmake_minimum_required(VERSION 3.25)
project(limpet VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Keeps web tests and links pointing at what they meant")

option(LIMPET_WERROR "Treat warnings as errors" OFF)
option(LIMPET_LAB "Also build limpet-lab, for training and evaluation; needs libpng" ON)
option(LIMPET_FUZZ "Build the targets in tests/fuzz with libFuzzer; needs clang" OFF)
set(LIMPET_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wvla)
if(LIMPET_WERROR)
    add_compile_options(-Werror)
endif()
if(LIMPET_SANITIZE)
    add_compile_options(-fsanitize=${LIMPET_SANITIZE} -fno-sanitize-recover=all -g1 -O1)
    add_link_options(-fsanitize=${LIMPET_SANITIZE})
endif()
if(LIMPET_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET
    glib-2.0
    gumbo
    icu-uc
    json-c
    libcurl
    libmicrohttpd
    libxml-2.0
    libzstd
    sqlite3
)
find_library(STEMMER_LIBRARY stemmer REQUIRED) # it has no pkg-config file
include(cmake/Embed.cmake)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS src/cli/*.c)
list(FILTER library_sources EXCLUDE REGEX "/src/(cli|lab)/")
list(FILTER command_sources EXCLUDE REGEX "/src/cli/common/(main|without_lab).c$")

add_library(limpet_library STATIC ${library_sources})
set_target_properties(limpet_library PROPERTIES OUTPUT_NAME limpet POSITION_INDEPENDENT_CODE ON)
target_compile_options(limpet_library PRIVATE -fno-semantic-interposition)
target_include_directories(limpet_library PUBLIC include src)
target_link_libraries(limpet_library PUBLIC PkgConfig::LIBRARIES ${STEMMER_LIBRARY} Threads::Threads m)
target_compile_definitions(limpet_library PUBLIC LP_VERSION="${PROJECT_VERSION}")

add_library(limpet_commands OBJECT ${command_sources})
target_link_libraries(limpet_commands PUBLIC limpet_library)

add_executable(limpet src/cli/common/main.c src/cli/common/without_lab.c)
target_link_libraries(limpet PRIVATE limpet_commands)

# A folder's own libraries and embedded files are declared beside its sources.
file(GLOB_RECURSE folder_rules CONFIGURE_DEPENDS src/rules.cmake)
if(NOT LIMPET_LAB)
    list(FILTER folder_rules EXCLUDE REGEX "/src/lab/")
endif()
foreach(rules IN LISTS folder_rules)
    include(${rules})
endforeach()

add_subdirectory(packaging)

include(CTest)
if(BUILD_TESTING AND LIMPET_LAB)
    add_subdirectory(tests)
endif()
