# How WebAssembly modules are linked. cross/web.cmake has the flags that their code is compiled with.

# These run for every map, or every cell of one, so their small functions are inlined.
set(quick_libraries mapstage_base mapstage_toolkit mapstage_stages)
add_compile_options("$<$<IN_LIST:$<TARGET_PROPERTY:NAME>,${quick_libraries};mapstage_godot>:-Os>")
# xxHash would otherwise take -Os as a wish for no inlining at all.
add_compile_definitions("$<$<STREQUAL:$<TARGET_PROPERTY:NAME>,mapstage_base>:XXH_NO_INLINE_HINTS=0>")

# Emscripten's own toolchain file would make a static library of each MODULE.
set_property(GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS TRUE)

# Links TARGET with the C++ runtime that runtime.py has built.
function(mapstage_web_runtime target)
  foreach(name c++ c++abi unwind)
    find_library(MAPSTAGE_LIB${name} ${name} PATHS /runtime NO_DEFAULT_PATH REQUIRED)
    list(APPEND runtime ${MAPSTAGE_LIB${name}})
  endforeach()
  # The linker keeps the first copy that it meets of a template, so the quick ones come first.
  foreach(library IN LISTS quick_libraries)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${library}>)
  endforeach()
  # Binaryen is two versions older than this Emscripten expects: see emscripten.sh.
  target_link_options(${target} PRIVATE -Os -Wno-version-check -nostdlib++ ${runtime})
endfunction()

# A library that Godot loads, which exports ENTRY alone and takes only C from the engine.
function(mapstage_side_module target entry)
  mapstage_web_runtime(${target})
  set(tag ${CMAKE_CURRENT_BINARY_DIR}/exception_tag.o)
  set(source ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exception_tag.s)
  add_custom_command(OUTPUT ${tag} DEPENDS ${source} VERBATIM
    COMMAND ${CMAKE_C_COMPILER} -mexception-handling -c ${source} -o ${tag})
  target_sources(${target} PRIVATE ${tag})
  set_target_properties(${target} PROPERTIES SUFFIX .wasm)
  target_link_options(${target} PRIVATE
    -sSIDE_MODULE=2 -sEXPORTED_FUNCTIONS=_${entry} LINKER:-Bsymbolic -Wno-experimental)
endfunction()

# A module of JavaScript, web/NAME.js, with its NAME.wasm. It exports the C functions given.
function(mapstage_web_module target name)
  mapstage_defaults(${target})
  mapstage_web_runtime(${target})
  list(TRANSFORM ARGN PREPEND _)
  list(JOIN ARGN , functions)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${mapstage_BINARY_DIR}/web)
  target_link_options(${target} PRIVATE
    --no-entry -sMODULARIZE -sEXPORT_ES6 -sEXPORTED_FUNCTIONS=_malloc,_free,${functions}
    -sAUTO_JS_LIBRARIES=0 -sAUTO_NATIVE_LIBRARIES=0
    # The code for Node would trip bundlers up. Node runs this too, if it is given the bytes.
    -sENVIRONMENT=web,worker -sINCOMING_MODULE_JS_API=wasmBinary,locateFile
    # No eval, so that a page with a content security policy can use it.
    -sDYNAMIC_EXECUTION=0
    # An address stays a positive 32-bit number below the default limit of 2 GiB.
    -sALLOW_MEMORY_GROWTH
    # The readers' limits on nesting count on a stack as large as a thread has on Linux.
    -sSTACK_SIZE=8MB)
endfunction()
