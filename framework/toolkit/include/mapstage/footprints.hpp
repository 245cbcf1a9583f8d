// Things that cover several cells.
//
// A meaning's `size` is its footprint. Every cell of a footprint holds the thing's tile, on a layer
// of things, and its point lies on the top left one. Footprints may touch: rectangles of one size
// can fill a set of cells in only one way, so the tiles alone say where each thing is.
#pragma once

#include "mapstage/grid_file.hpp"

namespace mapstage {

/// 1×1 for a meaning that nobody declared.
Size footprint_of(const Meanings& meanings, std::string_view tile);

/// Whether any meaning covers several cells.
bool has_footprints(const Meanings& meanings);

/// For a stage that puts `tile` cell by cell: records a problem if it covers several.
void refuse_footprint(Declaration& declare, std::string_view tile);

/// Takes whole footprints out of `cells`, row by row. What is left is part of none.
std::vector<Rect> take_footprints(Mask& cells, Size size);
/// A footprint that the bounds cut would put those that touch it out of step. So footprints are
/// peeled off from the corners that are in sight, which gives the same ones whatever the bounds.
/// Only a straight row of them from one edge to the other has no such corner.
std::vector<Rect> take_from_corners(Mask& left, Size footprint);

struct LargeThing {
  /// Of its tile layer.
  std::size_t slot = 0;
  Rect rect;
};

struct Footprints {
  /// Looks only at the cells of `within`, which has the map's bounds.
  Footprints(const MapContext& map, const Mask& within);
  /// For the playing area.
  explicit Footprints(const MapContext& map);

  std::vector<LargeThing> whole;
  /// Cells with the tile of a large thing that are part of no whole one. Stages leave none.
  Mask strays;
};

/// The cells of all large things.
Mask large_things(const MapContext& map);

/// Calls `visit(symbol, size, cells)` once for each tile of a drawing that covers several cells.
/// `mark(cells, index)` must set those that have the symbol of that index.
void for_each_large_tile(const Legend& symbols, const Meanings& meanings, Rect bounds,
                         const std::function<void(Mask&, std::size_t)>& mark,
                         const std::function<void(const Symbol&, Size, Mask&)>& visit);

/// Throws ConfigError if a drawing shows only a part of a large thing.
void check_footprints(const Grid& grid, const Meanings& meanings);

}  // namespace mapstage
