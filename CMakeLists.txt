cmake_minimum_required(VERSION 3.22)
project(mapstage VERSION 0.1.0 DESCRIPTION "Generates 2D tile maps for games" LANGUAGES CXX)

option(MAPSTAGE_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(MAPSTAGE_UNITY "Compile the files of each folder as one" ON)
option(MAPSTAGE_WARNINGS_AS_ERRORS "Stop at the first compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(framework/cmake/targets.cmake)

find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
find_package(fmt 9 REQUIRED)
find_package(Threads REQUIRED)

# Each folder of framework/ is a part with a CMakeLists.txt of its own.
file(GLOB parts CONFIGURE_DEPENDS framework/*/CMakeLists.txt)
if(EMSCRIPTEN)
  include(framework/cmake/web/modules.cmake)
  list(FILTER parts EXCLUDE REGEX "/cli/CMakeLists.txt$")
endif()
foreach(part IN LISTS parts)
  cmake_path(GET part PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
add_subdirectory(stages)

include(framework/cmake/package.cmake)

if(MAPSTAGE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
