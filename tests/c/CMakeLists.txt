# Callers in plain C99, which link nothing of Mapstage but its shared library.
enable_language(C)

function(strict_c99 target)
  set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF
    RUNTIME_OUTPUT_DIRECTORY ${mapstage_BINARY_DIR}/bin)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
    $<$<BOOL:${MAPSTAGE_WARNINGS_AS_ERRORS}>:-Werror>)
  target_include_directories(${target} PRIVATE $<TARGET_PROPERTY:mapstage::shared,INTERFACE_INCLUDE_DIRECTORIES>)
endfunction()

add_library(c_plugin MODULE ${PROJECT_SOURCE_DIR}/docs/examples/ponds.c)
set_target_properties(c_plugin PROPERTIES PREFIX "")
strict_c99(c_plugin)

add_executable(test_c main.c maps.c mistakes.c stages.c)
strict_c99(test_c)
target_link_libraries(test_c PRIVATE mapstage::shared)
add_dependencies(test_c c_plugin)
add_dependencies(unit_tests test_c)
add_test(NAME c COMMAND test_c $<TARGET_FILE:c_plugin> WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(c PROPERTIES LABELS unit TIMEOUT 900)
