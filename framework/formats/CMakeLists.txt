mapstage_library(formats)
mapstage_index(mapstage_formats format_index.hpp mapstage::formats Registry registered/*.cpp)
mapstage_embed(mapstage_formats scene_scripts ${CMAKE_CURRENT_SOURCE_DIR}/godot navigated_layer.gd)

find_package(nlohmann_json 3.11 REQUIRED)
find_package(pugixml REQUIRED)
include(../cmake/spng.cmake)
find_package(ZLIB REQUIRED)
find_package(zstd CONFIG REQUIRED)
target_link_libraries(mapstage_formats
  PUBLIC mapstage::config $<TARGET_NAME_IF_EXISTS:mapstage::tileset>
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:Boost::headers>
          spng::spng pugixml::pugixml ZLIB::ZLIB
          $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>)
