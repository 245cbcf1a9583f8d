add_library(metric_plugin MODULE metric_plugin.cpp)
mapstage_defaults(metric_plugin)
set_target_properties(metric_plugin PROPERTIES PREFIX "")
target_link_libraries(metric_plugin PRIVATE mapstage::plugins)
