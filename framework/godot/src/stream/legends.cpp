#include "legends.hpp"

#include "mapstage/grid_file.hpp"

namespace mapstage::godot {
namespace {

Frame row_of(int cells, int cell_size) { return {{cells, 1}, cell_size, {0, 0, cells, 1}}; }

/// Returns how many tiles the legends of `to` gained.
std::size_t add_legends(const MapContext& from, MapContext& to) {
  std::size_t gained = 0;
  for (Layer& layer : to.layers()) {
    auto* tiles = std::get_if<Tiles>(&layer.data);
    if (!tiles) continue;
    const std::vector<Tile>& legend = from.get<Tiles>(layer.name).legend();
    if (legend == tiles->legend()) continue;
    const std::size_t before = tiles->legend().size();
    for (const Tile& tile : std::span(legend).subspan(1))
      tiles->id(tile.name, tile.variant, tile.blocks);
    gained += tiles->legend().size() - before;
  }
  return gained;
}

void add_empty_layers(const MapContext& from, int cells, MapContext& to) {
  to.restart(row_of(cells, from.frame().cell_size), from.seed(), from.shared_meanings());
  for (const Layer& layer : from.layers()) {
    Layer& added = to.add(layer.spec());
    // It says which layers of a Tiled map are hidden or tinted.
    if (layer.name == drawn_layer && layer.kind() == Kind::records) added.data = layer.data;
  }
}

}  // namespace

void Legends::learn(const MapContext& map) {
  if (known_.layers().empty()) add_empty_layers(map, 1, known_);
  endless_ = map.frame().endless;
  size_ += add_legends(map, known_);
}

bool Legends::teach(MapContext& map) const { return add_legends(known_, map) > 0; }

MapContext Legends::sample(const Arts& arts) const {
  MapContext map;
  add_empty_layers(known_, int(size_) + 1, map);
  teach(map);
  for (Layer& layer : map.layers()) {
    auto* tiles = std::get_if<Tiles>(&layer.data);
    for (std::size_t id = 1; tiles && id < tiles->legend().size(); ++id) {
      if (endless_ ||
          arts.of(layer.name).tileset->art_or_fallback(tiles->legend()[id].name, layer.name))
        tiles->set({int(id) - 1, 0}, TileId(id));
    }
  }
  return map;
}

}  // namespace mapstage::godot
