# Makes limpet_dependencies of static libraries only, from what libraries.py gathered.
set(multiarch ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu)
set(usr ${LIMPET_PORTABLE}/usr)
set(lib ${usr}/lib/${multiarch})
set(gcc_lib ${usr}/lib/gcc/${multiarch}/12)
set(shared_flags -fPIE -fstack-protector-strong -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
add_compile_options(${shared_flags} -ffunction-sections -fdata-sections -w)
include_directories(SYSTEM ${usr}/include ${usr}/include/${multiarch})

# curl, for HTTP and for files. limpet finds the certificates when it runs.
set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
set(CMAKE_POLICY_VERSION_MINIMUM 3.10)
foreach(option IN ITEMS BUILD_CURL_EXE BUILD_SHARED_LIBS CURL_ENABLE_SSL CURL_ZLIB CURL_USE_LIBPSL
                        CURL_USE_LIBSSH2 USE_LIBIDN2 CURL_ENABLE_EXPORT_TARGET ENABLE_MANUAL
                        PICKY_COMPILER)
    set(${option} OFF CACHE STRING "")
endforeach()
foreach(protocol IN ITEMS DICT FTP GOPHER IMAP LDAP LDAPS MQTT POP3 RTSP SMB SMTP TELNET TFTP)
    set(CURL_DISABLE_${protocol} ON CACHE BOOL "")
endforeach()
set(CURL_CA_BUNDLE none CACHE STRING "")
set(CURL_CA_PATH none CACHE STRING "")
set(HAVE_POLL_FINE 1 CACHE INTERNAL "") # a cross-compilation cannot try it
set(BUILD_TESTING OFF)
add_subdirectory(${LIMPET_PORTABLE}/curl curl EXCLUDE_FROM_ALL)
# Named here, since curl's own search would find this machine's libraries.
target_compile_definitions(libcurl PRIVATE
    USE_OPENSSL CURL_DISABLE_OPENSSL_AUTO_LOAD_CONFIG USE_NGHTTP2 USE_LIBPSL HAVE_LIBIDN2
    HAVE_IDN2_H HAVE_LIBZ HAVE_BROTLI HAVE_ZSTD)

# libmicrohttpd, without TLS.
set(microhttpd ${LIMPET_PORTABLE}/libmicrohttpd)
set(microhttpd_sources connection daemon internal memorypool mhd_compat mhd_itc mhd_mono_clock
    mhd_send mhd_sockets mhd_str mhd_threads reason_phrase response sysfdsetsize)
list(TRANSFORM microhttpd_sources REPLACE .+ ${microhttpd}/src/microhttpd/\\0.c)
if(NOT EXISTS ${microhttpd}/MHD_config.h)
    # The script cannot take a path with spaces.
    cmake_path(RELATIVE_PATH CMAKE_C_COMPILER BASE_DIRECTORY ${microhttpd} OUTPUT_VARIABLE compiler)
    execute_process(
        COMMAND sh configure --host=${multiarch} CC=${compiler} "LD=${compiler}" AR=true
                --disable-https --disable-bauth --disable-dauth --disable-postprocessor
                --disable-curl --disable-shared --disable-dependency-tracking
        WORKING_DIRECTORY ${microhttpd} OUTPUT_QUIET ERROR_VARIABLE said RESULT_VARIABLE failed)
    if(failed)
        message(FATAL_ERROR "libmicrohttpd cannot be configured: ${said}")
    endif()
endif()
add_library(microhttpd STATIC ${microhttpd_sources})
target_include_directories(microhttpd PRIVATE ${microhttpd})
target_include_directories(microhttpd SYSTEM PUBLIC ${microhttpd}/src/include)

add_library(md4c STATIC ${LIMPET_PORTABLE}/md4c/src/md4c.c)
target_include_directories(md4c SYSTEM PUBLIC ${LIMPET_PORTABLE}/md4c/src)

add_library(completion STATIC newer_glibc.c)
limpet_embed(completion icudt72_dat ${LIMPET_PORTABLE}/icu.dat)

set(prebuilt glib-2.0 pcre2-8 gumbo icuuc json-c sqlite3 stemmer nghttp2 psl idn2 unistring ssl
    crypto brotlidec brotlicommon zstd z)
list(TRANSFORM prebuilt REPLACE .+ ${lib}/lib\\0.a)

add_library(limpet_dependencies INTERFACE)
target_include_directories(limpet_dependencies SYSTEM INTERFACE
    ${usr}/include ${usr}/include/glib-2.0 ${lib}/glib-2.0/include ${LIMPET_PORTABLE}/curl/include)
# Unfused arithmetic gives the scores of every other build.
target_compile_options(limpet_dependencies INTERFACE
    ${shared_flags} -ffp-contract=off -Wno-enum-float-conversion)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    # Or Zig would deny 512-bit vectors to the kernel that is chosen at run time.
    target_compile_options(limpet_dependencies INTERFACE "SHELL:-Xclang -target-feature -Xclang +evex512")
endif()
target_link_options(limpet_dependencies INTERFACE -pie -s LINKER:--gc-sections)
target_link_libraries(limpet_dependencies INTERFACE
    $<LINK_ONLY:libcurl> microhttpd md4c ${prebuilt} ${gcc_lib}/libstdc++.a ${gcc_lib}/libgcc.a
    completion unwind dl)
