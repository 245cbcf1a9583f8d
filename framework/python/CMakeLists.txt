# The Python module's native part. `pip install .` builds it, and so do the tests.
if(CMAKE_CROSSCOMPILING OR NOT (SKBUILD OR MAPSTAGE_TESTS))
  return()
endif()
if(SKBUILD)
  set(needed REQUIRED)
else()
  # Debian's Python has the packages that ./dev installs; another one on PATH may not.
  find_program(Python_EXECUTABLE python3 HINTS /usr/bin)
  set(needed QUIET)
endif()
find_package(Python 3.10 ${needed} COMPONENTS Interpreter Development.Module)
if(Python_FOUND)
  find_package(pybind11 2.10 CONFIG ${needed})
endif()
if(NOT pybind11_FOUND)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
Python_add_library(mapstage_python MODULE WITH_SOABI ${sources})
mapstage_defaults(mapstage_python)
target_link_libraries(mapstage_python PRIVATE mapstage::c_library pybind11::headers)
set(package ${mapstage_BINARY_DIR}/python/mapstage)
set_target_properties(mapstage_python PROPERTIES
  OUTPUT_NAME _native
  INSTALL_RPATH_USE_LINK_PATH ON
  LIBRARY_OUTPUT_DIRECTORY ${package})
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_link_options(mapstage_python PRIVATE LINKER:--as-needed,--exclude-libs,ALL)
endif()

if(SKBUILD)
  install(TARGETS mapstage_python DESTINATION mapstage COMPONENT python)
  return()
endif()
# With these, the build tree's folder python/ can go on PYTHONPATH.
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/mapstage mapstage/*.py*)
foreach(module IN LISTS modules)
  configure_file(mapstage/${module} ${package}/${module} COPYONLY)
endforeach()
