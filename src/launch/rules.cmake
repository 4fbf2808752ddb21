set(adapters ${PROJECT_SOURCE_DIR}/adapters)
file(GLOB_RECURSE adapter_files CONFIGURE_DEPENDS RELATIVE ${adapters}
     ${adapters}/node/*.js ${adapters}/node/*.json
     ${adapters}/python/*.py ${adapters}/python/*.txt ${adapters}/python/METADATA)

find_package(Java 11 COMPONENTS Development)
if(Java_FOUND)
    set(built ${PROJECT_BINARY_DIR}/adapters/java)
    file(GLOB_RECURSE java_sources CONFIGURE_DEPENDS ${adapters}/java/*.java)
    add_custom_command(
        OUTPUT ${built}/agent.jar
        COMMAND ${CMAKE_COMMAND} -E rm -rf ${built}/classes
        COMMAND ${Java_JAVAC_EXECUTABLE} --release 8 -Xlint:all,-options
                $<$<BOOL:${LIMPET_WERROR}>:-Werror> -d ${built}/classes ${java_sources}
        COMMAND ${Java_JAR_EXECUTABLE} --create --file ${built}/agent.jar
                --manifest ${adapters}/java/manifest.txt -C ${built}/classes limpet
        DEPENDS ${java_sources} ${adapters}/java/manifest.txt
        COMMAND_EXPAND_LISTS)
    list(APPEND adapter_files java/agent.jar)
else()
    message(WARNING "No JDK, so this limpet will have no adapter for Java")
endif()

set(declarations "")
set(rows "")
foreach(file IN LISTS adapter_files)
    string(MAKE_C_IDENTIFIER lp_adapter_${file} name)
    if(file MATCHES "[.]jar$")
        limpet_embed(limpet_library ${name} ${PROJECT_BINARY_DIR}/adapters/${file})
    else()
        limpet_embed(limpet_library ${name} adapters/${file})
    endif()
    string(APPEND declarations "extern const char ${name}[];\nextern const size_t ${name}_size;\n")
    string(APPEND rows "    {\"${file}\", ${name}, &${name}_size},\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/adapters.c CONTENT
     "#include \"launch/adapters.h\"\n${declarations}const lp_adapter_file lp_adapter_files[] = {\n${rows}    {0}};\n")
target_sources(limpet_library PRIVATE ${PROJECT_BINARY_DIR}/embedded/adapters.c)
