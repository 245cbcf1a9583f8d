add_library(godot_test_plugin MODULE plugin.cpp)
mapstage_defaults(godot_test_plugin)
target_link_libraries(godot_test_plugin PRIVATE mapstage::plugins)
set_target_properties(godot_test_plugin PROPERTIES PREFIX "")
