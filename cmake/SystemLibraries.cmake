# The libraries as the system's package manager installed them.
find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET
    glib-2.0
    gumbo
    icu-uc
    json-c
    libcurl
    libmicrohttpd
    libzstd
    md4c
    sqlite3
    zlib
)
find_library(STEMMER_LIBRARY stemmer REQUIRED) # it has no pkg-config file

add_library(limpet_dependencies INTERFACE)
target_link_libraries(limpet_dependencies INTERFACE PkgConfig::LIBRARIES ${STEMMER_LIBRARY})
