#include "keep/support/kept_map.hpp"

#include <algorithm>
#include <map>

#include "mapstage/digger.hpp"
#include "mapstage/names.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/things.hpp"

namespace mapstage::stages::keep {
namespace {

/// A layer with no role may hold ground too.
bool is_ground(const Layer& layer) {
  return layer.role == Role::ground || layer.role == Role::other;
}

template <class Test>
Mask cells_where(const MapContext& map, Kind kind, Test test) {
  Mask cells(map.frame().bounds);
  for (const Layer& layer : map.layers()) {
    if (layer.kind() == kind && test(layer)) mark(cells, layer);
  }
  return cells;
}

Mask blocked_cells(const MapContext& map) {
  return blocked_by_tiles(map) |=
         cells_where(map, Kind::points, [](const Layer& layer) { return layer.blocks; });
}

Mask blocking_ground(const MapContext& map) {
  return visible_cells(map, [&](const Layer& layer, const Tile& tile) {
    return is_ground(layer) && map.meanings().blocks(tile);
  });
}

/// Calls `visit(slot, tile, cells)` for the cells of each tile layer that lack a kept tile, and
/// with no tile, for those that should be empty.
template <class Visit>
void for_each_wrong_tile(const KeptMap& kept, const MapContext& made, Visit visit) {
  const Meanings& meanings = made.meanings();
  Mask ground_below(made.frame().bounds);
  // Ground layers are drawn in the order of their slots.
  for (std::size_t slot = 0; slot < made.layers().size(); ++slot) {
    const Layer& layer = kept.map.layers()[slot];
    const auto* tiles = std::get_if<Tiles>(&made.layers()[slot].data);
    if (!tiles || is_helper(layer.role)) continue;
    Mask extra = is_ground(layer)          ? ground_below
                 : layer.role == Role::way ? kept.no_way
                                           : kept.no_thing;
    mark(extra, layer, false);
    visit(slot, Tile{}, extra &= tiles->used());
    const auto* wanted = std::get_if<Tiles>(&layer.data);
    if (!wanted) continue;
    if (is_ground(layer)) ground_below |= wanted->used();
    for (std::size_t id = 1; id < wanted->legend().size(); ++id) {
      const Tile& tile = wanted->legend()[id];
      visit(slot, tile, wanted->cells_of(TileId(id)) -= tiles->cells_where([&](const Tile& other) {
        return same_name(other.name, tile.name) &&
               (tile.variant == any_variant || other.variant == tile.variant) &&
               meanings.blocks(other) == meanings.blocks(tile);
      }));
    }
  }
}

/// The cells with a point too many or too few. A kept tile may have the point that came with it.
Mask wrong_points(const KeptMap& kept, const MapContext& made) {
  Mask wrong(made.frame().bounds);
  const Mask drawn = cells_where(kept.map, Kind::tiles,
                                 [](const Layer& each) { return each.role == Role::thing; });
  for (std::size_t slot = 0; slot < made.layers().size(); ++slot) {
    const Layer& layer = kept.map.layers()[slot];
    if (made.layers()[slot].kind() != Kind::points || layer.role != Role::thing) continue;
    const Mask present = cells_of(made, made.layers()[slot]);
    const Mask wanted = cells_of(made, layer);
    Mask extra = present;
    if (!layer.blocks) extra -= drawn;
    wrong |= (extra &= kept.no_thing) -= wanted;
    wrong |= Mask(wanted) -= present;
  }
  return wrong;
}

/// Calls `visit(point, property)` for each kept property that a point of `made` lacks or has
/// otherwise. A stage may have put its own point on the cell.
template <class Map, class Visit>
void for_each_wrong_property(const KeptMap& kept, Map& made, Visit visit) {
  for (std::size_t slot = 0; slot < made.layers().size(); ++slot) {
    const auto* wanted = std::get_if<Points>(&kept.map.layers()[slot].data);
    if (!wanted) continue;
    std::map<std::pair<int, int>, const Properties*> by_cell;
    for (const Point& point : *wanted) {
      if (!point.properties.empty()) by_cell[{point.cell.y, point.cell.x}] = &point.properties;
    }
    for (auto& point : std::get<Points>(made.layers()[slot].data)) {
      const auto found = by_cell.find({point.cell.y, point.cell.x});
      if (found == by_cell.end()) continue;
      for (const Entry& property : *found->second) {
        const auto own = std::ranges::find(point.properties, property.name, &Entry::name);
        if (own == point.properties.end() || own->value.text() != property.value.text())
          visit(point, property);
      }
    }
  }
}

/// The cells whose tiles or points are not the kept ones, whatever their properties.
Mask wrong_contents(const KeptMap& kept, const MapContext& made) {
  Mask wrong = wrong_points(kept, made);
  for_each_wrong_tile(kept, made,
                      [&](std::size_t, const Tile&, const Mask& cells) { wrong |= cells; });
  return wrong;
}

void put_properties(const KeptMap& kept, MapContext& made) {
  for_each_wrong_property(kept, made, [](Point& point, const Entry& property) {
    std::erase_if(point.properties, [&](const Entry& own) { return own.name == property.name; });
    point.properties.push_back(property);
  });
}

void put_tiles(const KeptMap& kept, MapContext& made) {
  const Meanings& meanings = made.meanings();
  for_each_wrong_tile(kept, made, [&](std::size_t slot, const Tile& tile, const Mask& cells) {
    if (is_empty(cells)) return;
    auto& tiles = std::get<Tiles>(made.layers()[slot].data);
    tiles.paint(cells, tile.name.empty()
                           ? no_tile
                           : tiles.id(tile.name, std::max(0, tile.variant), meanings.blocks(tile)));
  });
}

void put_points(const KeptMap& kept, MapContext& made) {
  for (std::size_t slot = 0; slot < made.layers().size(); ++slot) {
    Layer& layer = made.layers()[slot];
    const auto* wanted = std::get_if<Points>(&kept.map.layers()[slot].data);
    if (!wanted) continue;
    Mask present = cells_of(made, layer);
    for (const Point& point : *wanted) {
      if (!present.test(point.cell)) std::get<Points>(layer.data).push_back(point);
      present.set(point.cell);
    }
  }
}

/// Those of the top ground of each cell.
void put_costs(MapContext& made, const Mask& cells) {
  const auto found = std::ranges::find(made.layers(), "cost", &Layer::name);
  auto* costs = found == made.layers().end() ? nullptr : std::get_if<Field>(&found->data);
  for (const Layer& layer : made.layers()) {
    const auto* tiles = std::get_if<Tiles>(&layer.data);
    if (!costs || !tiles || layer.role != Role::ground) continue;
    std::vector<int> by_id;
    for (const Tile& tile : tiles->legend())
      by_id.push_back(std::max(1, symbol_for(made.meanings(), tile.name).cost));
    (Mask(cells) &= tiles->used()).for_each([&](Cell cell) {
      costs->set(cell, by_id[tiles->get(cell)]);
    });
  }
}

}  // namespace

Mask KeptMap::all() const { return (tiled_cells(map) |= no_way) |= no_thing; }

Mask KeptMap::things() const { return cells_of(map, Role::thing); }

Mask KeptMap::solid() const { return blocked_cells(map); }

KeptCells KeptMap::cells() const {
  Mask open = tiled_cells(map);
  (open |= things()) -= blocking_ground(map);
  return {all(), cells_where(map, Kind::tiles, is_ground), std::move(open), solid()};
}

KeptMap KeptMap::only(const Mask& cells) const {
  KeptMap part = *this;
  part.no_way &= cells;
  part.no_thing &= cells;
  for (Layer& layer : part.map.layers()) {
    if (auto* tiles = std::get_if<Tiles>(&layer.data))
      tiles->rearrange([&](Mask& mask) { mask &= cells; });
    if (auto* points = std::get_if<Points>(&layer.data))
      std::erase_if(*points, [&](const Point& point) { return !cells.test(point.cell); });
  }
  return part;
}

void KeptMap::add_images(const Mirror& mirror) {
  for (std::size_t part = 1; part < mirror.parts(); ++part) {
    const Mask ground = cells_where(map, Kind::tiles, is_ground);
    for (Layer& layer : map.layers()) {
      const Mask& taken = is_ground(layer) ? ground : layer.role == Role::way ? no_way : no_thing;
      if (auto* tiles = std::get_if<Tiles>(&layer.data)) {
        Mask(tiles->used()).for_each([&](Cell cell) {
          const Cell image = mirror.image(cell, part);
          if (!taken.test(image)) tiles->set(image, tiles->get(cell));
        });
      }
      auto* points = std::get_if<Points>(&layer.data);
      for (std::size_t i = 0, count = points ? points->size() : 0; i < count; ++i) {
        const Point image{mirror.image((*points)[i].cell, part), (*points)[i].properties};
        if (!taken.test(image.cell)) points->push_back(image);
      }
    }
    for (Mask* mask : {&no_way, &no_thing})
      Mask(*mask).for_each([&](Cell cell) { mask->set(mirror.image(cell, part)); });
  }
}

void KeptMap::add_frames() {
  const Mask walls = blocking_ground(map) -= things();
  Mask taken = all();
  door_cells(map).for_each([&](Cell door) {
    for (const Cell step : steps) {
      const Cell gap = door - step;
      if (!walls.test(door + step) || !map.frame().area().contains(gap) || taken.test(gap))
        continue;
      for (Layer& layer : map.layers()) {
        if (auto* tiles = is_ground(layer) ? std::get_if<Tiles>(&layer.data) : nullptr)
          tiles->set(gap, tiles->get(door + step));
      }
      for (Mask* mask : {&taken, &no_way, &no_thing}) mask->set(gap);
    }
  });
}

Mask KeptMap::differences(const MapContext& made) const {
  Mask wrong = wrong_contents(*this, made);
  for_each_wrong_property(*this, made,
                          [&](const Point& point, const Entry&) { wrong.set(point.cell); });
  return wrong;
}

void KeptMap::put(const Run& run) const {
  MapContext& made = run.map();
  Mask* walkable = made.mask(Role::walkable);
  const KeptCells& kept = *kept_cells(made);
  // Ways and things need open ground, and things no door. A way may bridge what a stage has laid.
  Mask sunk(made.frame().bounds);
  if (walkable) {
    sunk = kept.open;
    sunk -= cells_where(made, Kind::tiles, is_ground) -= blocking_ground(made);
    sunk -= cells_of(made, Role::way) &= *walkable;
    sunk |= door_cells(made) &= things();
    sunk -= kept.ground;
  }
  Mask wrong = wrong_contents(*this, made);
  if (!is_empty(wrong |= sunk)) {
    remove_things(made, Mask(wrong) &= no_thing);
    if (walkable) {
      Digger().erase(run, sunk, [&](const Tile& tile, bool /*walked_on*/) {
        return made.meanings().blocks(tile) || made.meanings().is_door(tile);
      });
    }
    put_tiles(*this, made);
    put_points(*this, made);
    put_costs(made, (Mask(wrong) &= kept.ground) |= sunk);
  }
  put_properties(*this, made);
  const Mask blocked = solid();
  if (walkable) {
    wrong |= Mask(kept.open) &= no_thing;
    *walkable |= wrong &= tiled_cells(made);
    *walkable -= (wrong &= blocked_cells(made)) |= blocked;
  }
  for (Layer& layer : made.layers()) {
    if (auto* mask = std::get_if<Mask>(&layer.data)) {
      if (layer.role == Role::free) *mask -= no_thing;
      if (layer.role == Role::safe) *mask -= things();
    }
    if (auto* points = layer.role == Role::landmark ? std::get_if<Points>(&layer.data) : nullptr)
      std::erase_if(*points, [&](const Point& point) { return blocked.test(point.cell); });
  }
}

}  // namespace mapstage::stages::keep
