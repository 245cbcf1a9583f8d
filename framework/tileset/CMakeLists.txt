mapstage_library(tileset)
target_link_libraries(mapstage_tileset PUBLIC mapstage::core)
