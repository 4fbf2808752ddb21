# limpet_embed(TARGET NAME FILE) builds FILE into TARGET's read-only data as
#   extern const char NAME[];  (aligned to 16 bytes, with a closing zero byte)
#   extern const size_t NAME_size;
if(CMAKE_SCRIPT_MODE_FILE)
    file(SIZE ${INPUT} size)
    # A compiler cache does not read what the assembler includes, so the source names its hash.
    file(SHA256 ${INPUT} hash)
    file(CONFIGURE OUTPUT ${OUTPUT} @ONLY CONTENT [[
#include <stddef.h>
#ifdef __APPLE__
#define START ".pushsection __TEXT,__const\n.balign 16\n.globl _@NAME@\n_@NAME@:"
#else
#define START ".pushsection .rodata\n.balign 16\n.globl @NAME@\n" \
              ".type @NAME@, %object\n.size @NAME@, @size@ + 1\n@NAME@:"
#endif
__asm__("/* @hash@ */\n" START " .incbin \"@INPUT@\"\n.byte 0\n.popsection");
const size_t @NAME@_size = @size@;
]])
    return()
endif()

function(limpet_embed target name file)
    set(output ${PROJECT_BINARY_DIR}/embedded/${name}.c)
    cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    add_custom_command(
        OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DINPUT=${file}
                -DOUTPUT=${output} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        DEPENDS ${file} ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
    target_sources(${target} PRIVATE ${output})
endfunction()
