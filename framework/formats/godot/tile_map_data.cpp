#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "mapstage/godot_data.hpp"

namespace mapstage {

namespace {

void check_rows(Rect bounds, int top, int rows) {
  if (top < bounds.y || rows < 0 || top + rows > bounds.bottom())
    throw std::out_of_range("the rows are outside the map's bounds");
}

}  // namespace

std::size_t TileMapData::size(int top, int rows) const {
  check_rows(bounds_, top, rows);
  return header_bytes + lookup_.count(top, rows) * cell_bytes;
}

std::size_t TileMapData::write(int top, int rows, std::span<std::uint8_t> out) const {
  check_rows(bounds_, top, rows);
  const auto make_room = [&](std::size_t bytes) {
    if (out.size() < bytes) throw std::length_error("the buffer is too short for the rows");
  };
  make_room(header_bytes);
  std::fill_n(out.data(), header_bytes, 0);  // Godot's format 0.
  std::size_t end = header_bytes;
  const AtlasTile* tiles = tiles_;
  // Empty cells are passed over four at a time.
  const auto width = std::size_t(bounds_.width);
  std::vector<TileIndex> indexes((width + 3) / 4 * 4);
  for (int y = top; y < top + rows; ++y) {
    lookup_.row(y, std::span(indexes).first(width));
    for (std::size_t first = 0; first < width; first += 4) {
      std::uint64_t four = 0;
      std::memcpy(&four, &indexes[first], sizeof four);
      for (std::size_t column = first; four != 0 && column < first + 4; ++column) {
        if (indexes[column] == 0) continue;
        make_room(end + cell_bytes);
        const std::array cell{std::int16_t(bounds_.x - origin_.x + int(column)),
                              std::int16_t(y - origin_.y)};
        std::memcpy(&out[end], cell.data(), sizeof cell);
        std::memcpy(&out[end + sizeof cell], &tiles[indexes[column]], sizeof(AtlasTile));
        end += cell_bytes;
      }
    }
  }
  return end;
}

std::vector<const Tiles*> navigation_layers(const Tileset& tileset, const MapContext& map) {
  std::vector<const Tiles*> layers;
  Mask covered(map.frame().bounds);
  for (const Layer* layer : map.layers_bottom_up()) {
    const auto* tiles = std::get_if<Tiles>(&layer->data);
    if (!tiles) continue;
    const auto is_ground = [&](const Tile& tile) {
      const TileArt* art = tileset.art_or_fallback(tile.name, layer->name);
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
