// Where a Tiled object lies, and which cells it blocks.
#pragma once

#include <vector>

#include "tiled/document.hpp"

namespace mapstage::tiled {

/// In Tiled's pixels.
struct Position {
  double x = 0;
  double y = 0;
};

/// How Tiled's pixels lie on the map's cells.
struct PixelGrid {
  /// The pixels of a cell.
  Size tile;
  /// Tiled's pixel (0, 0) is the top left corner of these.
  Rect bounds;

  /// The nearest cell within the bounds.
  Cell cell(Position position) const;
  Position corner(Cell cell) const {
    return {double(cell.x - bounds.x) * tile.width, double(cell.y - bounds.y) * tile.height};
  }
  Position centre(Cell cell) const {
    const Position low = corner(cell);
    return {low.x + (tile.width >> 1), low.y + (tile.height >> 1)};
  }
};

/// Moves an object.
void shift(Node object, Position by);

/// A rectangle that is not turned and is no tile.
bool is_rectangle(Node object);
/// The corners of its shape, or the one position of a point.
std::vector<Position> outline(Node object);
/// The cell that stands for it: that of its middle, or of the start of a line.
Cell cell_of(Node object, const PixelGrid& grid);
/// The cells whose centres a rectangle covers, and at least one.
Rect rect_of(Node object, const PixelGrid& grid);

/// The cells whose centres the objects of a layer cover, and the cell of each that covers none.
/// Throws ConfigError past the limit on the work.
Mask covered_cells(Node layer, const PixelGrid& grid);

/// Whether all that is on a layer blocks, going by its properties and else by its name.
bool layer_blocks(Node layer);

/// Whether a meaning can be walked on whatever lies below it.
inline bool spans_gaps(std::string_view meaning) {
  return meaning == "road" || meaning == "bridge";
}

/// The properties in which a map that Mapstage wrote keeps what Tiled has no place for.
namespace own {
/// Of the map: how far the bounds reach past the playing area, as [left, top, right, bottom].
inline constexpr const char* border = "mapstage_border";
/// Of the map, before a layer's name: its records.
inline constexpr std::string_view records = "records:";
/// Of an object layer: points, paths, regions, or `walls` for what `walkable` alone knows of.
inline constexpr const char* kind = "mapstage_kind";
/// Of a tile layer: the meanings that block or do not, against their habit.
inline constexpr const char* blocks = "mapstage_blocks";
/// Of a tile layer: the tiles that have another meaning than their class.
inline constexpr const char* tiles = "mapstage_tiles";
}  // namespace own

}  // namespace mapstage::tiled
