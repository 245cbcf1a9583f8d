#include "ground/support/loaded_map.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mapstage/pieces.hpp"
#include "mapstage/shapes.hpp"

namespace mapstage::stages {
namespace {

bool is_thing(const std::string& meaning) {
  return is_usual_thing_layer(symbol_for(meaning).layer);
}

/// The cells whose tile, on any layer, passes `test`.
template <class Test>
Mask cells_where(const MapContext& map, Test test) {
  const Rect bounds = map.frame().bounds;
  Mask cells(bounds);
  Tiles found(bounds);
  const TileId marked = found.id("marked");
  std::vector<TileId> ids(std::size_t(bounds.width));
  for (const Layer& layer : map.layers()) {
    const auto* tiles = std::get_if<Tiles>(&layer.data);
    if (!tiles) continue;
    std::vector<TileId> passes{no_tile};
    for (const Tile& tile : std::span(tiles->legend()).subspan(1))
      passes.push_back(test(layer.name, tile.name) ? marked : no_tile);
    if (std::count(passes.begin(), passes.end(), marked) == 0) continue;
    for (int y = bounds.y; y < bounds.bottom(); ++y) {
      tiles->read_row(y, ids);
      for (TileId& id : ids) id = passes[id];
      found.write_row(y, ids);
    }
    cells |= found.used();
  }
  cells &= playing_area(map.frame());
  return cells;
}

template <class T>
T* changeable(MapContext& map, std::string_view name) {
  for (Layer& layer : map.layers()) {
    if (layer.name == name) return std::get_if<T>(&layer.data);
  }
  return nullptr;
}

void copy_layer(const Tiles& from, Tiles& to) {
  const Rect bounds = to.bounds();
  to = from;
  to.rearrange([&](Mask& mask) { mask = cropped(mask, bounds); });
}

void copy_layer(const Mask& from, Mask& to) { to = cropped(from, to.bounds()); }

void copy_layer(const Field& from, Field& to) {
  const Rect bounds = from.bounds();
  for (int y = bounds.y; y < bounds.bottom(); ++y)
    std::copy(from.row(y).begin(), from.row(y).end(),
              &to.row(y)[std::size_t(bounds.x - to.bounds().x)]);
}

template <class Items>
void copy_layer(const Items& from, Items& to) {
  to = from;
}

}  // namespace

Layer& layer_in(MapContext& map, const LayerSpec& spec) {
  for (Layer& layer : map.layers()) {
    if (layer.name != spec.name) continue;
    if (layer.kind() == spec.kind) return layer;
    throw ConfigError(fmt::format("the layer {} holds {}, but must hold {}: give it another name",
                                  spec.name, kind_name(layer.kind()), kind_name(spec.kind)));
  }
  return map.add(spec);
}

void lay_ground(MapContext& map, const std::string& meaning) {
  const bool is_new = !map.find_layer("grass");
  Tiles& grass = layer_in<Tiles>(map, "grass");
  Mask bare = playing_area(map.frame());
  bare -= grass.used();
  if (!is_empty(bare)) grass.paint(bare, grass.id(meaning));
  if (is_new) std::rotate(map.layers().begin(), map.layers().end() - 1, map.layers().end());
}

Mask blocking_tiles(const MapFile& file) {
  return cells_where(file.map, [&](const std::string& /*layer*/, const std::string& meaning) {
    return symbol_for(meaning).blocks ||
           std::binary_search(file.blocking.begin(), file.blocking.end(), meaning);
  });
}

Mask decorations(const MapContext& map) {
  Mask cells = cells_where(map, [](const std::string& layer, const std::string& meaning) {
    return is_usual_thing_layer(layer) || is_thing(meaning);
  });
  cells &= map.get<Mask>("walkable");
  return cells;
}

bool has_only_things(const Tiles& tiles) {
  const auto meanings = std::span(tiles.legend()).subspan(1);
  return !meanings.empty() && std::all_of(meanings.begin(), meanings.end(),
                                          [](const Tile& tile) { return is_thing(tile.name); });
}

Mask drawn_things(const MapContext& map) {
  Mask things(map.frame().bounds);
  if (!map.find_layer(drawn_layer)) return things;
  for (const Layer& layer : map.layers()) {
    const auto* tiles = std::get_if<Tiles>(&layer.data);
    if (!tiles || layer.name == "road" || layer.name == "grass") continue;
    if (std::int64_t(tiles->used().count()) * 4 <= map.frame().area().area())
      things |= tiles->used();
  }
  const auto& enemy = map.get<Points>("enemy_start");
  const auto& player = map.get<Points>("player_start");
  if (enemy.empty() || player.empty()) return things;
  Mask open = map.get<Mask>("walkable");
  open -= things;
  open.set(enemy.front().cell);
  open.set(player.front().cell);
  Mask reached(open.bounds());
  reached.flood(open, enemy.front().cell);
  return reached.test(player.front().cell) ? things : Mask(open.bounds());
}

void forget(MapFile& file, const std::set<std::string>& remade) {
  if (remade.empty()) return;
  MapContext& map = file.map;
  const Mask blocked = blocking_tiles(file);
  Mask& walkable = layer_in<Mask>(map, "walkable");
  if (Tiles* road = changeable<Tiles>(map, "road"); road && remade.contains("route")) {
    // Road over a gap stays, since the ground on its far side depends on it.
    Mask old = road->cells_of("road");
    old -= blocked;
    road->paint(old, no_tile);
  }
  if (Tiles* grass = changeable<Tiles>(map, "grass"); grass && remade.contains("border"))
    grass->paint(map.get<Tiles>("border").used(), no_tile);

  for (Layer& layer : map.layers()) {
    if (!remade.contains(layer.name)) continue;
    if (const auto* points = std::get_if<Points>(&layer.data)) {
      for (const Point& point : *points) {
        if (map.frame().area().contains(point.cell) && !blocked.test(point.cell))
          walkable.set(point.cell);
      }
    }
    layer.data = std::move(MapContext(map.frame()).add({layer.name, layer.kind()}).data);
  }
}

MapContext widened(const MapContext& map, const Frame& frame) {
  MapContext wide(frame);
  for (const Layer& layer : map.layers()) {
    std::visit([&]<class T>(const T& data) { copy_layer(data, wide.add<T>(layer.name)); },
               layer.data);
  }
  return wide;
}

std::optional<Cell> default_spawn(const Mask& open, Size size, bool left,
                                  std::optional<Cell> other) {
  const Pieces pieces(open);
  if (pieces.count() == 0) return std::nullopt;
  std::uint32_t piece = pieces.largest();
  for (const Pieces::Run& stretch : pieces.runs) {
    if (other && stretch.rect().contains(*other)) piece = stretch.piece;
  }
  const Cell wanted{left ? 0 : size.width - 1, size.height / 2};
  std::optional<Cell> best;
  for (const Pieces::Run& stretch : pieces.runs) {
    const int last = stretch.length - 1;
    // The second cell is there for when the other spawn has the first.
    for (const int step : {0, std::min(1, last)}) {
      const Cell cell = stretch.first + Cell{left ? step : last - step, 0};
      if (stretch.piece != piece || cell == other) continue;
      if (!best || squared_distance(cell, wanted) < squared_distance(*best, wanted)) best = cell;
    }
  }
  return best;
}

}  // namespace mapstage::stages
