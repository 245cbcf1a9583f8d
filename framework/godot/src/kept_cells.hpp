// What a designer paints or locks, as entries of a config's `keep`.
#pragma once

#include "art.hpp"

namespace mapstage::godot {

/// The entries of MapstageNode.kept_cells, whose cells are Vector2i or Rect2i. Throws ConfigError.
Value::List kept_entries(const Variant& kept);

/// An entry for each tile in `painted`, which is from Painted.read(). A tile with no meaning is
/// left out, and `warnings` says so.
Value::List painted_entries(const Variant& painted, const Art& own, const Meanings& meanings,
                            std::vector<std::string>& warnings);

/// Entries for MapstageNode.kept_cells that keep all that the map has in these cells.
Variant locked_entries(const MapContext& map, Rect cells);

}  // namespace mapstage::godot
