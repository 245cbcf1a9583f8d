#include "painter.hpp"

namespace mapstage::godot {
namespace {

/// Calls `visit(cell, tile)` for each cell of `area`, which lies within the bounds.
template <class Visit>
void for_each_tile(const TileLookup& lookup, Rect area, Visit visit) {
  std::vector<TileIndex> row(std::size_t(area.width));
  for (int y = area.y; y < area.bottom(); ++y) {
    lookup.row({area.x, y}, row);
    for (std::size_t x = 0; x < row.size(); ++x) visit(Cell{area.x + int(x), y}, row[x]);
  }
}

}  // namespace

Painter::Painter(std::shared_ptr<const Art> art, MapContext& map)
    : art_(std::move(art)), map_(&map) {
  layers_.reserve(map.layers().size());
  walkable_ = map.mask(Role::walkable);
  for_each_bottom_up(map.layers(), [&](Layer& layer) {
    if (auto* tiles = std::get_if<Tiles>(&layer.data))
      layers_.push_back({tiles, TileMapData(*art_->tileset, map, *tiles)});
  });
}

void Painter::fill(const Variant& nodes) const {
  const Name set_data("set_tile_map_data_from_array");
  for (std::size_t index = 0; index < layers_.size(); ++index) {
    const TileMapData& data = layers_[index].data;
    const Variant bytes = Variant::make(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
    data.write(bytes.resize_bytes(data.size()));
    nodes[index].call(set_data, bytes);
  }
}

void Painter::fill_area(const Variant& nodes, Rect area, bool erase) const {
  const Name method("set_cell");
  for (std::size_t index = 0; index < layers_.size(); ++index) {
    const Variant node = nodes[index];
    const TileLookup tiles = lookup(layers_[index]);
    for (int y = area.y; y < area.bottom(); ++y) {
      for (int x = area.x; x < area.right(); ++x) {
        const TileIndex tile = tiles.at({x, y});
        if (tile != 0 || erase) set_cell(node, method, {x, y}, tile);
      }
    }
  }
}

void Painter::set_blocked(const Variant& nodes, Cell cell, bool blocked) {
  if (!walkable_) throw ConfigError("the map has no walkable mask to change");
  if (!map_->frame().bounds.contains(cell)) throw_outside(cell, map_->frame().bounds);

  // Only tiles that change are set, so the game's own edits nearby stay.
  const Rect near = Rect{cell.x, cell.y, 1, 1}.grown(1).clipped(map_->frame().bounds);
  std::vector<TileIndex> before;
  for (const Painted& layer : layers_) {
    for_each_tile(lookup(layer), near, [&](Cell, TileIndex tile) { before.push_back(tile); });
  }
  walkable_->set(cell, !blocked);
  for (Painted& layer : std::span(layers_).subspan(layers_.empty() ? 0 : 1)) {
    const TileArt* art = art_->tileset->art_or_fallback(layer.tiles->tile_at(cell).name);
    if (!blocked && art && art->solid && !art->ground()) layer.tiles->clear(cell);
  }
  auto old = before.begin();
  for (std::size_t index = 0; index < layers_.size(); ++index) {
    for_each_tile(lookup(layers_[index]), near, [&](Cell at, TileIndex tile) {
      if (tile != *old++) set_cell(nodes[index], "set_cell", at, tile);
    });
  }
}

Variant Painter::navigation(Rect block) {
  const Rect area = block.clipped(map_->frame().bounds);
  std::vector<std::uint32_t> masks(std::size_t(block.area()));
  for (const Painted& layer : layers_) {
    for_each_tile(lookup(layer), area, [&](Cell cell, TileIndex tile) {
      if (walkable_ && !walkable_->test_near(cell)) return;
      masks[std::size_t((cell.y - block.y) * block.width + cell.x - block.x)] |=
          art_->navigation[tile];
    });
  }
  return squares_.polygons(block, art_->tile_size(), masks);
}

void Painter::set_cell(const Variant& node, const Name& method, Cell cell, TileIndex index) const {
  const AtlasTile tile = art_->tileset->tiles()[index];
  if (index == 0) {
    node.call(method, cell);
  } else {
    node.call(method, cell, tile.source, Cell{tile.x, tile.y}, tile.alternative);
  }
}

}  // namespace mapstage::godot
