# The add-on's library. It needs Godot's header, so it is built only when asked for by name.
set(header ${CMAKE_CURRENT_BINARY_DIR}/engine/gdextension_interface.h)
cmake_path(GET header PARENT_PATH engine)
file(MAKE_DIRECTORY ${engine})
add_custom_command(OUTPUT ${header} WORKING_DIRECTORY ${engine} VERBATIM
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/scripts/dump_header.sh)
add_custom_target(godot_header DEPENDS ${header})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(mapstage_godot MODULE EXCLUDE_FROM_ALL ${sources})
add_dependencies(mapstage_godot godot_header)
mapstage_defaults(mapstage_godot)
target_include_directories(mapstage_godot PRIVATE src)
target_include_directories(mapstage_godot SYSTEM PRIVATE ${engine})
target_link_libraries(mapstage_godot PRIVATE mapstage::mapstage fmt::fmt)
set_target_properties(mapstage_godot PROPERTIES
  PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY ${mapstage_BINARY_DIR}/godot
  BUILD_WITH_INSTALL_RPATH ON
  INSTALL_RPATH $ORIGIN)

if(MINGW)
  target_link_options(mapstage_godot PRIVATE -static -s)
elseif(EMSCRIPTEN)
  mapstage_side_module(mapstage_godot mapstage_godot_init)
elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # The libraries that Debian has only as shared ones travel beside this one. The old kind of
  # search path also serves those libraries' own needs.
  target_link_options(mapstage_godot PRIVATE
    LINKER:--as-needed,--no-undefined,--disable-new-dtags,--exclude-libs,ALL)
endif()
