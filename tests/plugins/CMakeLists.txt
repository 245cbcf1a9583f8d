mapstage_add_plugin(odd_plugin odd_plugin.cpp)
mapstage_defaults(odd_plugin)

add_library(no_plugin MODULE no_plugin.cpp)
set_target_properties(no_plugin PROPERTIES PREFIX "")
mapstage_defaults(no_plugin)
