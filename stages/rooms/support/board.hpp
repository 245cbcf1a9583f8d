// The space that is left while rooms are laid out.
#pragma once

#include "mapstage/path_finder.hpp"
#include "mapstage/shapes.hpp"

namespace mapstage::stages::rooms {

/// The cells that may still become floor. What was taken can be given back, the last first.
class Board {
 public:
  /// Open space is measured in squares of `block` cells a side.
  Board(Mask space, int block, PathFinder& finder);

  bool is_clear(Rect rect) const {
    return rect.clipped(clear_.bounds()) == rect && !any_in(clear_, rect, false);
  }
  /// Takes some floor, and the wall round it.
  void take(Rect floor);

  std::size_t now() const { return journal_.size(); }
  void return_to(std::size_t earlier);

  /// A corridor with few bends from one square to another, as the rectangles of its straight
  /// stretches. It keeps off `reserved`, and is at most about `longest`. Empty if there is none.
  std::vector<Rect> corridor(Rect from, Rect to, bool along_x, int longest,
                             std::span<const Rect> reserved) const;

  /// Whether a corridor could get this far from a square.
  bool leads_out(Rect from, int distance, std::span<const Rect> reserved) const;

  /// How many blocks of open space, up to about `enough`, lie beyond a cell in the direction `side`
  /// once `taken` is.
  int space_beyond(Cell cell, int side, Rect taken, int enough) const;

 private:
  /// The places in `window` that a corridor can reach from a square, by their top left cells.
  Mask within_reach(Rect from, Rect window, std::span<const Rect> reserved) const;
  Rect blocks_of(Rect cells) const;
  void erase(Mask& mask, Rect rect);

  Mask clear_;
  int block_;
  /// The blocks of which nothing is taken.
  Mask blocks_;
  /// The words that were changed, with what they held.
  std::vector<std::pair<std::uint64_t*, std::uint64_t>> journal_;
  PathFinder& finder_;
};

}  // namespace mapstage::stages::rooms
