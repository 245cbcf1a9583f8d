#include "painter.hpp"

#include <algorithm>
#include <cstring>

#include "mapstage/footprints.hpp"
#include "mapstage/godot_data.hpp"

namespace mapstage::godot {
namespace {

/// TileMapLayer.tile_map_data, for any plane in any layout. It has room for `most` tiles of an
/// area, and counts their cells from `origin`.
Variant data_of(const Plane& plane, Rect area, std::size_t most, Cell origin = {}) {
  Variant bytes = Variant::make(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
  const std::span<std::uint8_t> out =
      bytes.resize_bytes(TileMapData::header_bytes + most * TileMapData::cell_bytes);
  std::uint8_t* end = std::fill_n(out.data(), TileMapData::header_bytes, 0);
  const AtlasTile* tiles = plane.art->tileset->tiles().data();
  const Layout& layout = plane.art->layout;
  plane.for_each(area, [&](Cell cell, TileIndex tile) {
    if (tile == 0) return;
    cell = cell - origin;
    if (!layout.is_plain()) cell = layout.coordinates(cell);
    const std::array place{std::int16_t(cell.x), std::int16_t(cell.y)};
    std::memcpy(end, place.data(), sizeof place);
    std::memcpy(end + sizeof place, &tiles[tile], sizeof(AtlasTile));
    end += TileMapData::cell_bytes;
  });
  if (const auto size = std::size_t(end - out.data()); size < out.size()) bytes.resize_bytes(size);
  return bytes;
}

}  // namespace

Painter::Painter(std::shared_ptr<const Arts> arts, MapContext& map)
    : arts_(std::move(arts)),
      map_(&map),
      walkable_(map.mask(Role::walkable)),
      planes_(planes_to_show(*arts_, map)) {}

Variant Painter::plane_names() const {
  Variant names = Variant::array();
  const Name append("append");
  for (const Plane& plane : planes_) names.call(append, plane.name);
  return names;
}

bool Painter::is_flat() const {
  return std::ranges::all_of(
      planes_, [](const Plane& plane) { return plane.lookup.is_main() && !plane.overhangs; });
}

Variant Painter::planes() const {
  Variant all = Variant::array();
  for (const Plane& plane : planes_) {
    const Position shift = plane.lookup.shifted() ? layout().projection().shift() : Position{};
    const Variant each = Variant::dictionary();
    each.set("shift", Vector2{float(shift.x), float(shift.y)});
    each.set("hidden", plane.lookup.hidden());
    each.set("collides", plane.lookup.is_main());
    each.set("stands", plane.stands);
    each.set("overhangs", plane.overhangs);
    all.call("append", each);
  }
  return all;
}

void Painter::equip(const Variant& nodes, bool navigates) const {
  const std::vector<const Tiles*> ground =
      navigates ? navigation_layers(*arts_->main.tileset, *map_) : std::vector<const Tiles*>();
  const Name set_tile_set("set_tile_set");
  const Name set_navigation("set_navigation_enabled");
  for (std::size_t index = 0; index < planes_.size(); ++index) {
    const Plane& plane = planes_[index];
    const bool carries =
        ground.empty() || std::ranges::count(ground, &std::get<Tiles>(plane.layer->data)) > 0;
    const Variant node = nodes[index];
    node.call(set_tile_set, plane.art->tile_set);
    node.call(set_navigation, navigates && carries && plane.lookup.is_main());
  }
}

Rect Painter::bounds() const {
  Rect all = map_->frame().bounds;
  for (const Plane& plane : planes_) all = all.joined(plane.lookup.bounds());
  return all;
}

bool Painter::has_whole_cells() const {
  return std::ranges::all_of(planes_, [](const Plane& plane) { return plane.art->whole_cells; });
}

void Painter::fill(const Variant& nodes) const {
  const Name set_data("set_tile_map_data_from_array");
  for (std::size_t index = 0; index < planes_.size(); ++index) {
    const Plane& plane = planes_[index];
    // A plane has no more tiles than its lookup.
    nodes[index].call(set_data, data_of(plane, plane.lookup.bounds(), plane.lookup.count()));
  }
}

Variant Painter::chunk(Rect area) const {
  Variant by_name = Variant::dictionary();
  for (const Plane& plane : planes_) {
    const Variant bytes = data_of(plane, area, std::size_t(area.area()), {area.x, area.y});
    if (std::size_t(bytes.size()) > TileMapData::header_bytes) by_name.set(plane.name, bytes);
  }
  return by_name;
}

void Painter::fill_area(const Variant& nodes, Rect area, bool erase) const {
  const Name method("set_cell");
  for (std::size_t index = 0; index < planes_.size(); ++index) {
    const Variant node = nodes[index];
    const Plane& plane = planes_[index];
    plane.for_each(area, [&](Cell cell, TileIndex tile) {
      if (tile != 0 || erase) set_cell(node, method, plane, cell, tile);
    });
    for (Cell cell{0, area.y}; erase && cell.y < area.bottom(); ++cell.y) {
      for (cell.x = area.x; cell.x < area.right(); ++cell.x) {
        if (!plane.lookup.bounds().contains(cell)) set_cell(node, method, plane, cell, 0);
      }
    }
  }
}

Rect Painter::footprint(Cell cell) const {
  const Rect alone{cell.x, cell.y, 1, 1};
  if (!has_footprints(map_->meanings()) || !map_->frame().bounds.contains(cell)) return alone;
  if (!owners_) {
    owners_.emplace(map_->frame().bounds);
    for (const LargeThing& thing : Footprints(*map_).whole) {
      const Rect rect = footprints_.emplace_back(thing.rect);
      for (int i = 0; i < rect.width * rect.height; ++i)
        owners_->set({rect.x + i % rect.width, rect.y + i / rect.width}, int(footprints_.size()));
    }
  }
  const int owner = owners_->get(cell);
  return owner == 0 || footprints_[std::size_t(owner - 1)].empty()
             ? alone
             : footprints_[std::size_t(owner - 1)];
}

std::vector<Tiles*> Painter::obstacles_on(Cell cell) const {
  std::vector<Tiles*> layers;
  for (const Plane& plane : planes_) {
    if (!plane.lookup.is_main() || plane.layer == planes_.front().layer) continue;
    auto& tiles = std::get<Tiles>(plane.layer->data);
    if (tiles.get(cell) == no_tile) continue;
    const Tile& tile = tiles.tile_at(cell);
    const TileArt* art = plane.art->tileset->art_or_fallback(tile.name, plane.layer->name);
    const bool is_large = footprint_of(map_->meanings(), tile.name) != Size{1, 1};
    if ((art && art->solid && !art->ground()) || (is_large && map_->meanings().blocks(tile)))
      layers.push_back(&tiles);
  }
  return layers;
}

Rect Painter::set_blocked(const Variant& nodes, Cell cell, bool blocked) {
  if (!walkable_) throw ConfigError("the map has no walkable mask to change");
  if (!map_->frame().bounds.contains(cell)) throw_outside(cell, map_->frame().bounds);
  const std::vector<Tiles*> obstacles = blocked ? std::vector<Tiles*>() : obstacles_on(cell);
  const Rect cells = obstacles.empty() ? Rect{cell.x, cell.y, 1, 1} : footprint(cell);

  // Only tiles that change are set, so the game's own edits nearby stay.
  const Rect near = cells.grown(obstacles.empty() ? 1 : TileLookup::reach);
  std::vector<TileIndex> before;
  for (const Plane& plane : planes_)
    plane.for_each(near, [&](Cell, TileIndex tile) { before.push_back(tile); });

  walkable_->fill(cells, !blocked);
  for (Tiles* tiles : obstacles) tiles->fill(cells, no_tile);
  if (cells.area() > 1) footprints_[std::size_t(owners_->get(cell) - 1)] = {};
  if (!obstacles.empty()) planes_ = planes_to_show(*arts_, *map_);

  auto old = before.begin();
  for (std::size_t index = 0; index < planes_.size(); ++index) {
    planes_[index].for_each(near, [&](Cell at, TileIndex tile) {
      if (tile != *old++) set_cell(nodes[index], "set_cell", planes_[index], at, tile);
    });
  }
  return cells;
}

Variant Painter::navigation(Rect block, Cell origin) {
  std::vector<std::uint32_t> masks(std::size_t(block.area()));
  for (const Plane& plane : planes_) {
    if (!plane.lookup.is_main()) continue;
    plane.for_each(block, [&](Cell cell, TileIndex tile) {
      if (walkable_ && !walkable_->test_near(cell)) return;
      masks[std::size_t((cell.y - block.y) * block.width + cell.x - block.x)] |=
          plane.art->facts[tile].navigation;
    });
  }
  return squares_.polygons(block.moved(Cell{} - origin), layout(), masks);
}

void Painter::set_cell(const Variant& node, const Name& method, const Plane& plane, Cell cell,
                       TileIndex index) const {
  const AtlasTile tile = plane.art->tileset->tiles()[index];
  const Cell place = layout().coordinates(cell);
  if (index == 0) {
    node.call(method, place);
  } else {
    node.call(method, place, tile.source, Cell{tile.x, tile.y}, tile.alternative);
  }
}

}  // namespace mapstage::godot
