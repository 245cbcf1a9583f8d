#include "mapstage/tile_lookup.hpp"

#include <algorithm>

#include "layer_tiles.hpp"

namespace mapstage {

std::vector<TileLookup> planes_of(const Tileset& tileset, const MapContext& map,
                                  const Tiles& layer) {
  const auto tiles = std::make_shared<LayerTiles>(tileset, map, layer);
  std::vector<TileLookup> planes;
  planes.reserve(tiles->planes().size());
  for (std::size_t plane = 0; plane < tiles->planes().size(); ++plane)
    planes.push_back({tiles, plane});
  return planes;
}

TileLookup::TileLookup(const Tileset& tileset, const MapContext& map, const Tiles& layer) {
  for (TileLookup& plane : planes_of(tileset, map, layer)) {
    if (plane.is_main()) *this = std::move(plane);
  }
}

TileLookup::TileLookup(std::shared_ptr<LayerTiles> layer, std::size_t plane)
    : layer_(std::move(layer)),
      plane_(plane),
      suffix_(layer_->planes()[plane].suffix),
      hidden_(is_main() && layer_->has_dual_grid()),
      shifted_(layer_->planes()[plane].content == LayerTiles::Content::dual),
      bounds_(layer_->bounds()) {
  bounds_.width += shifted_ ? 1 : 0;
  bounds_.height += shifted_ ? 1 : 0;
}

void TileLookup::row(Cell first, std::span<TileIndex> out, int step) const {
  if (!out.empty()) layer_->row(layer_->planes()[plane_], first, out, step, variety_);
}

TileIndex TileLookup::at(Cell cell) const {
  TileIndex tile = 0;
  if (bounds_.contains(cell)) row(cell, {&tile, 1});
  return tile;
}

std::size_t TileLookup::count(int top, int rows) const {
  const Mask* cells = is_main() ? &layer_->main_cells() : nullptr;
  std::vector<TileIndex> tiles(cells ? 0 : std::size_t(bounds_.width));
  std::size_t found = 0;
  for (int y = top; y < top + rows; ++y) {
    if (cells) {
      for (int x = 0; x < bounds_.width; x += 64) {
        const std::uint64_t word = bits_from(cells->row(y), bounds_.x + x - cells->bounds().x);
        found += std::size_t(std::popcount(word << std::max(0, x + 64 - bounds_.width)));
      }
    } else {
      row(y, tiles);
      found += tiles.size() - std::size_t(std::count(tiles.begin(), tiles.end(), TileIndex{0}));
    }
  }
  return found;
}

TileLookup TileLookup::unshared() const {
  TileLookup copy = *this;
  copy.layer_ = std::make_shared<LayerTiles>(*layer_);
  return copy;
}

std::vector<int> TileLookup::sources() const { return layer_->sources(); }

}  // namespace mapstage
