#include "walks.hpp"

#include "bits.hpp"
#include "mapstage/path_finder.hpp"

namespace mapstage::metrics {

double shortest_walk(const MapContext& map, Cell from, Cell to) {
  const Mask& walkable = map.get<Mask>("walkable");
  if (!walkable.test(from) || !walkable.test(to)) return no_value;
  const std::span<const Cell> path = map.scratch<PathFinder>().find({walkable, from, to});
  return path.empty() ? no_value : double(path.size() - 1);
}

int widest_unit(const MapContext& map, Cell from, Cell to) {
  Masks& masks = map.scratch<Masks>();
  // `corners` holds the places where a square of this width fits, by its top left cell.
  const auto gets_through = [&](const Mask& corners, int width) {
    const auto covering = [&](Cell cell) {
      return Rect{cell.x - width + 1, cell.y - width + 1, width, width};
    };
    flood_parts(masks.first, corners, assign_clipped(masks.second, corners, covering(from)));
    return assign_clipped(masks.second, masks.first, covering(to)).count() > 0;
  };

  Mask& corners = masks.third = map.get<Mask>("walkable");
  Mask& trial = masks.fourth;
  int width = 1;
  const auto widen = [&](int more) {
    widen_squares(trial = corners, more);
    if (!gets_through(trial, width + more)) return false;
    std::swap(corners, trial);
    width += more;
    return true;
  };
  // Where a unit passes, so does any narrower one: double the width, then bisect.
  while (widen(width)) {
  }
  for (int more = width / 2; more > 0; more /= 2) widen(more);
  return width > 1 || gets_through(corners, 1) ? width : 0;
}

}  // namespace mapstage::metrics
