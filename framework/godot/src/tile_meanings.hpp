// From a tile of a TileSet back to the meaning that it shows.
#pragma once

#include <optional>

#include "art.hpp"

namespace mapstage::godot {

class TileMeanings {
 public:
  /// `own` is the node's art, or null. It must outlive this, as must the meanings.
  TileMeanings(const Art* own, const Meanings& meanings) : own_(own), meanings_(meanings) {}

  /// The node's art decides for its own TileSet. Any other speaks for itself, as it would if it
  /// were given to the node. Empty if the tile stands for no meaning. Throws ConfigError.
  std::optional<Tile> of(const Variant& tile_set, AtlasTile tile, const std::string& layer);

  /// The art by which the node would draw with a TileSet.
  const Tileset& tileset_of(const Variant& tile_set);

 private:
  bool is_own(const Variant& tile_set) const;

  const Art* own_;
  const Meanings& meanings_;
  /// By the id of their TileSet.
  std::map<std::int64_t, Art> others_;
};

}  // namespace mapstage::godot
