add_executable(sweep sweep.cpp)
mapstage_defaults(sweep)
target_link_libraries(sweep PRIVATE test_support)
