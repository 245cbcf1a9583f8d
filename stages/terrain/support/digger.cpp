#include "terrain/support/digger.hpp"

#include <algorithm>

#include "mapstage/names.hpp"
#include "mapstage/shapes.hpp"

namespace mapstage::stages {

Digger::Digger(Declaration& declare)
    : replacements_(declare.setting(
          "dig", MapOf{Text{}}, Value::Table{},
          "What a blocking tile turns into where it is dug, as in {water: sand}. One that is not "
          "listed turns into the commonest tile of its layer's walkable cells, or into nothing.")),
      layers_(every_layer<Writes, Tiles>(declare)) {
  for (const std::string& name : points_but_spawns(declare))
    points_.push_back(declare.changes<Points>(name));
}

Mask Digger::dig(const Run& run, Mask ground, Mask& walkable) const {
  ground -= walkable;
  if (is_empty(ground)) return ground;
  for (const Writes<Tiles> layer : layers_) {
    Mask cells = ground;
    cells &= run[layer].used();
    if (!is_empty(cells)) repaint(run[layer], cells, walkable);
  }
  for (const Writes<Points> layer : points_)
    std::erase_if(run[layer], [&](const Point& point) { return ground.test(point.cell); });
  walkable |= ground;
  return ground;
}

void Digger::repaint(Tiles& tiles, const Mask& cells, const Mask& walkable) const {
  const std::vector<std::int64_t> counts = tiles.tally(walkable);
  const auto commonest = TileId(std::max_element(counts.begin(), counts.end()) - counts.begin());
  std::vector<TileId> becomes(counts.size());
  for (std::size_t id = 1; id < counts.size(); ++id) {
    becomes[id] = counts[id] > 0 ? TileId(id) : commonest;
    for (const auto& [from, to] : replacements_) {
      if (same_name(from, tiles.legend()[id].name)) becomes[id] = tiles.id(to);
    }
  }
  cells.for_each([&](Cell cell) { tiles.set(cell, becomes[tiles.get(cell)]); });
}

}  // namespace mapstage::stages
