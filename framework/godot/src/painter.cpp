#include "painter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "convert.hpp"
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

/// The navigation layers that the art of a plane's meanings carries.
std::uint32_t navigation_of(const Plane& plane) {
  const Tileset& tileset = *plane.art->tileset;
  std::uint32_t layers = 0;
  for (const Tile& tile : std::span(std::get<Tiles>(plane.layer->data).legend()).subspan(1)) {
    const TileArt* art = tileset.art_or_fallback(tile.name, plane.layer->name);
    if (!art) continue;
    for (const TileChoice& choice : art->choices)
      layers |= plane.art->facts[tileset.index(choice.tile)].navigation;
  }
  return layers;
}

}  // namespace

Painter::Painter(std::shared_ptr<const Arts> arts, MapContext& map)
    : arts_(std::move(arts)),
      map_(&map),
      walkable_(map.mask(Role::walkable)),
      planes_(planes_to_show(*arts_, map)),
      looks_(layer_looks(map)) {}

Variant Painter::plane_names() const {
  return list_of(planes_, [](const Plane& plane) { return plane.name; });
}

bool Painter::is_flat() const {
  return looks_.empty() && std::ranges::all_of(planes_, [](const Plane& plane) {
           return plane.lookup.is_main() && !plane.overhangs;
         });
}

Variant Painter::planes() const {
  Variant all = Variant::array();
  for (const Plane& plane : planes_) {
    const auto drawn = looks_.find(plane.layer->name);
    const LayerLook look = drawn == looks_.end() ? LayerLook{} : drawn->second;
    const Position shift = plane.lookup.shifted() ? layout().projection().shift() : Position{};
    const std::array<Variant, 4> tint{look.tint[0], look.tint[1], look.tint[2], look.tint[3]};
    const Variant each = Variant::dictionary();
    each.set("shift", Vector2{float(shift.x + look.offset.x), float(shift.y + look.offset.y)});
    each.set("hidden", plane.lookup.hidden() || !look.visible);
    each.set("tint", Variant::make(GDEXTENSION_VARIANT_TYPE_COLOR, tint));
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
  const auto is_ground = [&](const Plane& plane) {
    return ground.empty() || std::ranges::count(ground, map_->find<Tiles>(plane.layer->name)) > 0;
  };
  // Two polygons of one navigation layer must not lie on each other.
  std::uint32_t covered = 0;
  for (const Plane& plane : planes_)
    covered |= navigates && is_ground(plane) ? navigation_of(plane) : 0;
  const Name set_tile_set("set_tile_set");
  const Name set_navigation("set_navigation_enabled");
  for (std::size_t index = 0; index < planes_.size(); ++index) {
    const Plane& plane = planes_[index];
    const Variant node = nodes[index];
    node.call(set_tile_set, plane.art->tile_set);
    node.call(set_navigation, navigates && plane.lookup.is_main() &&
                                  (is_ground(plane) || (navigation_of(plane) & ~covered) != 0));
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
    // A plane has no more tiles than its lookup, until it is frozen.
    const std::size_t most =
        plane.frozen.empty()
            ? plane.lookup.count()
            : plane.frozen.size() - std::size_t(std::ranges::count(plane.frozen, TileIndex{0}));
    nodes[index].call(set_data, data_of(plane, plane.lookup.bounds(), most));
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

void Painter::require_art(const std::string& layer, const std::string& meaning) const {
  if (tileset_of(layer).art_or_fallback(meaning, layer)) return;
  throw ConfigError(
      fmt::format("the tileset has no tile for {}: give a tile this meaning", meaning));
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
