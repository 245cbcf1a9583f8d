// What each change of a map does.
#include <fmt/format.h>

#include <algorithm>

#include "cell_roles.hpp"
#include "editor_work.hpp"
#include "mapstage/brush.hpp"
#include "mapstage/names.hpp"

namespace mapstage {
namespace {

using Fate = EditedMap::Fate;

/// A layer's own tiles of a meaning say whether it blocks, since their stage may have overruled it.
Tile tile_for(const MapContext& map, const Tiles& layer, std::string_view meaning, int variant) {
  const Tile* own = find_named(layer.legend(), meaning);
  Tile tile = own ? *own : symbol_for(map.meanings(), std::string(meaning)).tile;
  if (!own && !tile.name.empty()) tile.blocks = map.meanings().blocks(tile);
  tile.variant = tile.name.empty() ? 0 : variant;
  return tile;
}

Rect alone(Cell cell) { return {cell.x, cell.y, 1, 1}; }

}  // namespace

MapEditor::MapEditor(MapContext& map, Edits& edits) : work_(std::make_unique<Work>(map, edits)) {
  if (edits.empty()) return;
  work_->check(edits);
  work_->show(edits, work_->outer_bounds());
  work_->sweep_points();
}

MapEditor::~MapEditor() = default;

Changed MapEditor::put(std::string_view layer, Cell cell, std::string_view meaning, int variant) {
  Work& work = *work_;
  const MapContext& map = work.map;
  const std::size_t slot = work.slot_of(layer, Kind::tiles);
  const Layer& target = map.layers()[slot];
  if (variant < 0 || variant >= max_variants)
    throw ConfigError(fmt::format("the variant {} is not from 0 to {}", variant, max_variants - 1));
  const Tile tile = tile_for(map, *work.tiles(slot), meaning, variant);
  const Size size = footprint_of(map.meanings(), tile.name);
  const Rect cells{cell.x, cell.y, size.width, size.height};
  const bool is_large = cells.area() > 1;
  if (is_large && target.role != Role::thing)
    throw ConfigError(tile.name + " covers several cells, so it needs a layer of things");
  work.require(cells);

  const TileId id = work.tiles(slot)->id(tile.name, tile.variant, tile.blocks);
  const LargeThing* large = work.large_at(cell);
  if (work.tiles(slot)->get(cell) == id && (!is_large || (large && large->rect == cells)))
    return {};
  if (target.role == Role::ground) work.learn_cost(tile.name);
  const bool blocks = map.meanings().blocks(tile);
  for_each_cell(cells, [&](Cell each) {
    bool is_above = false;
    for_each_bottom_up(map.layers(), [&](const Layer& other) {
      const bool hides = is_above && other.role == Role::ground && blocks;
      const bool is_in_way = other.role == Role::thing && (blocks || is_large);
      if (other.kind() == Kind::tiles && (&other == &target || hides || is_in_way))
        work.erase(std::size_t(&other - map.layers().data()), each, Work::With::points);
      is_above = is_above || &other == &target;
    });
    if (!blocks) return;
    work.reconsider(each);
    // Other points may be where something began that has walked off since.
    for (EditedMap::IndexedPoint& point : work.points_at(each)) {
      if (map.layers()[point.slot].blocks) work.remove(point, each);
    }
  });
  for_each_cell(cells, [&](Cell each) { work.set_tile(slot, each, id); });
  if (is_large) work.add_large({slot, cells});
  return work.finish();
}

Changed MapEditor::block(Cell cell) {
  if (!work_->walkable) throw ConfigError("the map has no walkable mask to change");
  work_->require(alone(cell));
  work_->force_walkable(cell, false);
  return work_->finish();
}

Changed MapEditor::open(Cell cell,
                        const std::function<bool(const Layer&, const Tile&)>& also_goes) {
  Work& work = *work_;
  const MapContext& map = work.map;
  if (!work.walkable) throw ConfigError("the map has no walkable mask to change");
  work.require(alone(cell));
  const std::vector<const Layer*> layers = map.layers_bottom_up();
  // From the top, so that ground stays if it is hidden or lies under a bridge.
  for (std::size_t index = layers.size(); index-- > 0;) {
    const Layer& layer = *layers[index];
    const auto slot = std::size_t(&layer - map.layers().data());
    const Tiles* tiles = work.tiles(slot);
    if (!tiles || tiles->get(cell) == no_tile) continue;
    const Tile& tile = tiles->tile_at(cell);
    if (!(map.meanings().blocks(tile) && is_blocked_by_tiles(map, cell)) &&
        !(also_goes && also_goes(layer, tile)))
      continue;
    const TileId ground = layer.role == Role::way ? no_tile : work.open_ground(slot);
    work.learn_cost(tiles->legend()[ground].name);
    const LargeThing* large = work.large_at(cell);
    // The point of a large tower stays, but no longer blocks its corner.
    if (large && large->slot == slot)
      for_each_cell(large->rect, [&](Cell each) { work.force_walkable(each, true); });
    work.erase(slot, cell, Work::With::nothing);
    work.set_tile(slot, cell, ground);
  }
  work.force_walkable(cell, true);
  return work.finish();
}

std::optional<PointKey> MapEditor::find_point(std::string_view layer, Cell cell, const Value& id) {
  const std::size_t slot = work_->slot_of(layer, Kind::points);
  for (const EditedMap::IndexedPoint& each : work_->points_at(cell)) {
    if (each.slot != slot || each.fate == Fate::removed) continue;
    const Entry* own = find_named(work_->point(each).properties, "id");
    if (id.is_null() || (own && own->value.text() == id.text()))
      return PointKey{std::string(layer), cell, each.nth};
  }
  return std::nullopt;
}

Changed MapEditor::remove_point(const PointKey& point) {
  Work& work = *work_;
  EditedMap::IndexedPoint* found = work.find(point);
  if (!found || found->fate == Fate::removed) return {};
  work.require(alone(point.cell));
  work.remove(*found, point.cell);
  const std::span<const Layer> layers = work.map.layers();
  const auto is_other_thing = [&](const EditedMap::IndexedPoint& other) {
    return other.fate == Fate::stands && goes_with_tile(layers[other.slot]);
  };
  const bool is_last_thing = goes_with_tile(layers[found->slot]) &&
                             std::ranges::none_of(work.points_at(point.cell), is_other_thing);
  for (std::size_t slot = 0; is_last_thing && slot < layers.size(); ++slot) {
    if (work.tiles(slot) &&
        is_thing(work.map, layers[slot], work.tiles(slot)->tile_at(point.cell)) &&
        work.tiles(slot)->get(point.cell) == work.original(point.cell).tiles[slot])
      work.erase(slot, point.cell, Work::With::points);
  }
  if (is_last_thing || layers[found->slot].blocks) work.reconsider(point.cell);
  return work.finish();
}

Changed MapEditor::mark_destroyed(const PointKey& point) {
  EditedMap::IndexedPoint* found = work_->find(point);
  if (!found || found->fate != Fate::stands) return {};
  work_->require(alone(point.cell));
  work_->remove(*found, point.cell, Fate::destroyed);
  return work_->finish();
}

void MapEditor::sweep_points() { work_->sweep_points(); }

Rect MapEditor::footprint(Cell cell) {
  const LargeThing* large = work_->large_at(cell);
  return large ? large->rect : alone(cell);
}

Changed MapEditor::show(Rect area) {
  if (work_->map.frame().endless) work_->check(work_->edits.part(area));
  work_->forget_large();
  return work_->show(work_->edits, area);
}

Changed MapEditor::replace(Edits edits) {
  work_->check(edits);
  work_->edits = std::move(edits);
  work_->forget_large();
  return work_->show(work_->edits, work_->outer_bounds());
}

}  // namespace mapstage
