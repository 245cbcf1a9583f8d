add_library(preview_plugin MODULE preview_plugin.cpp)
mapstage_defaults(preview_plugin)
set_target_properties(preview_plugin PROPERTIES PREFIX "")
target_link_libraries(preview_plugin PRIVATE mapstage::plugins)
