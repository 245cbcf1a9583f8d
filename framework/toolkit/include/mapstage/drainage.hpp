// Where water runs on a height field, and the beds that it cuts.
#pragma once

#include <vector>

#include "mapstage/stage.hpp"

namespace mapstage {

/// The ground that water runs over. All of it must outlive a Drainage.
struct Watershed {
  const Field& height;
  /// The cells that a river may take, within the playing area.
  const Mask& open;
  /// Where a river ends, as it does at the edge of the playing area.
  const Mask& water;
  /// Open cells that count as raised, so that a river crosses them and does not run along them.
  const Mask& roads;
};

/// Finds the way down from one source after another. All sources together look at no cell twice.
class Drainage {
 public:
  /// `meander` scales the bumps that bend a river, which are in proportion to the mean slope.
  Drainage(Run& run, const Watershed& ground, double meander);

  /// The cells from `source`, which is open, to the map's edge or to the first cell of `water`. A
  /// hollow is left by the lowest point of its rim. Empty if the source is walled in.
  std::vector<Cell> course_from(Cell source);

 private:
  struct Memory;

  std::int64_t level(Cell cell) const;
  std::uint8_t& state(Cell cell) const;
  bool is_mouth(Cell cell) const;
  void explore(Cell source);
  void reverse_way_to(Cell last, std::uint8_t onward);

  const Run& run_;
  Watershed ground_;
  Rect area_;
  Memory& memory_;
  std::uint64_t key_;
  /// What a unit of the bumps adds to a level.
  std::int64_t bump_weight_ = 0;
};

/// The height that the highest `share` of `cells` reach, from an even sample of some thousands.
int height_of_highest(double share, const Field& height, const Mask& cells);

// In these two, a river that is a tributary ends on a cell of an earlier one.

/// Lowers `height` along the rivers, just so far that none runs uphill.
void cut_beds(const Paths& rivers, Field& height);

/// The cells that the rivers cover. Each is `narrowest` cells wide at its source, and widens with
/// the root of the number of sources upstream (Leopold and Maddock, 1953), up to `widest`.
Mask river_cells(const Paths& rivers, Rect bounds, int narrowest, int widest);

}  // namespace mapstage
