// What a tile of a Godot TileSet covers, with its art, its collision and its navigation.
#pragma once

#include "layout.hpp"
#include "mapstage/tileset.hpp"

namespace mapstage::godot {

struct TileFacts {
  TileFacts() = default;
  /// Throws ConfigError if the TileSet lacks the tile.
  TileFacts(const Variant& tile_set, const Projection& projection, AtlasTile tile);

  /// The pixels of its art, when it is in cell (0, 0). Empty for a scene tile.
  Rect drawn;
  /// The cells that its collision reaches into, when it is in cell (0, 0). Empty if it has none.
  Rect collision;
  /// The navigation layers that it carries, as a bit mask.
  std::uint32_t navigation = 0;
  /// Whether each of its navigation polygons covers its whole cell.
  bool whole_cell = true;

  /// Whether its art reaches out of the box round its cell.
  bool overhangs(const Projection& projection) const;
  /// The cell of a footprint, from its top left, in which the tile covers it best: with all its
  /// collision inside, and then with its art standing on the middle of the lower edge.
  Cell place_in(Size footprint, const Projection& projection) const;
};

/// Calls `visit(layer, polygon)` for each navigation polygon of a tile.
template <class Visit>
void for_each_navigation(const Variant& tile_set, const Variant& tile_data, Visit&& visit) {
  const int layers = tile_set.call("get_navigation_layers_count").as<int>();
  for (int layer = 0; layer < layers; ++layer) {
    const Variant polygon = tile_data.call("get_navigation_polygon", layer);
    if (polygon && polygon.call("get_polygon_count")) visit(layer, polygon);
  }
}

}  // namespace mapstage::godot
