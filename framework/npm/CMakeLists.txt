# The WebAssembly module of the npm package: the C interface, and nothing more. pack.sh packs it.
if(NOT EMSCRIPTEN)
  return()
endif()

# It exports what the JavaScript calls, so the linker drops the rest.
file(GLOB scripts CONFIGURE_DEPENDS src/*.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
foreach(script IN LISTS scripts)
  file(READ ${script} text)
  string(REGEX MATCHALL "mapstage_[a-z_]+" names "${text}")
  list(APPEND functions ${names})
endforeach()
list(REMOVE_DUPLICATES functions)

file(CONFIGURE OUTPUT nothing.cpp CONTENT "// CMake wants a source for every program.\n")
add_executable(mapstage_npm ${CMAKE_CURRENT_BINARY_DIR}/nothing.cpp)
mapstage_web_module(mapstage_npm mapstage ${functions})
target_link_libraries(mapstage_npm PRIVATE mapstage::c_library)
target_link_options(mapstage_npm PRIVATE
  -sALLOW_TABLE_GROWTH -sEXPORTED_RUNTIME_METHODS=HEAPU8,UTF8ToString,addFunction)
