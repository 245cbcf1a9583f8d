#include "retiler.hpp"

#include <algorithm>

#include "mapstage/copy_cells.hpp"
#include "mapstage/footprints.hpp"
#include "mapstage/reach.hpp"

namespace mapstage::godot {
namespace {

/// How far to the left and up art with `one_look` seeks the corner of its rectangle.
constexpr int one_look_reach = 32;

/// Makes `to` what decides the tiles of `from` within some bounds.
void copy_part(const MapContext& from, Rect bounds, MapContext& to) {
  Frame frame = from.frame();
  frame.bounds = bounds;
  to.restart(frame, {}, from.shared_meanings());
  for (const Layer& layer : from.layers()) {
    const auto* tiles = std::get_if<Tiles>(&layer.data);
    const auto* mask = layer.role == Role::walkable ? std::get_if<Mask>(&layer.data) : nullptr;
    if (!tiles && !mask) continue;
    LayerData& data = to.add({layer.name, layer.kind(), layer.role}).data;
    if (mask) copy_cells(*mask, {}, std::get<Mask>(data));
    if (!tiles) continue;
    auto& copy = std::get<Tiles>(data);
    for (const Tile& tile : std::span(tiles->legend()).subspan(1)) copy.add(tile);
    std::size_t index = 0;
    copy.rearrange([&](Mask& cells) {
      copy_cells(index == 0 ? tiles->used() : tiles->planes()[index - 1], {}, cells);
      ++index;
    });
  }
}

std::size_t legend_size_of(const MapContext& map) {
  std::size_t size = 0;
  for (const Layer& layer : map.layers()) {
    if (const auto* tiles = std::get_if<Tiles>(&layer.data)) size += tiles->legend().size();
  }
  return size;
}

}  // namespace

Retiler::Retiler(Painter& painter, MapContext& map, MapEditor& editor)
    : painter_(painter), map_(map), editor_(editor), largest_(map.meanings().largest_side()) {
  painter_.freeze();
  measure();
}

void Retiler::measure() {
  legend_size_ = legend_size_of(map_);
  one_looks_.clear();
  std::vector<std::size_t> so_far;
  for (const Layer* layer : map_.layers_bottom_up()) {
    const auto* tiles = std::get_if<Tiles>(&layer->data);
    if (!tiles) continue;
    so_far.push_back(std::size_t(layer - map_.layers().data()));
    const Tileset& tileset = painter_.tileset_of(layer->name);
    for (std::size_t id = 1; id < tiles->legend().size(); ++id) {
      const TileArt* art = tileset.art_or_fallback(tiles->legend()[id].name, layer->name);
      if (art && art->one_look) one_looks_.emplace_back(tiles, TileId(id));
      if (art && (art->terrain != 0 || art->dual_grid || art->autotile == Autotile::corners))
        under_terrains_ = so_far;
    }
  }
}

Rect Retiler::along_looks(Rect area, int way) const {
  const auto shares_a_look = [&](Rect cells) {
    bool found = false;
    for (const auto& each : one_looks_)
      for_each_cell(cells,
                    [&](Cell cell) { found = found || each.first->get(cell) == each.second; });
    return found;
  };
  const Rect most = area.grown(one_look_reach);
  for (Rect before; std::exchange(before, area) != area;) {
    const Rect column{way > 0 ? area.right() : area.x - 1, area.y, 1, area.height};
    if (shares_a_look(column)) area = area.joined(column).clipped(most);
    const Rect row{area.x, way > 0 ? area.bottom() : area.y - 1, area.width, 1};
    if (shares_a_look(row)) area = area.joined(row).clipped(most);
  }
  return area;
}

std::vector<Plane> Retiler::planes_round(Rect area) {
  const MapContext& from = map_.surroundings() ? *map_.surroundings() : map_;
  const int reach = under_terrains_.empty() ? 1 : TileLookup::reach;
  Rect bounds = along_looks(area, -1).grown(reach + largest_ - 1);
  bounds = bounds.clipped(from.frame().bounds);
  copy_part(from, bounds, patch_);
  // What is left of a large thing that the edge cuts would be taken for a part of the next one.
  for (Layer& layer : patch_.layers()) {
    auto* tiles =
        largest_ > 1 && layer.role == Role::thing ? std::get_if<Tiles>(&layer.data) : nullptr;
    if (!tiles) continue;
    const auto trim = [&](Cell cell) {
      const Rect thing = tiles->used().test_near(cell) ? editor_.footprint(cell) : Rect{};
      if (!thing.empty() && thing.clipped(bounds) != thing) tiles->fill(thing, no_tile);
    };
    for (const int y : {bounds.y, bounds.bottom() - 1})
      for_each_cell({bounds.x, y, bounds.width, 1}, trim);
    for (const int x : {bounds.x, bounds.right() - 1})
      for_each_cell({x, bounds.y, 1, bounds.height}, trim);
  }
  return planes_to_show(*painter_.arts_, patch_);
}

void Retiler::set_differences(const Variant& nodes, Rect area) {
  const std::vector<Plane> now = planes_round(area);
  for (std::size_t index = 0; index < now.size(); ++index) {
    Plane& plane = painter_.planes_.at(index);
    now[index].for_each(area.clipped(plane.lookup.bounds()), [&](Cell cell, TileIndex tile) {
      if (std::exchange(plane.frozen[plane.index_of(cell)], tile) != tile)
        painter_.set_cell(nodes[index], set_cell_, plane, cell, tile);
    });
  }
}

bool Retiler::renew_planes() {
  std::vector<Plane> planes = planes_to_show(*painter_.arts_, map_);
  measure();
  const bool is_alike =
      std::ranges::equal(planes, painter_.planes_, {}, &Plane::name, &Plane::name);
  for (std::size_t index = 0; index < planes.size(); ++index)
    is_alike ? planes[index].frozen.swap(painter_.planes_[index].frozen) : planes[index].freeze();
  painter_.planes_ = std::move(planes);
  return is_alike;
}

Retiler::Outcome Retiler::retile(const Variant& nodes, std::span<const Rect> areas,
                                 const Changed& changed) {
  const bool has_grown = legend_size_ != legend_size_of(map_);
  if (has_grown && !renew_planes()) return Outcome::refill;
  const bool moves_terrains =
      std::ranges::find_first_of(changed.tile_slots, under_terrains_) != changed.tile_slots.end();
  for (const Rect area : areas) {
    set_differences(
        nodes, area.grown(moves_terrains ? TileLookup::reach : 1).joined(along_looks(area, 1)));
  }
  return has_grown ? Outcome::set_up : Outcome::done;
}

}  // namespace mapstage::godot
