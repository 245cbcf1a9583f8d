// What the characters, colours and tiles of a drawing stand for.
#pragma once

#include <string>
#include <vector>

#include "mapstage/meanings.hpp"

namespace mapstage {

/// What goes on one cell.
struct Symbol {
  /// As the legend or the file spells it.
  std::string key{};
  /// Has the empty name if the cell holds no tile.
  Tile tile{};
  bool blocks = false;
  /// The tile layer that it belongs on. Empty for ground.
  std::string layer{};
  /// A points layer that gets a point on the cell, such as `enemy_start`.
  std::string point{};
  /// What road pays to enter the cell. 0 if it is not given.
  int cost = 0;
  /// Ground, way or thing.
  Role role = Role::ground;

  /// The tile, saying whether it blocks. Open ground under a point that blocks does not.
  Tile stated_tile() const;
  LayerSpec points_layer() const;
};
using Legend = std::vector<Symbol>;

/// A tile as its meaning has it. One that nobody declared is open ground, and `none` is no tile.
Symbol symbol_for(const Meanings& meanings, std::string name);

/// The same, but spelt as it is typed, and blocking as `blocks` says.
Symbol stated_symbol(const Meanings& meanings, const std::string& name, bool blocks);

/// A symbol for each glyph of a meaning, or of a layer of points.
Legend glyph_legend(const Meanings& meanings);

/// The setting type of legends and palettes. A key is a character, a colour ("#rrggbb") or the name
/// of a tile. Its value is a meaning, null for nothing, or a table with any of `tile`, `variant`,
/// `blocks`, `layer`, `point` and `cost`.
struct LegendSetting {
  const Meanings& meanings;

  Value schema() const;
  Legend read(Value& value) const;
};

}  // namespace mapstage
