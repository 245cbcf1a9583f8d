// Decides which planes a layer has, and what is in each.
#pragma once

#include "terrain_tiles.hpp"

namespace mapstage {

/// A copy has caches of its own, and shares the rest.
class LayerTiles {
 public:
  enum class Content {
    /// The tile of each cell.
    main,
    /// What shows through the edges of the main plane.
    under,
    /// Edges that reach out of their cells.
    edges,
    /// Where the main plane is hidden, its tiles that are not on a dual grid.
    cells,
    dual
  };
  struct Plane {
    Content content = Content::main;
    std::string suffix{};
    /// How far beneath the main plane it is, or which of the dual grids.
    std::size_t index = 0;
  };

  LayerTiles(const Tileset& tileset, const MapContext& map, const Tiles& layer);

  const std::vector<Plane>& planes() const { return planes_; }
  bool has_dual_grid() const { return !dual_.empty(); }
  Rect bounds() const { return shared_->art.bounds; }
  std::vector<int> sources() const;
  void row(const Plane& plane, Cell first, std::span<TileIndex> out, int step,
           std::uint32_t variety);
  /// The cells that have a tile in the main plane. The mask may reach past the bounds.
  const Mask& main_cells() const {
    return shared_->drawn ? *shared_->drawn : shared_->art.layer.used();
  }

 private:
  /// Nothing here changes once the constructor is done.
  struct Shared {
    Shared(const Tileset& tileset, const MapContext& map, const Tiles& layer)
        : art(tileset, map, layer) {}

    LayerArt art;
    CellTiles cells{art};
    std::optional<Mask> drawn = art.drawn_cells();
    /// Those of `main_cells` that are not on a dual grid, if they have a plane.
    Mask flat;
  };

  std::shared_ptr<Shared> shared_;
  /// Both lowest first.
  std::vector<TerrainTiles> terrains_;
  std::vector<TerrainTiles> dual_;
  std::vector<Plane> planes_;
};

}  // namespace mapstage
