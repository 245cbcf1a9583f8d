// How far a stage of an endless world looks. See docs/endless.md.
#pragma once

#include <functional>
#include <optional>

#include "mapstage/geometry.hpp"

namespace mapstage {

class Run;

/// No cell of a window lies farther than this from (0, 0), along x or y.
inline constexpr int max_coordinate = 1'000'000'000;
/// The most that the reaches of a world's stages may add up to, in cells.
inline constexpr int max_world_reach = 4096;

/// Rounds down, also below 0. `divisor` is positive.
constexpr int floor_divide(int value, int divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

/// The world is cut into squares of this side, one of which starts at (0, 0). These are the columns
/// and rows of those that hold a cell of `rect`.
constexpr Rect squares_of(Rect rect, int side) {
  return Rect::spanning(
      {floor_divide(rect.x, side), floor_divide(rect.y, side)},
      {floor_divide(rect.right() - 1, side), floor_divide(rect.bottom() - 1, side)});
}

/// The cells of such squares.
constexpr Rect cells_of_squares(Rect squares, int side) {
  return {squares.x * side, squares.y * side, squares.width * side, squares.height * side};
}

/// Calls `visit(cell)` for each cell of `rect`, row by row.
template <class Visit>
void for_each_cell(Rect rect, Visit&& visit) {
  for (int y = rect.y; y < rect.bottom(); ++y) {
    for (int x = rect.x; x < rect.right(); ++x) visit(Cell{x, y});
  }
}

struct Reach {
  /// What a cell gets depends on no cell farther than this. A diagonal step counts as one.
  int cells = 0;
  /// Above 1, the stage works on whole squares of this side, and `cells` counts from their edges.
  int square = 1;

  /// `wanted`, widened to whole squares.
  constexpr Rect whole(Rect wanted) const {
    return cells_of_squares(squares_of(wanted, square), square);
  }
  /// What the stage must be given to get `wanted` right.
  constexpr Rect needs(Rect wanted) const { return whole(wanted).grown(cells); }
  /// The most by which that is wider on a side.
  constexpr int margin() const { return cells + square - 1; }
};

/// Looks for a cell in `Run::wanted`, and changes nothing.
using Seek = std::function<std::optional<Cell>(Run&)>;

}  // namespace mapstage
