// What a map holds that Tiled has no place for: the order, roles and sources of its layers, the
// legends of its tiles, and its masks and fields. All of that goes into properties of the map.
#pragma once

#include <map>

#include "mapstage/map_context.hpp"
#include "tiled/element.hpp"

namespace mapstage::tiled {

void store_layers(const MapContext& map, Node root);

/// Some cells of a tile layer would be read wrongly: their meaning is drawn as nothing, or shares
/// its tile with another. `cells` has the `unshown_code` of each, and 0 for the others.
void store_unshown(Node layer, Field cells);
constexpr std::int32_t unshown_code(TileId meant, TileId read) { return meant << 16 | read; }
/// Corrects those cells, unless they were changed in Tiled. Throws ConfigError.
void restore_unshown(Node layer, Tiles& tiles);

/// What `store_layers` wrote, or nothing for any other map. Everything here throws ConfigError.
class StoredLayers {
 public:
  explicit StoredLayers(Node root);

  /// Adds an empty layer, as it was stored if one of this name and kind was. Returns whether so.
  bool add(MapContext& map, const std::string& name, Kind kind) const;

  /// Adds the masks and fields that `map` lacks, unless it was resized in Tiled.
  void add_grids(MapContext& map) const;

  /// Puts the layers back in their order, unless the tile layers were reordered in Tiled.
  void restore_order(MapContext& map) const;

 private:
  Value headers_;
  /// By name, the place among `headers_`.
  std::map<std::string, std::size_t> places_;
};

}  // namespace mapstage::tiled
