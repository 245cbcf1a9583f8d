#include "terrain/support/undivided.hpp"

#include "mapstage/passages.hpp"
#include "mapstage/shapes.hpp"

namespace mapstage::stages {
namespace {

/// The cells of `now` that cannot be reached from one of `before`.
Mask apart(Mask now, const Mask& before) {
  Mask reached(now.bounds());
  reached.flood(now, before);
  return now -= reached;
}

}  // namespace

void block_undivided(const Run& run, Mask& cells, int width) {
  Mask& walkable = *run.map().mask(Role::walkable);
  const std::array wall{Part{{}, true}};
  Mask refused(cells.bounds());
  std::vector<Cell> pending;
  std::size_t tried = 0;
  Mask open = cells;
  (open &= walkable).for_each([&](Cell start) {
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
        if (!refused.test_near(beside)) continue;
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
