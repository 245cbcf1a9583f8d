cmake_minimum_required(VERSION 3.22)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug or Release")
project(lava_pools_plugin LANGUAGES CXX)

find_package(mapstage 0.1 REQUIRED COMPONENTS plugins)
mapstage_add_plugin(lava_pools_plugin lava_pools.cpp)
set_target_properties(lava_pools_plugin PROPERTIES OUTPUT_NAME lava_pools)

enable_testing()
set(generate mapstage::cli generate ${PROJECT_SOURCE_DIR}/lava_pools.yaml
  --plugin $<TARGET_FILE:lava_pools_plugin>)
add_test(NAME every_seed_works COMMAND ${generate} --seeds 1..1000 --format hash)
add_test(NAME a_full_map_is_refused COMMAND ${generate} --seed 1 --set lava_pools.count=100000)
set_tests_properties(a_full_map_is_refused PROPERTIES PASS_REGULAR_EXPRESSION "room for only")
