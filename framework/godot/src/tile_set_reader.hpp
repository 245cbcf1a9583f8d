// Learns from a Godot TileSet which tile stands for which meaning.
#pragma once

#include "binding/variant.hpp"
#include "mapstage/tileset.hpp"

namespace mapstage::godot {

/// Adds the TileSet's sources as atlases, `first_source` first, and art for each meaning that its
/// tiles show: by the custom data `meaning`, else by terrain, else by the name of their source.
/// Throws ConfigError.
void read_tile_set(const Variant& tile_set, int first_source, Tileset& tileset);

/// Where no art is called road, the one terrain that can be the road, if just one can, stands in.
void guess_road(Tileset& tileset);

/// Says which tiles cover several columns or rows of their atlas, unless a description has.
void add_spans(const Variant& tile_set, Tileset& tileset);

}  // namespace mapstage::godot
