#include "terrain/support/undivided.hpp"

#include "mapstage/passages.hpp"
#include "mapstage/shapes.hpp"

namespace mapstage::stages {
namespace {

/// The cells of `now` that cannot be reached from one of `before`.
Mask apart(Mask now, const Mask& before) { return now -= flooded(now, before); }

/// Calls `visit(cell, part)` for the cells, part by part. A finite map is one part. An endless
/// world has squares in four rounds, like the colours of a chequered cloth: those of one round are
/// too far apart to matter to each other.
template <class Visit>
void for_each_by_parts(const Run& run, const Mask& cells, Visit visit) {
  if (!run.frame().endless) return cells.for_each([&](Cell cell) { visit(cell, cells.bounds()); });
  for (int round = 0; round < 4; ++round) {
    for_each_cell(squares_of(cells.bounds(), undivided_square), [&](Cell square) {
      const Rect part = cells_of_squares({square.x, square.y, 1, 1}, undivided_square);
      if ((square.x & 1) + 2 * (square.y & 1) != round || !any_in(cells, part)) return;
      for_each_cell(part, [&](Cell cell) {
        if (cells.test(cell)) visit(cell, part);
      });
    });
  }
}

}  // namespace

void block_undivided(const Run& run, Mask& cells, int width) {
  Mask& walkable = *run.map().mask(Role::walkable);
  const std::array wall{Part{{}, true}};
  Mask refused(cells.bounds());
  std::vector<Cell> pending;
  std::size_t tried = 0;
  Mask open = cells;
  for_each_by_parts(run, open &= walkable, [&](Cell start, Rect part) {
    for (pending.push_back(start); !pending.empty();) {
      if (++tried % 4096 == 0) run.checkpoint();
      const Cell cell = pending.back();
      pending.pop_back();
      if (!can_block(walkable, cell) || (width > 1 && !keeps_width(run.map(), cell, wall, width))) {
        refused.set(cell);
        continue;
      }
      walkable.clear(cell);
      // A dead end fills from its tip, so the cells that led only here get another turn.
      for (const Cell beside : neighbours(cell)) {
        if (!refused.test_near(beside) || !part.contains(beside)) continue;
        refused.clear(beside);
        pending.push_back(beside);
      }
    }
  });
  cells -= refused;
}

void keep_joined(const Run& run, Mask& opened, int width) {
  const Mask& walkable = *run.map().mask(Role::walkable);
  const auto widened = [&] { return Mask(walkable) |= opened; };
  const auto places = [&](const Mask& ground) {
    return open_places(ground, width, run.frame().area(), prefab_rects(run.map()));
  };
  while (!is_empty(opened)) {
    run.checkpoint();
    opened -= apart(widened(), walkable);
    if (width == 1) return;
    Mask strays = apart(places(widened()), places(walkable));
    smear(strays, {width - 1, width - 1});
    if (is_empty(strays &= opened)) return;
    opened -= strays;
  }
}

}  // namespace mapstage::stages
