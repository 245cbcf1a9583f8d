#include "edited_map.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mapstage/names.hpp"
#include "mapstage/stage.hpp"

namespace mapstage {

EditedMap::EditedMap(MapContext& edited, bool partial)
    : map(edited),
      walkable(map.mask(Role::walkable)),
      free(map.mask(Role::free)),
      cost(const_cast<Field*>(map.find<Field>("cost"))),
      partial_(partial),
      unswept_(map.layers().size()) {}

std::size_t EditedMap::slot_of(std::string_view layer, Kind kind) const {
  const Layer* found = map.find_layer(layer);
  if (found && found->kind() == kind) return std::size_t(found - map.layers().data());
  std::vector<std::string> known;
  for (const Layer& each : map.layers()) {
    if (each.kind() == kind) known.push_back(each.name);
  }
  throw ConfigError(fmt::format("the map has no layer of {} called {}: {}", kind_name(kind), layer,
                                suggest(layer, known)));
}

const EditedMap::Original& EditedMap::original(Cell cell) {
  const auto [entry, is_new] = originals_.try_emplace({cell.y, cell.x});
  Original& was = entry->second;
  if (!is_new) return was;
  was = {std::vector<TileId>(map.layers().size()), walkable && walkable->test(cell),
         free && free->test(cell), cost ? cost->get(cell) : 0};
  for (std::size_t slot = 0; slot < was.tiles.size(); ++slot) {
    if (const Tiles* layer = tiles(slot)) was.tiles[slot] = layer->get(cell);
  }
  return was;
}

CellEdit EditedMap::edit_of(Cell cell) {
  const Original& was = original(cell);
  CellEdit edit;
  for (std::size_t slot = 0; slot < was.tiles.size(); ++slot) {
    const Tiles* layer = tiles(slot);
    if (layer && layer->get(cell) != was.tiles[slot])
      edit.tiles.emplace_back(map.layers()[slot].name, layer->tile_at(cell));
  }
  for (const IndexedPoint& each : points_at(cell)) {
    if (each.fate == Fate::stands) continue;
    (each.fate == Fate::removed ? edit.removed : edit.destroyed)
        .emplace_back(map.layers()[each.slot].name, each.nth);
  }
  if (walkable && walkable->test(cell) != was.walkable) edit.walkable = !was.walkable;
  if (free && free->test(cell) != was.free) edit.free = !was.free;
  if (cost && cost->get(cell) != was.cost) edit.cost = cost->get(cell);
  return edit;
}

std::span<EditedMap::IndexedPoint> EditedMap::points_at(Cell cell) {
  if (!points_) {
    std::vector<IndexedPoint>& all = points_.emplace();
    for (std::size_t slot = 0; slot < map.layers().size(); ++slot) {
      const auto* points = std::get_if<Points>(&map.layers()[slot].data);
      for (std::size_t index = 0; points && index < points->size(); ++index)
        all.push_back({place_key((*points)[index].cell), slot, index});
    }
    std::ranges::stable_sort(all, {}, &IndexedPoint::place);
    for (std::size_t i = 1; i < all.size(); ++i) {
      if (all[i].place == all[i - 1].place && all[i].slot == all[i - 1].slot)
        all[i].nth = all[i - 1].nth + 1;
    }
  }
  return {std::ranges::lower_bound(*points_, place_key(cell), {}, &IndexedPoint::place),
          std::ranges::upper_bound(*points_, place_key(cell), {}, &IndexedPoint::place)};
}

EditedMap::IndexedPoint* EditedMap::find(const PointKey& key) {
  const std::size_t slot = slot_of(key.layer, Kind::points);
  for (IndexedPoint& each : points_at(key.cell)) {
    if (each.slot == slot && each.nth == key.nth) return &each;
  }
  return nullptr;
}

const Point& EditedMap::point(const IndexedPoint& point) const {
  const auto kept = generated_.find(point.slot);
  return (kept != generated_.end() ? kept->second
                                   : std::get<Points>(map.layers()[point.slot].data))[point.index];
}

void EditedMap::set_fate(IndexedPoint& point, Cell cell, Fate fate, Changed& changed) {
  if (point.fate == fate) return;
  point.fate = fate;
  unswept_[point.slot] = true;
  (fate == Fate::stands ? changed.returned : changed.removed)
      .push_back({map.layers()[point.slot].name, cell, point.nth});
}

void EditedMap::sweep_points() {
  for (std::size_t slot = 0; slot < unswept_.size(); ++slot) {
    if (!unswept_[slot]) continue;
    unswept_[slot] = false;
    auto& points = std::get<Points>(map.layers()[slot].data);
    const Points& all = generated_.try_emplace(slot, points).first->second;
    std::vector<Fate> fates(all.size());
    for (const IndexedPoint& each : *points_) {
      if (each.slot == slot) fates[each.index] = each.fate;
    }
    points.clear();
    for (std::size_t index = 0; index < all.size(); ++index) {
      if (fates[index] != Fate::removed) points.push_back(all[index]);
      if (fates[index] == Fate::destroyed) points.back().properties.push_back({"destroyed", true});
    }
  }
}

Rect EditedMap::outer_bounds() const {
  return (map.surroundings() ? *map.surroundings() : map).frame().bounds;
}

void EditedMap::check(const Edits& edits) {
  const std::vector<Cell> cells = edits.cells_in(outer_bounds());
  if (!map.frame().endless && cells.size() < edits.size())
    throw ConfigError("some of the changes lie outside the map");
  for (const Cell cell : cells) {
    const CellEdit& edit = *edits.find(cell);
    for (const auto& [layer, tile] : edit.tiles) slot_of(layer, Kind::tiles);
    auto points = edit.removed;
    points.insert(points.end(), edit.destroyed.begin(), edit.destroyed.end());
    for (const auto& [layer, nth] : points) {
      if (find({layer, cell, nth}) || !map.frame().bounds.contains(cell)) continue;
      throw ConfigError(
          fmt::format("the changes remove a point of {} at ({}, {}), where it has none", layer,
                      cell.x, cell.y));
    }
  }
}

void EditedMap::show_cell(Cell cell, const CellEdit& edit, Changed& changed) {
  const Original& was = original(cell);
  for (std::size_t slot = 0; slot < was.tiles.size(); ++slot) {
    if (!tiles(slot)) continue;
    tiles(slot)->set(cell, was.tiles[slot]);
    changed.tile_slots.insert(slot);
  }
  for (const auto& [name, tile] : edit.tiles) {
    if (partial_ && !map.find_layer(name)) continue;
    Tiles& layer = *tiles(slot_of(name, Kind::tiles));
    layer.set(cell, layer.id(tile.name, tile.variant, tile.blocks));
  }
  if (walkable) walkable->set(cell, edit.walkable.value_or(was.walkable));
  if (free) free->set(cell, edit.free.value_or(was.free));
  if (cost) cost->set(cell, edit.cost.value_or(was.cost));
  changed.cells.push_back(cell);
  // All points stand until they are indexed.
  if (partial_ || (!points_ && edit.removed.empty() && edit.destroyed.empty())) return;
  for (IndexedPoint& each : points_at(cell)) {
    const std::pair key{map.layers()[each.slot].name, each.nth};
    const Fate fate = std::ranges::count(edit.removed, key) > 0     ? Fate::removed
                      : std::ranges::count(edit.destroyed, key) > 0 ? Fate::destroyed
                                                                    : Fate::stands;
    set_fate(each, cell, fate, changed);
  }
}

Changed EditedMap::show(const Edits& edits, Rect area) {
  Changed changed;
  const Rect inside = area.clipped(map.frame().bounds);
  for (int y = inside.y; y < inside.bottom() && !originals_.empty(); ++y) {
    auto each = originals_.lower_bound({y, inside.x});
    while (each != originals_.end() && each->first < std::pair(y, inside.right())) {
      const Cell cell{each->first.second, y};
      if (edits.find(cell)) {
        ++each;
        continue;
      }
      show_cell(cell, {}, changed);
      each = originals_.erase(each);
    }
  }
  for (const Cell cell : edits.cells_in(inside)) show_cell(cell, *edits.find(cell), changed);
  show_around(edits, area);
  return changed;
}

void EditedMap::show_around(const Edits& edits, Rect area) {
  if (!map.surroundings()) return;
  if (!around_) {
    if (edits.cells_in(area.clipped(outer_bounds())).empty()) return;
    const auto copy = std::make_shared<MapContext>(*map.surroundings());
    map.set_surroundings(copy);
    around_ = std::make_unique<EditedMap>(*copy, true);
  }
  around_->show(edits, area);
}

void apply_edits(const Edits& edits, MapContext& map) {
  if (edits.empty()) return;
  EditedMap edited(map);
  edited.check(edits);
  edited.show(edits, edited.outer_bounds());
  edited.sweep_points();
}

}  // namespace mapstage
