// Chooses tiles by the terrains at their corners and sides, for one group of terrains in one layer.
#pragma once

#include <unordered_map>

#include "cell_tiles.hpp"
#include "terrain_field.hpp"

namespace mapstage {

class TerrainTiles {
 public:
  enum class Part {
    /// Tiles that belong to the art of the cell that they are in.
    own,
    /// Tiles that reach into the cell of another meaning, or into an empty one.
    reaching,
    /// Every tile of a dual grid.
    dual
  };

  /// For `first` and the other art of the layer that shares its group.
  TerrainTiles(const LayerArt& art, const TileArt& first);

  /// Sets the entries of `out` that have such a tile. The rest is as for `CellTiles::row`.
  void row(Part part, const CellTiles& cells, Cell first, std::span<TileIndex> out, int step,
           std::uint32_t variety);

 private:
  /// The tiles for one case, in open and in blocked cells.
  struct Found {
    TerrainId owner = 0;
    /// Set if the owner's own table has the case, which it does against the terrain it lies on.
    std::optional<Links> links{};
    std::array<std::vector<TileIndex>, 2> picks{};
  };

  const Found& find(const Terrains& terrains, TerrainId centre, TileId id);
  Found search(const Terrains& terrains, TerrainId owner, const TileArt* art) const;

  const LayerArt& art_;
  TerrainField field_;
  /// By terrain, an id in the layer that has it; `no_tile` if there is none.
  std::vector<TileId> id_by_terrain_;
  /// By id in the layer, and then by the bytes of Terrains.
  std::unordered_map<TileId, std::unordered_map<std::uint64_t, Found>> found_;
  std::size_t kept_ = 0;
  /// By y, the tiles that reach into other cells in each whole row that was chosen with `variety_`.
  /// They are few, and keeping them saves working out every corner again for their plane.
  std::unordered_map<int, std::vector<std::pair<std::uint16_t, TileIndex>>> reaching_;
  std::uint32_t variety_ = 0;
};

}  // namespace mapstage
