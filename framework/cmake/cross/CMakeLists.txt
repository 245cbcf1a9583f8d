# The libraries that have no cross-build of their own to hand. SOURCES holds Debian's source
# packages; headers that are the same on every platform come from this system.
cmake_minimum_required(VERSION 3.22)
project(mapstage_cross_libraries LANGUAGES C CXX)
include(CMakePackageConfigHelpers)

# install_package(NAME VERSION [NAMESPACE])
function(install_package name version)
  list(APPEND ARGN ${name})
  list(GET ARGN 0 namespace)
  install(EXPORT ${name} NAMESPACE ${namespace}:: FILE ${name}Config.cmake DESTINATION lib/cmake/${name})
  write_basic_package_version_file(${name}ConfigVersion.cmake VERSION ${version} COMPATIBILITY AnyNewerVersion)
  install(FILES ${CMAKE_BINARY_DIR}/${name}ConfigVersion.cmake DESTINATION lib/cmake/${name})
endfunction()

function(add_headers package target)
  add_library(${target} INTERFACE)
  install(TARGETS ${target} EXPORT ${package} INCLUDES DESTINATION include)
endfunction()

# Only the command line needs it, and the web has none.
if(NOT EMSCRIPTEN)
  file(GLOB sources ${SOURCES}/boost/libs/program_options/src/*.cpp)
  add_library(program_options STATIC ${sources})
  target_include_directories(program_options SYSTEM PRIVATE ${CMAKE_INSTALL_PREFIX}/include)
  target_compile_options(program_options PRIVATE -O1 -w)
  install(TARGETS program_options EXPORT Boost INCLUDES DESTINATION include)
endif()
add_headers(Boost headers)
install_package(Boost ${BOOST_VERSION})

# zlib's own CMake files insist on a shared library too.
file(GLOB sources ${SOURCES}/zlib/*.c)
add_library(z STATIC ${sources})
target_compile_definitions(z PRIVATE HAVE_UNISTD_H)
install(TARGETS z)
install(FILES ${SOURCES}/zlib/zlib.h ${SOURCES}/zlib/zconf.h DESTINATION include)

add_headers(nlohmann_json nlohmann_json)
install_package(nlohmann_json 3.11)
add_headers(hwy hwy)
install_package(hwy 1.0)
add_headers(pegtl pegtl)
install_package(pegtl 3.2 taocpp)
