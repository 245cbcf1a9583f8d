cmake_minimum_required(VERSION 3.22)
project(drawing LANGUAGES CXX)

find_package(mapstage 0.1 REQUIRED COMPONENTS plugins)
mapstage_add_plugin(drawing drawing.cpp)
