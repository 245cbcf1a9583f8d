# Each folder here mirrors a folder of the source:
#   *_test.cpp  files make one Catch2 program for the folder, bin/test_FOLDER, which is
#               run in the top folder of the project;
#   *_test.py   and *_test.sh files are end-to-end tests, run with $MAPSTAGE set to the program
#               and $MAPSTAGE_BUILD to the build tree. Exit status 77 means "skipped".
# A folder with a CMakeLists.txt of its own can add to that.
find_package(Catch2 REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
mapstage_defaults(test_support)
# The sweep has a main() of its own.
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC
  CATCH_MAJOR=${Catch2_VERSION_MAJOR})
target_link_libraries(test_support PUBLIC mapstage::mapstage Catch2::Catch2 fmt::fmt)
# Tests spend their time in the library, and compile three times as fast unoptimised.
set(unoptimised $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
target_compile_options(test_support INTERFACE ${unoptimised})
set_source_files_properties(support/main.cpp PROPERTIES COMPILE_OPTIONS ${unoptimised})

# Debian's Python has the packages that ./dev installs; another one on PATH may not.
find_program(MAPSTAGE_PYTHON python3 HINTS /usr/bin)

add_custom_target(unit_tests)
add_custom_target(benchmarks)

file(GLOB folders LIST_DIRECTORIES true CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder IN LISTS folders)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(sources)
    add_executable(test_${folder} ${sources})
    mapstage_defaults(test_${folder})
    target_link_libraries(test_${folder} PRIVATE test_support)
    add_dependencies(unit_tests test_${folder})
    add_test(NAME ${folder} COMMAND test_${folder} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${folder} PROPERTIES LABELS unit TIMEOUT 1800)
  endif()

  file(GLOB_RECURSE scripts CONFIGURE_DEPENDS ${folder}/*_test.py ${folder}/*_test.sh)
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    set(runner bash)
    if(script MATCHES "py$")
      set(runner ${MAPSTAGE_PYTHON} -B)
    endif()
    add_test(NAME ${folder}/${name} COMMAND ${runner} ${script})
    set_tests_properties(${folder}/${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 2400 ENVIRONMENT
      "MAPSTAGE=$<TARGET_FILE:mapstage_cli>;MAPSTAGE_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support")
  endforeach()

  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()

# The longest start first, so that no core is idle at the end.
set_tests_properties(godot/addon_test preview/preview_test stages PROPERTIES COST 100)
