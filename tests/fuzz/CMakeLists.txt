target_sources(test_fuzz PRIVATE readers.cpp)

# Only the preset `fuzz` can link this.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer.cpp readers.cpp)
mapstage_defaults(fuzzer)
target_link_libraries(fuzzer PRIVATE mapstage::mapstage)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
