#include "editor_work.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cell_roles.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/stage.hpp"

namespace mapstage {

void MapEditor::Work::require(Rect cells) {
  const Rect bounds = map.frame().bounds;
  if (!bounds.contains({cells.x, cells.y}) || cells.clipped(bounds) != cells) {
    throw ConfigError(fmt::format(
        "{} ({}, {}) is not within the map, whose cells run from ({}, {}) to ({}, {})",
        cells.area() > 1 ? fmt::format("a thing of {}×{} cells at", cells.width, cells.height)
                         : "the cell",
        cells.x, cells.y, bounds.x, bounds.y, bounds.right() - 1, bounds.bottom() - 1));
  }
  if (!map.frame().endless || !has_footprints(map.meanings())) return;
  for_each_cell(cells, [&](Cell cell) {
    for_each_visible(map, cell, [&](const Layer& layer, const Tile& tile) {
      if (layer.role == Role::thing && footprint_of(map.meanings(), tile.name) != Size{1, 1} &&
          !large_at(cell)) {
        throw ConfigError(fmt::format("the window holds only a part of the {} at ({}, {})",
                                      tile.name, cell.x, cell.y));
      }
    });
  });
}

MapEditor::Work::Touched& MapEditor::Work::touch(Cell cell) {
  const auto [entry, is_new] = touched_.try_emplace(place_key(cell));
  if (is_new) {
    original(cell);
    entry->second = {cell, is_blocked_by_tiles(map, cell)};
  }
  return entry->second;
}

void MapEditor::Work::set_tile(std::size_t slot, Cell cell, TileId id) {
  Tiles& layer = *tiles(slot);
  if (layer.get(cell) == id) return;
  Touched& touched = touch(cell);
  // A tile that was set with no word on whether it blocks may be why the cell is unwalkable.
  const Tile& old = layer.tile_at(cell);
  if (!old.name.empty() && !old.blocks &&
      (map.layers()[slot].role == Role::thing || !map.meanings().find(old.name)))
    touched.reconsidered = true;
  layer.set(cell, id);
  changed_.tile_slots.insert(slot);
}

void MapEditor::Work::erase(std::size_t slot, Cell cell, With with) {
  if (tiles(slot)->get(cell) == no_tile) return;
  const bool has_points =
      with == With::points && is_thing(map, map.layers()[slot], tiles(slot)->tile_at(cell));
  const LargeThing* large = large_at(cell);
  const bool is_large = large && large->slot == slot;
  for_each_cell(is_large ? large->rect : Rect{cell.x, cell.y, 1, 1}, [&](Cell each) {
    const bool is_generated = tiles(slot)->get(each) == original(each).tiles[slot];
    set_tile(slot, each, no_tile);
    if (is_large) large_->erase(place_key(each));
    if (!has_points || !is_generated) return;
    for (IndexedPoint& point : points_at(each)) {
      if (!goes_with_tile(map.layers()[point.slot]) || point.fate == Fate::removed) continue;
      remove(point, each);
      reconsider(each);
    }
  });
}

void MapEditor::Work::remove(IndexedPoint& point, Cell cell, Fate fate) {
  touch(cell);
  set_fate(point, cell, fate, changed_);
}

const LargeThing* MapEditor::Work::large_at(Cell cell) {
  if (!large_) {
    large_.emplace();
    if (has_footprints(map.meanings())) {
      const Rect bounds = map.frame().bounds;
      for (const LargeThing& thing : Footprints(map, mask_of(bounds, bounds)).whole)
        add_large(thing);
    }
  }
  const auto found = large_->find(place_key(cell));
  return found == large_->end() ? nullptr : &found->second;
}

void MapEditor::Work::add_large(const LargeThing& thing) {
  if (large_) for_each_cell(thing.rect, [&](Cell cell) { (*large_)[place_key(cell)] = thing; });
}

TileId MapEditor::Work::open_ground(std::size_t slot) {
  const auto [known, is_new] = open_grounds_.try_emplace(slot, no_tile);
  if (!is_new || map.layers()[slot].role == Role::thing) return known->second;
  const Tiles& layer = *tiles(slot);
  const std::vector<std::int64_t> counts = layer.tally(*walkable);
  for (std::size_t id = 1; id < counts.size(); ++id) {
    const Tile& tile = layer.legend()[id];
    // A window that is all rock has no walkable cell to go by.
    const bool is_better =
        counts[id] > counts[known->second] || (known->second == no_tile && counts[no_tile] == 0);
    if (is_better && !map.meanings().blocks(tile) && !map.meanings().is_door(tile))
      known->second = TileId(id);
  }
  return known->second;
}

void MapEditor::Work::learn_cost(const std::string& name) {
  if (!cost || costs_.contains(name)) return;
  const std::optional<Cell> sample = first_cell(visible_cells(
      map, [&](const Layer& /*layer*/, const Tile& tile) { return tile.name == name; }));
  costs_[name] = sample ? cost->get(*sample) : 1;
}

std::optional<int> MapEditor::Work::new_cost(Cell cell) {
  const auto stated = [&](const Tile& tile) {
    const Meaning* meaning = map.meanings().find(tile.name);
    return meaning ? meaning->cost : 0;
  };
  bool differs = false;
  const Original& was = original(cell);
  for (std::size_t slot = 0; slot < was.tiles.size(); ++slot) {
    const Tiles* layer = tiles(slot);
    if (!layer || layer->get(cell) == was.tiles[slot]) continue;
    differs = differs || map.layers()[slot].role == Role::ground ||
              stated(layer->tile_at(cell)) + stated(layer->legend()[was.tiles[slot]]) > 0;
  }
  if (!differs) return std::nullopt;
  int found = 1;
  for_each_visible(map, cell, [&](const Layer& layer, const Tile& tile) {
    if (stated(tile) > 0) {
      found = stated(tile);
    } else if (layer.role == Role::ground) {
      learn_cost(tile.name);
      found = costs_[tile.name];
    }
  });
  return found;
}

void MapEditor::Work::settle(const Touched& touched) {
  const Cell cell = touched.cell;
  const auto has_point = [&](auto test) {
    return std::ranges::any_of(points_at(cell), [&](const IndexedPoint& point) {
      return point.fate == Fate::stands && test(map.layers()[point.slot]);
    });
  };
  // Otherwise the cell stays as it is, which may be a designer's invisible wall or secret passage.
  const bool by_tiles = is_blocked_by_tiles(map, cell);
  if (walkable &&
      (touched.forced || touched.reconsidered || by_tiles != touched.was_blocked_by_tiles)) {
    walkable->set(cell, touched.forced.value_or(!by_tiles && !has_point([](const Layer& layer) {
      return layer.blocks;
    })));
  }
  if (cost) cost->set(cell, new_cost(cell).value_or(original(cell).cost));
  if (free) free->set(cell, original(cell).free);
  CellEdit edit = edit_of(cell);
  if (free && edit != CellEdit{}) {
    const bool is_free = map.frame().area().contains(cell) && (!walkable || walkable->test(cell)) &&
                         !is_taken(map, cell) && !has_point([](const Layer& layer) {
                           return layer.role == Role::thing || layer.role == Role::spawn ||
                                  layer.role == Role::landmark;
                         });
    free->set(cell, is_free);
    if (is_free != original(cell).free) edit.free = is_free;
  }
  edits.set(cell, std::move(edit));
}

Changed MapEditor::Work::finish() {
  for (const auto& [place, touched] : std::exchange(touched_, {})) {
    settle(touched);
    changed_.cells.push_back(touched.cell);
  }
  show_around(edits, changed_.area());
  return std::exchange(changed_, {});
}

}  // namespace mapstage
