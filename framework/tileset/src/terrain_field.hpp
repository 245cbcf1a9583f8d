// The terrain at every corner and side of a layer's tiles, worked out from the terrains of cells.
//
// On a dual grid, each cell is the corner of four tiles. Otherwise a corner takes the lowest
// terrain of the four cells around it, so that an edge lies inside the cells of what is on top.
// Roads take all their corners, and so do strips too thin to have one, or they would vanish.
#pragma once

#include <span>

#include "mapstage/tiles.hpp"
#include "terrain_graph.hpp"

namespace mapstage {

/// It works on a window of the map at a time. What it gives does not depend on the window.
class TerrainField {
 public:
  /// The cell's meaning has this terrain, as opposed to being taken for it.
  static constexpr std::uint8_t real = 1;
  /// The cell is drawn with the group's tiles in this layer.
  static constexpr std::uint8_t own = 2;
  static constexpr std::uint8_t way = 4;

  struct Kind {
    TerrainId terrain = 0;
    std::uint8_t flags = 0;
  };
  struct Source {
    const Tiles* layer = nullptr;
    /// By id in its legend.
    std::vector<Kind> kinds{};
  };
  struct Tile {
    /// It stands for the tiles of the row that was asked for from `index` to before `end`.
    std::size_t index = 0;
    std::size_t end = 0;
    Terrains terrains{};
    /// What the tile's cell holds. On a dual grid it means nothing.
    Kind cell{};
  };

  /// `sources` are bottom first, and end with the layer that is drawn. Where all are empty, a cell
  /// in `area` has the terrain `outside`.
  TerrainField(TerrainGraph graph, std::vector<Source> sources, Rect area, TerrainId outside,
               bool dual);

  const TerrainGraph& graph() const { return graph_; }

  /// Of every `step`th tile of `count` from `first`, those that the layer's own cells decide. Off a
  /// dual grid, it leaves out those that show nothing but their cell's terrain.
  std::span<const Tile> row(Cell first, std::size_t count, int step);

 private:
  using Bytes = std::vector<std::uint8_t>;

  void cover(Rect cells);
  void read_cells();
  void find_corners();
  void widen_strips(std::span<const std::size_t> edges);
  void keep_sides_apart();
  void insert_between();
  Terrains terrains_around(std::size_t cell) const;

  /// The two by two entries whose top left is `at`.
  Corners block(const Bytes& grid, std::size_t at) const {
    return {grid[at], grid[at + 1], grid[at + pitch_], grid[at + pitch_ + 1]};
  }
  /// From a tile to each of its corners.
  std::array<std::size_t, 4> corner_steps() const { return {0, 1, pitch_, pitch_ + 1}; }
  std::uint64_t unevenness(const Bytes& grid, std::size_t at) const;

  TerrainGraph graph_;
  std::vector<Source> sources_;
  Rect area_;
  TerrainId outside_;
  bool dual_;

  /// The tiles that are ready, and those of them that the layer's cells can reach.
  Rect window_;
  Rect near_;
  /// What the grids below cover: `near_` and a margin.
  Rect padded_;
  std::size_t pitch_ = 0;
  Bytes cells_;
  Bytes flags_;
  /// For the north-west corner of each tile: its terrain, and the flags of the cells that made it.
  Bytes corners_;
  Bytes makers_;
  std::vector<Tile> row_;
};

}  // namespace mapstage
