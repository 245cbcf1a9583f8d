mapstage_library(mapstage)
file(GLOB stages CONFIGURE_DEPENDS ${mapstage_SOURCE_DIR}/stages/*/*.cpp)
mapstage_index(mapstage_mapstage stage_index.hpp mapstage::stages Registry ${stages})
mapstage_index(mapstage_mapstage metric_index.hpp mapstage::metrics Registry ../analysis/metrics/*.cpp)

target_compile_definitions(mapstage_mapstage PRIVATE MAPSTAGE_VERSION="${PROJECT_VERSION}")
target_link_libraries(mapstage_mapstage
  PUBLIC mapstage::formats mapstage::analysis $<TARGET_NAME_IF_EXISTS:mapstage::plugins>
  PRIVATE mapstage::stages)
