// From the tiles that a Godot TileSet has to the art of each meaning.
#pragma once

#include "mapstage/tileset.hpp"

namespace mapstage::godot {

struct FoundTile {
  /// With its terrains, but no links yet.
  TileChoice choice;
  /// The index of its terrain set; -1 if it has none.
  int set = -1;
  /// Its custom data, if it has any.
  std::string meaning{};
  std::string source_name{};
  bool navigable = false;
  bool collides = false;
  /// Whether it is flipped across, flipped down and transposed.
  std::array<bool, 3> turned{};
};

/// Terrains that have transitions to each other are added as sets, so that those are used. Each
/// other tile joins the art of its meaning. `sets` have no tiles yet. Throws ConfigError.
void add_found_tiles(std::vector<FoundTile> tiles, std::vector<TerrainSet> sets, Tileset& tileset);

}  // namespace mapstage::godot
