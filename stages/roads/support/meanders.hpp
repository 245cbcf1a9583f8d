// A self-avoiding path that grows as a river does: segments of it are pushed out sideways.
//
// A segment moves only over ground that is clear of road, so the path is whole and self-avoiding
// after every push. Unlike a walk that is made step by step, it can never trap itself.
#pragma once

#include <vector>

#include "mapstage/road.hpp"

namespace mapstage::stages {

class Meanders {
 public:
  /// Takes over the road's route, which must not touch itself, and rewinds the road to its start.
  /// No gap will be wider than `widest_gap`.
  void start(Road& road, int widest_gap);

  /// Pushes segments of the longest straights until the path has `length` cells or no room is left.
  /// New lanes keep `gap` cells from all other road.
  void grow(std::int64_t length, int gap);

  std::int64_t length() const { return length_; }
  /// Valid until the next call.
  std::span<const Cell> path();

 private:
  /// The path is a list of corners, each of which starts a straight that ends at the next.
  struct Corner {
    Cell cell;
    std::uint32_t next = 0;
  };
  /// A straight that waits to be pushed.
  struct Straight {
    /// The widest segment to try: its length at first, and less after each failure.
    int width = 0;
    std::uint32_t corner = 0;

    friend bool operator<(Straight a, Straight b) {
      return a.width != b.width ? a.width < b.width : a.corner < b.corner;
    }
  };
  /// The cells from `first` to `width` steps `along`, to be moved `out`.
  struct Segment {
    Cell first;
    Cell along;
    Cell out;
    int width = 0;

    Cell at(int steps_along, int steps_out) const {
      return {first.x + along.x * steps_along + out.x * steps_out,
              first.y + along.y * steps_along + out.y * steps_out};
    }
  };

  int straight_from(std::uint32_t corner) const;
  void queue(std::uint32_t corner, int width);
  int crowded_steps(Cell cell, Cell along, int straight) const;
  bool try_push(Straight candidate);
  int room_for(const Segment& segment, int depth) const;
  void push(std::uint32_t corner, const Segment& segment, int depth);

  Road* road_ = nullptr;
  int gap_ = 1;
  std::int64_t length_ = 0;
  /// The path, and any other road that it could come near.
  Mask taken_;
  /// The last corner has the `next` 0.
  std::vector<Corner> corners_;
  std::vector<Straight> heap_;
  std::vector<Cell> path_;
};

}  // namespace mapstage::stages
