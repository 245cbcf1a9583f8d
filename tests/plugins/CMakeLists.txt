mapstage_add_plugin(odd_plugin odd_plugin.cpp)
mapstage_defaults(odd_plugin)

mapstage_add_plugin(careless_plugin careless_plugin.cpp)
mapstage_defaults(careless_plugin)

add_library(no_plugin MODULE no_plugin.cpp)
set_target_properties(no_plugin PROPERTIES PREFIX "")
mapstage_defaults(no_plugin)

set(example ${PROJECT_SOURCE_DIR}/stages/example/src)
mapstage_add_plugin(zigzag_plugin ${example}/plugin.cpp ${example}/road_zigzag.cpp)

# These are projects of their own. This only gives clang-tidy and editors their flags.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/stages/example/src/*.cpp */*.cpp)
add_library(example_sources OBJECT EXCLUDE_FROM_ALL ${sources})
mapstage_defaults(example_sources)
target_link_libraries(example_sources PRIVATE mapstage::mapstage)
