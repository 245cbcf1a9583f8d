file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(mapstage_cli ${sources})
add_executable(mapstage::cli ALIAS mapstage_cli)
set_target_properties(mapstage_cli PROPERTIES OUTPUT_NAME mapstage EXPORT_NAME cli)
mapstage_defaults(mapstage_cli)
mapstage_index(mapstage_cli command_index.hpp mapstage::cli std::vector<Command> commands/*.cpp)

# The sheet of `art` is lettered as contact sheets are.
target_include_directories(mapstage_cli PRIVATE src ../analysis)
target_link_libraries(mapstage_cli PRIVATE
  mapstage::mapstage mapstage_preview Boost::program_options fmt::fmt)
