// Decides which planes a layer has, and what is in each.
#pragma once

#include <optional>

#include "cell_tiles.hpp"

namespace mapstage {

class LayerTiles {
 public:
  struct Plane {
    std::string suffix{};
    bool hidden = false;
    bool shifted = false;
  };

  LayerTiles(const Tileset& tileset, const MapContext& map, const Tiles& layer);

  const std::vector<Plane>& planes() const { return planes_; }
  Rect bounds() const { return layer_.bounds(); }
  std::vector<int> sources() const;
  void row(std::size_t plane, Cell first, std::span<TileIndex> out, int step,
           std::uint32_t variety);
  /// The cells of a plane that have a tile, or null if only choosing the tiles can tell.
  const Mask* cells(std::size_t plane) const;

 private:
  const Tiles& layer_;
  std::vector<const TileArt*> arts_;
  CellTiles cells_;
  /// The cells that have a tile in the main plane, unless those are all that the layer uses.
  std::optional<Mask> drawn_;
  std::vector<Plane> planes_{1};
};

}  // namespace mapstage
