# All of the C interface that needs no built-in stage. The loader of plugins hands it to those in C.
mapstage_library(c src)
target_compile_definitions(mapstage_c PRIVATE MAPSTAGE_BUILDING_C)
target_link_libraries(mapstage_c PRIVATE mapstage::analysis)

# The rest. With both, a binding has every function of mapstage.h.
mapstage_library(c_library library)
target_compile_definitions(mapstage_c_library PRIVATE MAPSTAGE_BUILDING_C)
target_link_libraries(mapstage_c_library PUBLIC mapstage::c PRIVATE mapstage::mapstage)

if(EMSCRIPTEN)
  return()
endif()
add_library(mapstage_shared SHARED $<TARGET_OBJECTS:mapstage_c> $<TARGET_OBJECTS:mapstage_c_library>)
add_library(mapstage::shared ALIAS mapstage_shared)
target_include_directories(mapstage_shared INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(mapstage_shared PRIVATE mapstage::mapstage fmt::fmt)
# Later releases only add to it, so its own version stays 1.
set_target_properties(mapstage_shared PROPERTIES
  EXPORT_NAME shared
  OUTPUT_NAME mapstage
  SOVERSION 1
  LINKER_LANGUAGE CXX
  INSTALL_RPATH_USE_LINK_PATH ON
  LIBRARY_OUTPUT_DIRECTORY ${mapstage_BINARY_DIR}/lib
  RUNTIME_OUTPUT_DIRECTORY ${mapstage_BINARY_DIR}/bin)
if(MINGW)
  target_link_options(mapstage_shared PRIVATE -static -s)
elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_link_options(mapstage_shared PRIVATE
    LINKER:--as-needed,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/library/exports.map)
endif()
