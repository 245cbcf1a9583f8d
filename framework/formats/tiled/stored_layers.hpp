// What a map holds that Tiled has no place for: the order, roles and sources of its layers, the
// legends of its tiles, and its masks and fields. All of that goes into properties of the map.
#pragma once

#include <map>

#include "mapstage/map_context.hpp"
#include "tiled/element.hpp"

namespace mapstage::tiled {

void store_layers(const MapContext& map, Node root);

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
