target_include_directories(test_noise PRIVATE ${PROJECT_SOURCE_DIR}/stages)
