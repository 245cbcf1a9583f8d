# How WebAssembly modules are linked. cross/web.cmake has the flags that their code is compiled with.

include(${CMAKE_CURRENT_LIST_DIR}/precompiled.cmake)

# Emscripten's own toolchain file would make a static library of each MODULE.
set_property(GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS TRUE)

# Links TARGET with the C++ runtime that runtime.py has built.
function(mapstage_web_runtime target)
  foreach(name c++ c++abi unwind)
    find_library(MAPSTAGE_LIB${name} ${name} PATHS /runtime NO_DEFAULT_PATH REQUIRED)
    list(APPEND runtime ${MAPSTAGE_LIB${name}})
  endforeach()
  # The code is optimised as it is compiled. A link at -O2 would also run Binaryen, of which
  # conda-forge pairs this Emscripten with too old a version.
  target_link_options(${target} PRIVATE -O1 -nostdlib++ ${runtime})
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
