#include "mapstage/digger.hpp"

#include <algorithm>
#include <utility>

#include "mapstage/kept.hpp"
#include "mapstage/legend.hpp"
#include "mapstage/locks.hpp"
#include "mapstage/names.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/things.hpp"

namespace mapstage {

Digger::Digger(Declaration& declare)
    : replacements_(declare.setting(
          "dig", MapOf{Text{}}, Value::Table{},
          "What a blocking tile turns into where it is dug, as in {water: sand}. One that is not "
          "listed turns into the commonest tile of its layer's walkable cells, or into nothing.")) {
  refuse_after_locks(declare);
  for (auto& [from, to] : replacements_) {
    if (same_name(to, "none")) to.clear();
    declare.draws(SIZE_MAX, to);
    const Symbol symbol = symbol_for(declare.meanings(), to);
    if (symbol.blocks) declare.reject("dig", "dig: " + to + " blocks: name open ground");
    refuse_footprint(declare, to);
    if (symbol.cost > 0) costs_ = declare.adds_to<Field>("cost");
  }
  if (!costs_ && declare.meanings().has_costs()) costs_ = declare.changes_if_present<Field>("cost");
  const Things things(declare);
  for (const Role role : {Role::ground, Role::way, Role::other})
    declare.use_all(role, Kind::tiles, Access::changes_if_present);
  declare.use_all(Role::other, Kind::points, Access::changes_if_present);
}

Mask Digger::dig(const Run& run, Mask cells) const {
  MapContext& map = run.map();
  Mask& walkable = *map.mask(Role::walkable);
  cells -= walkable;
  mark(cells, run, &KeptCells::barred, false);
  if (is_empty(cells)) return cells;
  remove_large_things(run, [&](Rect rect) { return any_in(cells, rect); });
  // Where its stage did not say whether a tile blocks, only a walkable cell shows that it does not.
  erase(run, cells, [&](const Tile& tile, bool walked_on) {
    return map.meanings().blocks(tile) || (!tile.blocks && !walked_on);
  });
  for (Layer& layer : map.layers()) {
    auto* points = std::get_if<Points>(&layer.data);
    if (points && (layer.role == Role::thing || layer.role == Role::other))
      std::erase_if(*points, [&](const Point& point) { return cells.test(point.cell); });
  }
  walkable |= cells;
  // Only a part of the map can be dug after `free_cells`, but for passages that must stay clear.
  if (Mask* free = map.mask(Role::free); free && run.is_confined()) {
    Mask bare = cells;
    clear_taken(bare, map);
    *free |= bare;
  }
  return cells;
}

void Digger::erase(const Run& run, const Mask& cells,
                   const std::function<bool(const Tile&, bool)>& goes) const {
  MapContext& map = run.map();
  const Mask& walkable = *map.mask(Role::walkable);
  // Where nothing was drawn, the lowest ground is laid.
  Mask bare = cells;
  bare -= tiled_cells(map);
  bool met_ground = false;
  for (Layer& layer : map.layers()) {
    auto* tiles = std::get_if<Tiles>(&layer.data);
    if (!tiles) continue;
    Mask changed = cells;
    changed &= tiles->used();
    const bool is_lowest = layer.role == Role::ground && !std::exchange(met_ground, true);
    if (is_lowest) changed |= bare;
    if (is_empty(changed)) continue;

    std::vector<std::int64_t> counts = tiles->tally(walkable);
    // An endless world has no commonest tile. The lowest ground takes its first open one.
    if (map.frame().endless) {
      std::ranges::fill(counts, 1);
      counts[no_tile] = is_lowest ? 0 : 1;
    }
    std::vector<TileId> becomes(counts.size());
    for (std::size_t id = 1; id < counts.size(); ++id) {
      if (!goes(tiles->legend()[id], counts[id] > 0)) becomes[id] = TileId(id);
      // Ground that blocks may lie under a way.
      const bool blocks = map.meanings().blocks(tiles->legend()[id]);
      if (becomes[id] == no_tile || blocks || layer.role == Role::thing) counts[id] = 0;
    }
    const auto commonest = TileId(std::max_element(counts.begin(), counts.end()) - counts.begin());
    std::replace(becomes.begin(), becomes.end(), no_tile, commonest);
    for (std::size_t id = 1; id < becomes.size(); ++id) {
      for (const auto& [from, to] : replacements_) {
        if (same_name(from, tiles->legend()[id].name))
          becomes[id] = to.empty() ? no_tile : tiles->id(to, 0, false);
      }
    }
    changed.for_each([&](Cell cell) { tiles->set(cell, becomes[tiles->get(cell)]); });
    if (!costs_ || layer.role != Role::ground) continue;
    changed.for_each([&](Cell cell) {
      const Meaning* meaning = map.meanings().find(tiles->tile_at(cell).name);
      run[*costs_].set(cell, std::max(1, meaning ? meaning->cost : 0));
    });
  }
}

}  // namespace mapstage
