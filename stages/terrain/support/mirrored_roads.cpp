#include "mirrored_roads.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "mapstage/kept.hpp"
#include "mapstage/path_finder.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/things.hpp"

namespace mapstage::stages {
namespace {

bool holds_routes(const Layer& layer) {
  const auto* paths = std::get_if<Paths>(&layer.data);
  return paths && layer.role == Role::way && !paths->empty();
}

bool has_point(const Points& points, Cell cell) {
  return std::ranges::count(points, cell, &Point::cell) > 0;
}

/// Makes road of `cells`, on each of which the ways get the tiles that they have at `model(cell)`.
template <class Model>
void pave(MapContext& map, const Mask& cells, Model model) {
  remove_things(map, cells);
  for (Layer& layer : map.layers()) {
    auto* tiles = std::get_if<Tiles>(&layer.data);
    if (tiles && layer.role == Role::way)
      cells.for_each([&](Cell cell) { tiles->set(cell, tiles->get(model(cell))); });
  }
  if (Mask* free = map.mask(Role::free)) *free -= cells;
}

/// The side of the largest square of road that holds the cell.
int width_at(Cell cell, const Mask& road, Rect area) {
  constexpr int widest = 8;
  int width = 1;
  while (width < widest && any_in(places_for({0, 0, width + 1, width + 1}, road, area),
                                  {cell.x - width, cell.y - width, width + 1, width + 1})) {
    ++width;
  }
  return width;
}

/// A way from the route's end: over the ground as it will be and off the route, if there is one.
std::span<const Cell> way_on(const Run& run, const Mirror& mirror, std::span<const Cell> route,
                             Cell to) {
  auto& finder = run.scratch<PathFinder>();
  Mask area = run.area();
  mark(area, run, &KeptCells::barred, false);
  const Mask* walkable = run.map().mask(Role::walkable);
  Mask open = walkable ? *walkable : area;
  mirror.apply(open &= area);
  for (const Cell cell : route) open.set(cell, cell == route.back());
  const auto way = finder.find({.open = open, .from = route.back(), .to = to, .turn_cost = 2});
  return way.empty() ? finder.find({.open = area, .from = route.back(), .to = to, .turn_cost = 2})
                     : way;
}

/// The cells of the kinds of blocking ground that routes cross somewhere.
Mask bridgeable(const MapContext& map, const Mask& routes) {
  std::set<std::string> bridged;
  const auto blocks = [&](const Layer& layer, const Tile& tile) {
    return layer.role == Role::ground && map.meanings().blocks(tile);
  };
  Mask bridges = visible_cells(map, blocks);
  (bridges &= routes).for_each([&](Cell cell) {
    for (const Layer& layer : map.layers()) {
      const auto* tiles = std::get_if<Tiles>(&layer.data);
      if (tiles && blocks(layer, tiles->tile_at(cell))) bridged.insert(tiles->tile_at(cell).name);
    }
  });
  return visible_cells(map, [&](const Layer& layer, const Tile& tile) {
    return layer.role == Role::ground && bridged.contains(tile.name);
  });
}

/// Moves into the source those points of the routes' sources at which a route starts or ends.
void fold_ends(MapContext& map, const Mirror& mirror, const Layer& routes) {
  const auto& paths = std::get<Paths>(routes.data);
  Points ends;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    if (!paths[i].empty()) ends.insert(ends.end(), {{paths[i].front()}, {paths[i].back()}});
  }
  for (Layer& layer : map.layers()) {
    auto* points = std::get_if<Points>(&layer.data);
    if (!points || std::ranges::count(routes.sources, layer.name) == 0) continue;
    for (Point& point : *points) {
      const Cell original = mirror.original(point.cell);
      if (has_point(ends, point.cell) && !has_point(*points, original)) point.cell = original;
    }
  }
}

}  // namespace

bool has_routes(const MapContext& map) { return std::ranges::any_of(map.layers(), holds_routes); }

void lead_routes_on(const Run& run, const Mirror& mirror, const Points& old_ends,
                    const Points& new_ends) {
  MapContext& map = run.map();
  const auto lead_on = [&](std::vector<Cell>& route) {
    if (route.empty() || !has_point(old_ends, route.back())) return;
    const Cell from = route.back();
    const Cell to = std::ranges::min_element(new_ends, {}, [&](const Point& end) {
                      return manhattan(from, end.cell);
                    })->cell;
    if (to == from) return;
    const std::span<const Cell> way = way_on(run, mirror, route, to);
    if (way.empty()) run.fail("no way is left by which to lead a route on to its new spawn");
    route.insert(route.end(), way.begin() + 1, way.end());
    const Mask road = cells_of(map, Role::way);
    const int reach = width_at(from, road, run.frame().area()) - 1;
    Mask cells(road.bounds());
    const auto start = [&](int at, int side) {
      return std::clamp(at - reach / 2, 0, side - 1 - reach);
    };
    const Size size = run.frame().size;
    for (const Cell cell : way)
      cells.fill({start(cell.x, size.width), start(cell.y, size.height), reach + 1, reach + 1});
    pave(map, cells -= road, [&](Cell /*cell*/) { return from; });
  };
  for (Layer& layer : map.layers()) {
    if (!holds_routes(layer)) continue;
    auto& routes = std::get<Paths>(layer.data);
    const Paths before = std::exchange(routes, {});
    for (std::size_t i = 0; i < before.size(); ++i) {
      std::vector<Cell> route(before[i].begin(), before[i].end());
      for (int end = 0; end < 2; ++end) {
        lead_on(route);
        std::ranges::reverse(route);
      }
      routes.add(route);
    }
  }
}

void fold_roads(const Run& run, const Mirror& mirror, const Digger& digger) {
  MapContext& map = run.map();
  Mask routes = route_cells(map);
  Mask ways = playing_area(map.frame());
  ways &= cells_of(map, Role::way);
  const Mask road = flooded(ways, routes);
  Mask folded = mirror.with_images(road);
  folded &= mirror.source();

  if (Mask* walkable = map.mask(Role::walkable)) {
    Mask bridges = bridgeable(map, routes &= *walkable);
    *walkable |= bridges &= folded;
    digger.dig(run, folded);
  }
  pave(map, folded -= ways, [&](Cell cell) {
    std::size_t part = 1;
    while (!road.test(mirror.image(cell, part))) ++part;
    return mirror.image(cell, part);
  });
  for (const Layer& layer : map.layers()) {
    if (holds_routes(layer)) fold_ends(map, mirror, layer);
  }
}

void add_whole_images(const MapContext& map, const Mirror& mirror, Layer& layer) {
  const auto is_end = [&](const std::string& source, Cell cell) {
    const auto* ends = map.find<Points>(source);
    return !ends || ends->empty() || has_point(*ends, cell);
  };
  const auto fits = [&](const std::vector<Cell>& cells) {
    return layer.sources.empty() || (is_end(layer.sources.front(), cells.front()) &&
                                     is_end(layer.sources.back(), cells.back()));
  };
  auto& paths = std::get<Paths>(layer.data);
  const Paths before = std::exchange(paths, {});
  for (std::size_t i = 0; i < before.size(); ++i) {
    for (std::size_t part = 0; part < mirror.parts() && !before[i].empty(); ++part) {
      std::vector<Cell> cells;
      for (const Cell cell : before[i]) cells.push_back(mirror.image(cell, part));
      if (!fits(cells)) std::ranges::reverse(cells);
      bool is_wanted = fits(cells);
      for (std::size_t other = 0; other < paths.size() && is_wanted; ++other)
        is_wanted = !std::ranges::equal(paths[other], cells);
      if (is_wanted) paths.add(cells);
    }
  }
}

}  // namespace mapstage::stages
