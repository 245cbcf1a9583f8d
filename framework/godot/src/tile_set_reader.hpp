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

/// A tile's TileData, or null for a scene tile. Throws ConfigError if the TileSet lacks the tile.
Variant tile_data_of(const Variant& tile_set, AtlasTile tile);

/// Calls `visit(layer, polygon)` for each navigation polygon of a tile.
template <class Visit>
void for_each_navigation(const Variant& tile_set, const Variant& tile_data, Visit&& visit) {
  const int layers = tile_data ? tile_set.call("get_navigation_layers_count").as<int>() : 0;
  for (int layer = 0; layer < layers; ++layer) {
    const Variant polygon = tile_data.call("get_navigation_polygon", layer);
    if (polygon && polygon.call("get_polygon_count")) visit(layer, polygon);
  }
}

}  // namespace mapstage::godot
