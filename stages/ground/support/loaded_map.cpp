#include "ground/support/loaded_map.hpp"

#include <algorithm>
#include <utility>

#include "mapstage/names.hpp"
#include "mapstage/pieces.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"

namespace mapstage::stages {
namespace {

/// The cells on which a way must stay: where the ground on the far side of a gap depends on it, and
/// along the routes that stay.
Mask needed_way(const MapContext& map, const std::set<std::string>& remade) {
  Mask cells = visible_cells(
      map, [&](const Layer& /*layer*/, const Tile& tile) { return map.meanings().blocks(tile); });
  for (const Layer& layer : map.layers()) {
    if (layer.kind() == Kind::paths && layer.role == Role::way && !remade.contains(layer.name))
      mark(cells, layer);
  }
  return cells;
}

}  // namespace

void lay_ground(MapContext& map, Mask cells, const std::string& meaning) {
  if (same_name(meaning, "none")) return;
  const bool is_new = !map.find_layer("grass");
  Tiles& grass = layer_in<Tiles>(map, "grass");
  // A designer's layer of this name may lie over others, which the ground must not hide.
  if (!is_new && map.find_layer(drawn_layer)) cells -= tiled_cells(map);
  if (!is_empty(cells -= grass.used())) grass.paint(cells, grass.id(meaning, 0, false));
  if (is_new) std::rotate(map.layers().begin(), map.layers().end() - 1, map.layers().end());
}

Mask decorations(const MapContext& map) {
  Mask cells = visible_cells(map, [&](const Layer& layer, const Tile& tile) {
    return layer.role == Role::thing || map.meanings().role_of(tile) == Role::thing;
  });
  return cells &= *map.mask(Role::walkable);
}

void find_drawn_things(MapContext& map) {
  std::vector<Layer*> found;
  Mask open = *map.mask(Role::walkable);
  for (Layer& layer : map.layers()) {
    const auto* tiles = std::get_if<Tiles>(&layer.data);
    if (!tiles || layer.role != Role::other || layer.name == "grass") continue;
    if (std::int64_t(tiles->used().count()) * 4 > map.frame().area().area()) continue;
    found.push_back(&layer);
    open -= tiles->used();
  }
  mark(open, map, Role::spawn);
  const auto& enemies = map.get<Points>("enemy_start");
  const auto& players = map.get<Points>("player_start");
  if (!enemies.empty() && !players.empty()) {
    Mask reached(open.bounds());
    reached.flood(open, enemies.front().cell);
    if (!reached.test(players.front().cell)) return;
  }
  for (Layer* layer : found) layer->role = Role::thing;
}

void forget(MapContext& map, std::set<std::string> remade) {
  if (remade.empty()) return;
  const auto is_remade = [&](const std::string& name) { return remade.contains(name); };
  for (std::size_t known = 0; std::exchange(known, remade.size()) < remade.size();) {
    for (const Layer& layer : map.layers()) {
      if (std::ranges::any_of(layer.sources, is_remade)) remade.insert(layer.name);
    }
  }
  const Mask needed = needed_way(map, remade);
  Mask outside(needed.bounds());
  for (Layer& layer : map.layers()) {
    if (!is_remade(layer.name)) continue;
    auto* tiles = std::get_if<Tiles>(&layer.data);
    if (tiles && layer.role == Role::way) {
      tiles->paint(Mask(tiles->used()) -= needed, no_tile);
      continue;
    }
    if (tiles) outside |= tiles->used();
    if (layer.kind() == Kind::points) {
      Mask opened(needed.bounds());
      mark(opened, layer);
      *map.mask(Role::walkable) |= (opened &= playing_area(map.frame())) -= needed;
    }
    layer.data = std::move(MapContext(map.frame()).add(layer.spec()).data);
  }
  // Tiles that are made anew are a border, which stands on ground of its own.
  for (Layer& layer : map.layers()) {
    auto* tiles = std::get_if<Tiles>(&layer.data);
    if (tiles && layer.role == Role::ground) tiles->paint(outside, no_tile);
  }
}

void widen(MapContext& map, const Frame& frame) {
  const auto crop = [&](Mask& mask) { mask = cropped(mask, frame.bounds); };
  const auto copy = [&](Field& field) {
    const Field old = std::exchange(field, Field(frame.bounds));
    for (int y = old.bounds().y; y < old.bounds().bottom(); ++y)
      std::ranges::copy(old.row(y), &field.row(y)[std::size_t(old.bounds().x - frame.bounds.x)]);
  };
  for (Layer& layer : map.layers()) {
    std::visit(Overloaded{[&](Tiles& tiles) { tiles.rearrange(crop); }, crop, copy, [](auto&) {}},
               layer.data);
  }
}

std::optional<Cell> default_spawn(const Mask& open, Size size, bool left,
                                  std::optional<Cell> other) {
  const Pieces pieces(open);
  if (pieces.count() == 0) return std::nullopt;
  std::uint32_t piece = pieces.largest();
  for (const Pieces::Run& run : pieces.runs) {
    if (other && run.rect().contains(*other)) piece = run.piece;
  }
  const Cell wanted{left ? 0 : size.width - 1, size.height / 2};
  std::optional<Cell> best;
  for (const Pieces::Run& run : pieces.runs) {
    const int last = run.length - 1;
    // The second cell is there for when the other spawn has the first.
    for (const int step : {0, std::min(1, last)}) {
      const Cell cell = run.first + Cell{left ? step : last - step, 0};
      if (run.piece != piece || cell == other) continue;
      if (!best || squared_distance(cell, wanted) < squared_distance(*best, wanted)) best = cell;
    }
  }
  return best;
}

}  // namespace mapstage::stages
