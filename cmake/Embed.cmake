# limpet_embed(TARGET NAME FILE) builds FILE into TARGET as
#   extern const char NAME[];  (with a closing zero byte)
#   extern const size_t NAME_size;
if(CMAKE_SCRIPT_MODE_FILE)
    file(READ ${INPUT} hex HEX)
    string(LENGTH "${hex}" digits)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
    file(WRITE ${OUTPUT} "#include <stddef.h>\nconst char ${NAME}[] = \"${bytes}\";\n"
                         "const size_t ${NAME}_size = ${digits} / 2;\n")
    return()
endif()

function(limpet_embed target name file)
    set(output ${PROJECT_BINARY_DIR}/embedded/${name}.c)
    add_custom_command(
        OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DINPUT=${PROJECT_SOURCE_DIR}/${file}
                -DOUTPUT=${output} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        DEPENDS ${PROJECT_SOURCE_DIR}/${file})
    set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
    target_sources(${target} PRIVATE ${output})
endfunction()
