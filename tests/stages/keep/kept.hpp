// Kept cells for tests: drawn at random or locked, and checked cell by cell.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "support/maps.hpp"

namespace mapstage::test {

struct Kept {
  Rect cells;
  /// A meaning, or none.
  std::string tile;
  /// If it is locked: its layer, look and blocking. A layer of points has no tile.
  std::string layer{};
  int variant = -1;
  bool blocks = false;
};

inline std::string yaml_of(const std::vector<Kept>& list) {
  std::vector<std::string> items;
  for (const auto& [rect, tile, layer, variant, blocks] : list) {
    const std::string what = layer.empty() ? "tile: " + tile
                             : tile.empty()
                                 ? "point: " + layer
                                 : fmt::format("tile: {}, layer: {}, variant: {}, blocks: {}", tile,
                                               layer, variant, blocks);
    items.push_back(
        fmt::format("{{{}, cells: '{},{},{},{}'}}", what, rect.x, rect.y, rect.width, rect.height));
  }
  return fmt::format("[{}]", fmt::join(items, ", "));
}

/// Lakes, walls, sand, roads, things and clearings, which do not overlap.
inline std::vector<Kept> random_painting(Random& random, Size size, const Meanings& meanings) {
  const std::vector<std::string> tiles{
      "water", "wall", "sand", "road",
      "stone", "tree", "none", meanings.find("barn") ? "barn" : "chest"};
  std::vector<Kept> list;
  for (int left = random.between(1, 5); left > 0; --left) {
    const std::string& tile = tiles[random.below(tiles.size())];
    const int most = std::max(1, std::min(size.width, size.height) / 4);
    Size shape{random.between(1, most), random.between(1, most)};
    if (tile == "road" || tile == "wall") (random.chance(0.5) ? shape.width : shape.height) = 1;
    if (const Meaning* meaning = meanings.find(tile); meaning && meaning->role == Role::thing)
      shape = meaning->size;
    if (shape.width > size.width || shape.height > size.height) continue;
    const Rect rect{random.between(0, size.width - shape.width),
                    random.between(0, size.height - shape.height), shape.width, shape.height};
    const auto is_apart = [&](const Kept& other) { return other.cells.clipped(rect).empty(); };
    if (std::ranges::all_of(list, is_apart)) list.push_back({rect, tile});
  }
  return list;
}

/// All that a map has in a rectangle.
inline std::vector<Kept> locked(const MapContext& map, Rect rect) {
  std::vector<Kept> list{{rect, "none"}};
  for (const Layer& layer : map.layers()) {
    const auto* tiles = std::get_if<Tiles>(&layer.data);
    for (int i = 0; tiles && i < rect.area(); ++i) {
      const Cell cell{rect.x + i % rect.width, rect.y + i / rect.width};
      const Tile& tile = tiles->tile_at(cell);
      if (tile.name.empty()) continue;
      const Kept kept{
          {cell.x, cell.y, 1, 1}, tile.name, layer.name, tile.variant, map.meanings().blocks(tile)};
      Kept& last = list.back();
      const bool goes_on = Cell{last.cells.right(), last.cells.y} == cell &&
                           std::tie(last.tile, last.layer, last.variant, last.blocks) ==
                               std::tie(kept.tile, kept.layer, kept.variant, kept.blocks);
      goes_on ? void(++last.cells.width) : list.push_back(kept);
    }
    const auto* points = layer.role == Role::thing ? std::get_if<Points>(&layer.data) : nullptr;
    for (const Point& point : points ? *points : Points()) {
      if (rect.contains(point.cell))
        list.push_back({Rect::spanning(point.cell, point.cell), "", layer.name});
    }
  }
  return list;
}

/// The top ground of a cell, and then its ways, things and points.
inline std::vector<std::string> shown_at(const MapContext& map, Cell cell) {
  std::vector<std::string> shown{""};
  for (const Layer* layer : map.layers_bottom_up()) {
    const auto* tiles = std::get_if<Tiles>(&layer->data);
    const bool is_raised = layer->role == Role::way || layer->role == Role::thing;
    if (tiles && tiles->get(cell) != no_tile)
      (is_raised ? shown.emplace_back() : shown.front()) = tiles->tile_at(cell).name;
    const auto* points = is_raised ? std::get_if<Points>(&layer->data) : nullptr;
    if (points && std::ranges::count(*points, cell, &Point::cell) > 0) shown.push_back(layer->name);
  }
  return shown;
}

/// The first painted cell that shows something else; empty if there is none.
inline std::string lost_paint(const MapContext& map, const std::vector<Kept>& list) {
  const Mask* walkable = map.mask(Role::walkable);
  for (const Kept& kept : list) {
    const Meaning* meaning = map.meanings().find(kept.tile);
    for (int i = 0; i < kept.cells.area(); ++i) {
      const Cell cell{kept.cells.x + i % kept.cells.width, kept.cells.y + i / kept.cells.width};
      const std::vector<std::string> shown = shown_at(map, cell);
      const bool is_open_ground = meaning && meaning->role == Role::ground && !meaning->blocks;
      bool is_right = shown.size() == 1;
      if (meaning && meaning->role == Role::ground)
        is_right = shown[0] == kept.tile && (is_right || is_open_ground);
      if (meaning && meaning->role != Role::ground)
        is_right = shown.size() == 2 && shown[1] == kept.tile;
      if (walkable && meaning && !(is_open_ground && shown.size() > 1))
        is_right = is_right && walkable->test(cell) != meaning->blocks;
      if (!is_right)
        return fmt::format("{} at {},{} shows {}", kept.tile, cell.x, cell.y,
                           fmt::join(shown, "+"));
    }
  }
  return "";
}

}  // namespace mapstage::test
