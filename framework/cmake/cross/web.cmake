# WebAssembly without threads. The same objects go into the Godot add-on, the npm package and the
# playground, so all are fit for a side module that brings its own C++ runtime (web/runtime.py).
if(NOT DEFINED ENV{EMSCRIPTEN_ROOT})
  message(FATAL_ERROR "Build for the web with framework/cmake/cross/build.sh.")
endif()
include($ENV{EMSCRIPTEN_ROOT}/cmake/Modules/Platform/Emscripten.cmake)

# Whatever is not hidden binds to the engine's runtime, where a stream's destructor aborts.
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/../web/hidden.txt hidden)
list(JOIN hidden " " hidden)
set(CMAKE_C_FLAGS_INIT
  "-fPIC -fvisibility=hidden -fwasm-exceptions -sSUPPORT_LONGJMP=wasm -msimd128 ${web_threads}")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} ${hidden}")
# Every visitor downloads the code, so it is as small as can be. web/modules.cmake names the parts
# that must be quick instead.
set(CMAKE_C_FLAGS_RELEASE "-Os -DNDEBUG" CACHE STRING "")
set(CMAKE_CXX_FLAGS_RELEASE "-Oz -DNDEBUG" CACHE STRING "")
set(MAPSTAGE_INSTALL OFF CACHE BOOL "")

# CMake's probes link no program, which would build the whole of Emscripten's runtime.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)
