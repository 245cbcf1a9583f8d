cmake_minimum_required(VERSION 3.22)
project(road_zigzag LANGUAGES CXX)

find_package(mapstage 0.1 REQUIRED)

# A terrain stage, in one file.
mapstage_add_plugin(tunnels src/tunnels.cpp)

# A road generator as a plugin,
mapstage_add_plugin(road_zigzag src/road_zigzag.cpp src/plugin.cpp)

# and linked into a program.
add_executable(zigzag_game src/road_zigzag.cpp src/game.cpp)
target_link_libraries(zigzag_game PRIVATE mapstage::mapstage)
