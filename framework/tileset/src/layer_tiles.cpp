#include "layer_tiles.hpp"

#include <set>

#include "layer_art.hpp"

namespace mapstage {

LayerTiles::LayerTiles(const Tileset& tileset, const MapContext& map, const Tiles& layer)
    : layer_(layer),
      arts_(arts_of(tileset, map, layer)),
      cells_(tileset, map, layer, arts_),
      drawn_(drawn_cells(tileset, map, layer, arts_)) {}

std::vector<int> LayerTiles::sources() const {
  std::set<int> found;
  for (const TileArt* art : std::set(arts_.begin(), arts_.end())) {
    for (std::size_t i = 0; art && i < art->choices.size(); ++i)
      found.insert(art->choices[i].tile.source);
  }
  return {found.begin(), found.end()};
}

void LayerTiles::row(std::size_t /*plane*/, Cell first, std::span<TileIndex> out, int step,
                     std::uint32_t variety) {
  cells_.row(first, out, step, variety);
  for (std::size_t i = 0; drawn_ && i < out.size(); ++i) {
    if (out[i] != 0 && !drawn_->test_near(first + Cell{int(i) * step, 0})) out[i] = 0;
  }
}

const Mask* LayerTiles::cells(std::size_t /*plane*/) const {
  return drawn_ ? &*drawn_ : &layer_.used();
}

}  // namespace mapstage
