#include <algorithm>
#include <bit>
#include <cstring>
#include <stdexcept>

#include "mapstage/godot_data.hpp"

namespace mapstage {

TileMapData::TileMapData(const Tileset& tileset, const MapContext& map, const Tiles& layer)
    : tileset_(&tileset),
      used_(&layer.used()),
      bounds_(layer.bounds()),
      lookup_(tileset, map, layer) {}

std::size_t TileMapData::size(int top, int rows) const {
  if (top < bounds_.y || rows < 0 || top + rows > bounds_.bottom())
    throw std::out_of_range("the rows are outside the map's bounds");
  std::size_t cells = 0;
  for (int y = top; y < top + rows; ++y) {
    for (const std::uint64_t word : used_->row(y)) cells += std::size_t(std::popcount(word));
  }
  return header_bytes + cells * cell_bytes;
}

std::size_t TileMapData::write(int top, int rows, std::span<std::uint8_t> out) const {
  const std::size_t bytes = size(top, rows);
  if (out.size() < bytes) throw std::length_error("the buffer is too short for the rows");
  std::uint8_t* end = std::fill_n(out.data(), header_bytes, 0);  // Godot's format 0.
  const AtlasTile* tiles = tileset_->tiles().data();
  std::vector<TileIndex> indexes(std::size_t(bounds_.width));
  for (int y = top; y < top + rows; ++y) {
    lookup_.row(y, indexes);
    int first = 0;
    for (std::uint64_t word : used_->row(y)) {
      for (; word != 0; word &= word - 1) {
        const int column = first + std::countr_zero(word);
        const std::array cell{std::int16_t(bounds_.x + column), std::int16_t(y)};
        std::memcpy(end, cell.data(), sizeof cell);
        std::memcpy(end + sizeof cell, &tiles[indexes[std::size_t(column)]], sizeof(AtlasTile));
        end += cell_bytes;
      }
      first += 64;
    }
  }
  return bytes;
}

std::vector<const Tiles*> navigation_layers(const Tileset& tileset, const MapContext& map) {
  std::vector<const Tiles*> layers;
  Mask covered(map.frame().bounds);
  for (const Layer* layer : map.layers_bottom_up()) {
    const auto* tiles = std::get_if<Tiles>(&layer->data);
    if (!tiles) continue;
    const auto is_ground = [&](const Tile& tile) {
      const TileArt* art = tileset.art_or_fallback(tile.name);
      return art && art->ground();
    };
    if (std::none_of(tiles->legend().begin() + 1, tiles->legend().end(), is_ground)) continue;
    Mask shared = tiles->used();
    shared &= covered;
    if (shared.count() > 0) continue;
    covered |= tiles->used();
    layers.push_back(tiles);
  }
  return layers;
}

}  // namespace mapstage
