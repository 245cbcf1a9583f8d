#include "mapstage/roles.hpp"

namespace mapstage {

void mark(Mask& cells, const Layer& layer, bool on) {
  const auto mark_mask = [&](const Mask& mask) { on ? cells |= mask : cells -= mask; };
  const auto mark_cell = [&](Cell cell) {
    if (cells.bounds().contains(cell)) cells.set(cell, on);
  };
  std::visit(Overloaded{[&](const Tiles& tiles) { mark_mask(tiles.used()); }, mark_mask,
                        [&](const Points& points) {
                          for (const Point& point : points) mark_cell(point.cell);
                        },
                        [&](const Paths& paths) {
                          for (std::size_t i = 0; i < paths.size(); ++i) {
                            for (const Cell cell : paths[i]) mark_cell(cell);
                          }
                        },
                        [&](const Regions& regions) {
                          for (const Region& region : regions) cells.fill(region.rect, on);
                        },
                        [](const Field& /*field*/) {}, [](const Records& /*records*/) {}},
             layer.data);
}

void mark(Mask& cells, const MapContext& map, Role role, bool on) {
  for (const Layer& layer : map.layers()) {
    if (layer.role == role && layer.kind() != Kind::paths && layer.kind() != Kind::regions)
      mark(cells, layer, on);
  }
}

Mask cells_of(const MapContext& map, Role role) {
  Mask cells(map.frame().bounds);
  mark(cells, map, role);
  return cells;
}

Mask cells_of(const MapContext& map, const Layer& layer) {
  Mask cells(map.frame().bounds);
  mark(cells, layer);
  return cells;
}

void clear_taken(Mask& cells, const MapContext& map) {
  for (const Role role : {Role::way, Role::thing, Role::spawn, Role::safe})
    mark(cells, map, role, false);
}

Mask route_cells(const MapContext& map) {
  Mask cells(map.frame().bounds);
  for (const Layer& layer : map.layers()) {
    if (layer.role == Role::way && layer.kind() == Kind::paths) mark(cells, layer);
  }
  return cells;
}

Mask tiled_cells(const MapContext& map) {
  Mask cells(map.frame().bounds);
  for (const Layer& layer : map.layers()) {
    if (layer.kind() == Kind::tiles) mark(cells, layer);
  }
  return cells;
}

Mask visible_cells(const MapContext& map,
                   const std::function<bool(const Layer&, const Tile&)>& test) {
  Mask cells(map.frame().bounds);
  bool any = false;
  for_each_bottom_up(map.layers(), [&](const Layer& layer) {
    const auto* tiles = std::get_if<Tiles>(&layer.data);
    if (!tiles) return;
    if (any && layer.role == Role::ground) cells -= tiles->used();
    any = tiles->add_cells([&](const Tile& tile) { return test(layer, tile); }, cells) || any;
  });
  return cells;
}

Mask blocked_by_tiles(const MapContext& map) {
  const Meanings& meanings = map.meanings();
  const auto is_raised = [](const Layer& layer) {
    return layer.role == Role::thing || layer.role == Role::way;
  };
  Mask blocked = visible_cells(map, [&](const Layer& layer, const Tile& tile) {
    return !is_raised(layer) && meanings.blocks(tile);
  });
  blocked -= visible_cells(map, [&](const Layer& layer, const Tile& tile) {
    return (layer.role == Role::way || meanings.role_of(tile) == Role::way) &&
           !meanings.blocks(tile);
  });
  return blocked |= visible_cells(map, [&](const Layer& layer, const Tile& tile) {
           return is_raised(layer) && meanings.blocks(tile);
         });
}

Mask door_cells(const MapContext& map) {
  return visible_cells(map, [&](const Layer& layer, const Tile& tile) {
    return layer.role != Role::thing && map.meanings().is_door(tile);
  });
}

std::optional<Cell> first_cell(const Mask& cells) {
  const Rect bounds = cells.bounds();
  for (int y = bounds.y; y < bounds.bottom(); ++y) {
    int left = bounds.x;
    for (const std::uint64_t word : cells.row(y)) {
      if (word != 0) return Cell{left + std::countr_zero(word), y};
      left += 64;
    }
  }
  return std::nullopt;
}

}  // namespace mapstage
