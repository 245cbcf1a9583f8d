#include "src/windows.hpp"

#include <algorithm>

#include "mapstage/copy_cells.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/things.hpp"

namespace mapstage {

void add_stretches(std::span<const Cell> path, Rect bounds, Paths& to) {
  const auto is_inside = [&](Cell cell) { return bounds.contains(cell); };
  for (auto first = path.begin(); first != path.end();) {
    const auto end = std::find_if_not(first, path.end(), is_inside);
    if (first != end) to.add({first, end});
    first = std::find_if(end, path.end(), is_inside);
  }
}

void tidy_edge(MapContext& map) {
  for (Layer& layer : map.layers()) {
    if (layer.kind() == Kind::paths && layer.role == Role::way) layer.sources.clear();
  }
  Mask parts = Footprints(map).strays;
  remove_things(map, parts);
  if (Mask* walkable = map.mask(Role::walkable)) *walkable |= parts -= blocked_by_tiles(map);
}

MapContext as_finite(const MapContext& window) {
  const Frame& frame = window.frame();
  const Cell back = Cell{} - frame.origin;
  const Rect bounds = frame.bounds.moved(back);
  const auto move_grid = [&]<class Grid>(Grid& grid) {
    Grid moved(bounds);
    copy_cells(grid, frame.origin, moved);
    grid = std::move(moved);
  };
  const auto move_paths = [&](Paths& paths) {
    Paths moved;
    for (std::size_t i = 0; i < paths.size(); ++i) {
      std::vector<Cell> cells;
      for (const Cell cell : paths[i]) cells.push_back(cell + back);
      add_stretches(cells, bounds, moved);
    }
    paths = std::move(moved);
  };
  const auto move_layer = Overloaded{[&](Tiles& tiles) { tiles.rearrange(move_grid); },
                                     [&](Mask& mask) { move_grid(mask); },
                                     [&](Field& field) { move_grid(field); },
                                     [&](Points& points) {
                                       for (Point& point : points) point.cell = point.cell + back;
                                     },
                                     move_paths,
                                     [&](Regions& regions) {
                                       for (Region& region : regions)
                                         region.rect = region.rect.moved(back).clipped(bounds);
                                     },
                                     [](Records& /*records*/) {}};

  MapContext map({frame.size, frame.cell_size, bounds}, window.seed(), window.shared_meanings());
  for (const Layer& layer : window.layers())
    std::visit(move_layer, map.add(layer.spec()).data = layer.data);
  tidy_edge(map);
  return map;
}

}  // namespace mapstage
