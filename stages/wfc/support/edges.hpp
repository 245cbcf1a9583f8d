// The setting type of `edge`.
#pragma once

#include "wfc/support/model.hpp"

namespace mapstage::stages::wfc {

/// One tile for all four sides, or a table with one for each side that is to have any.
struct EdgeSetting {
  /// By side.
  using Tiles = std::array<std::optional<std::string>, 4>;

  static Tiles declare_sides(Settings& settings) {
    Tiles tiles;
    for (std::size_t side = 0; side < tiles.size(); ++side)
      tiles[side] = settings.optional(side_names[side], Text{}, "The tile along that side.");
    return tiles;
  }

  static Value schema() {
    return Value::Table{{"title", "a tile, or one for each of north, east, south and west"},
                        {"anyOf", Value::List{Text::schema(), Group{declare_sides}.schema()}}};
  }

  static Tiles read(Value& value) {
    if (value.get<Value::Table>()) return Group{declare_sides}.read(value);
    const std::string tile = Text::read(value);
    return {tile, tile, tile, tile};
  }
};

}  // namespace mapstage::stages::wfc
