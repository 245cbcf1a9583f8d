mapstage_library(config)
mapstage_embed(mapstage_config builtin_files ${mapstage_SOURCE_DIR}/configs *.yaml *.png *.txt)

find_package(yaml-cpp REQUIRED)
# The target gained its namespace in yaml-cpp 0.8.
target_link_libraries(mapstage_config
  PUBLIC mapstage::core
  PRIVATE $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
