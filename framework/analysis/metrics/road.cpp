// Metrics of the road's shape, whichever way it is driven.
#include "mapstage/registry.hpp"
#include "mapstage/shapes.hpp"
#include "support/measures.hpp"

namespace mapstage::metrics {
namespace {

const Mask& road_of(const MapContext& map) { return map.get<Tiles>("road").used(); }

double road_cells(const MapContext& map) { return double(road_of(map).count()); }

/// A road as the places, by their top left cells, of the largest square that paints all of it.
struct CentreLines {
  const Mask& cells;
  int width;
};

CentreLines centre_lines(const MapContext& map) {
  Masks& masks = map.scratch<Masks>();
  const auto is_thin = [](Mask::Around road) { return ~road.north() & ~road.south(); };
  const Mask* cells = &road_of(map);
  int width = 1;
  for (; count_cells(*cells, is_thin) == 0 && !is_empty(*cells); ++width) {
    and_shifted(masks.third = *cells, {-1, -1});
    smear(masks.fourth = masks.third, {1, 1});
    if (masks.fourth != *cells) break;
    cells = &(masks.second = masks.third);
  }
  return {*cells, width};
}

double junctions(const MapContext& map) {
  return count_cells(centre_lines(map).cells, [](Mask::Around road) {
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
  const CentreLines lines = centre_lines(map);
  Mask& excused = map.scratch<Masks>().first;
  excused.reset(lines.cells.bounds());
  const auto excuse = [&, width = lines.width](Cell cell) {
    excused.fill({cell.x - width + 1, cell.y - width + 1, width, width});
  };
  for (const Layer& layer : map.layers()) {
    const auto* spawns = std::get_if<Points>(&layer.data);
    if (!spawns || layer.role != Role::spawn) continue;
    for (const Point& spawn : *spawns) excuse(spawn.cell);
  }
  const auto* routes = map.find<Paths>("route");
  for (std::size_t i = 0; routes && i < routes->size(); ++i) {
    const std::span<const Cell> route = (*routes)[i];
    if (route.empty()) continue;
    excuse(route.front());
    excuse(route.back());
  }
  int count = count_cells(lines.cells, [](Mask::Around road) {
    const std::uint64_t odd = road.north() ^ road.south() ^ road.east() ^ road.west();
    return odd & ~(road.north() & road.south()) & ~(road.east() & road.west());
  });
  (excused &= lines.cells).for_each([&](Cell cell) {
    count -= std::has_single_bit(lines.cells.sides(cell)) ? 1 : 0;
  });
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
  registry.add({"dead_ends",
                "Road cells with one road neighbour, other than spawns and ends of routes.", road,
                dead_ends});
  registry.add({"coverage", "The share of the map within 3 steps of a road.", road, coverage});
}

}  // namespace mapstage::metrics
