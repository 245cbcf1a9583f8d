// Metrics of the road's shape, whichever way it is driven.
#include "mapstage/registry.hpp"
#include "support/measures.hpp"

namespace mapstage::metrics {
namespace {

const Mask& road_of(const MapContext& map) { return map.get<Tiles>("road").used(); }

double road_cells(const MapContext& map) { return double(road_of(map).count()); }

double junctions(const MapContext& map) {
  return count_cells(road_of(map), [](Mask::Around road) {
    return (road.north() & road.south() & (road.east() | road.west())) |
           (road.east() & road.west() & (road.north() | road.south()));
  });
}

/// By Euler's formula, parts - holes = cells - edges + 2×2 blocks. With each edge and block charged
/// to its bottom right cell, only the cells at outer and inner corners add anything to that sum.
double loops(const MapContext& map) {
  const Mask& cells = road_of(map);
  const int outer =
      count_cells(cells, [](Mask::Around road) { return ~road.north() & ~road.west(); });
  const int inner = count_cells(
      cells, [](Mask::Around road) { return road.north() & road.west() & ~road.at(-1, -1); });
  return count_pieces(cells, map.scratch<Masks>().first) - outer + inner;
}

double dead_ends(const MapContext& map) {
  const Mask& cells = road_of(map);
  int count = count_cells(cells, [](Mask::Around road) {
    const std::uint64_t odd = road.north() ^ road.south() ^ road.east() ^ road.west();
    return odd & ~(road.north() & road.south()) & ~(road.east() & road.west());
  });
  // Several spawns may share a cell, which must be excused only once.
  Mask& excused = map.scratch<Masks>().first;
  excused.reset(cells.bounds());
  for (const std::string_view layer : {"enemy_start", "player_start"}) {
    const Points* spawns = map.find<Points>(layer);
    if (!spawns) continue;
    for (const Point& spawn : *spawns) {
      if (!cells.test(spawn.cell) || excused.test(spawn.cell)) continue;
      excused.set(spawn.cell);
      count -= std::has_single_bit(cells.sides(spawn.cell)) ? 1 : 0;
    }
  }
  return count;
}

double coverage(const MapContext& map) {
  constexpr int near_steps = 3;
  Masks& masks = map.scratch<Masks>();
  Mask& area = masks.first;
  area.reset(map.frame().bounds);
  area.fill(map.frame().area());
  Mask& close = masks.second = road_of(map);
  for (int step = 0; step < near_steps; ++step) {
    masks.third.assign_beside(close, area);
    close |= masks.third;
  }
  return share_of_area((close &= area).count(), map);
}

}  // namespace

void add_road(Registry& registry) {
  const std::vector<LayerSpec> road{{"road", Kind::tiles}};
  registry.add({"road_cells", "The number of road cells.", road, road_cells});
  registry.add({"junctions", "Road cells with three or four road neighbours.", road, junctions});
  registry.add({"loops", "Pieces of ground that the road encloses.", road, loops});
  registry.add(
      {"dead_ends", "Road cells with one road neighbour, other than spawns.", road, dead_ends});
  registry.add({"coverage", "The share of the map within 3 steps of a road.", road, coverage});
}

}  // namespace mapstage::metrics
