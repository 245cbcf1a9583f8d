// Chooses a cell's tile by its meaning and by which neighbours it joins.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "layer_art.hpp"

namespace mapstage {

class CellTiles {
 public:
  explicit CellTiles(const LayerArt& layer_art);

  /// As `TileLookup::row`, but sets only the entries of `out` for `wanted`, which are among the
  /// layer's cells. `variety` is a mask for the bits of a cell's hash that count. Art whose edges
  /// TerrainTiles draws gets a tile with none.
  void row(const Mask& wanted, Cell first, std::span<TileIndex> out, int step,
           std::uint32_t variety) const;

  /// How many arts may show through the edges of a cell's own.
  std::size_t depth() const { return depth_; }
  /// The same as `row` for one of them. At a `depth` of 1 it is right beneath the cell's own.
  void row_beneath(std::size_t depth, Cell first, std::span<TileIndex> out, int step,
                   std::uint32_t variety) const;

  bool is_blocked(TileId id, Cell cell) const {
    return walkable_ ? !walkable_->test_near(cell) : meanings_[id].rules->solid;
  }
  /// Sets all of `out` to tiles of an id that have these links. The cells need not hold it.
  void fill(TileId id, Links links, bool blocked, Cell first, std::span<TileIndex> out, int step,
            std::uint32_t variety) const;

 private:
  /// Which ids of another layer a meaning runs on into.
  struct Elsewhere {
    const Tiles* layer = nullptr;
    std::vector<bool> joins;
  };

  /// By id in a layer below, the art that a meaning takes there; null for its own.
  struct Beneath {
    const Tiles* layer = nullptr;
    std::vector<const Tileset::Table*> tables;
  };

  /// How one art behaves on this layer. The entries of the legend that have the art share it.
  struct Rules {
    const TileArt* art = nullptr;
    Autotile autotile = Autotile::none;
    /// Whether `row` looks at its neighbours.
    bool by_links = false;
    /// The links of a cell amid its own kind.
    Links amid = 0;
    bool solid = false;
    bool one_look = false;
    /// A road ends at the edge of the map, and is wide only where its own layer is.
    bool is_road = false;
    /// By id in this layer.
    std::vector<bool> joins;
    /// By id in this layer, what may be drawn beneath its edges. Empty if they hide what is
    /// beneath.
    std::vector<bool> lies_over;
    /// Layers that can make a link where this one is empty.
    std::vector<Elsewhere> elsewhere;
    /// Layers above that can break a link.
    std::vector<Elsewhere> covers;
    std::vector<Beneath> beneath;
  };

  /// One entry of the legend, or art that one lies on.
  struct Meaning {
    std::shared_ptr<const Rules> rules;
    const Tileset::Draw* draws = nullptr;
    std::size_t variant = 0;
    /// The first id that has its name.
    std::size_t name = 0;
    /// The index in `meanings_` of what it lies on, or 0.
    std::size_t base = 0;
  };

  static const Tileset::Table& table_of(const Tileset& tileset, const TileArt& art);
  static std::vector<Beneath> swaps(const Tileset& tileset, const TileArt& art,
                                    const MapContext& map, const Tiles& layer);
  Rules describe(const TileArt& art) const;
  void find_beneath();
  std::size_t meaning_beneath(const Meaning& upper, Cell cell) const;
  TileIndex pick(const Meaning& meaning, std::size_t which, Cell cell, TileId id,
                 std::uint32_t variety) const;
  template <class Visit>
  void for_each_word(Cell first, std::size_t count, int step, Visit visit) const;
  bool joins_elsewhere(const Rules& rules, Cell neighbour) const;
  Links links_at(const Meaning& meaning, Cell cell) const;
  Cell top_left_of(Cell cell, TileId id) const;
  std::uint64_t cells_of(TileId id, int y, std::size_t word) const;
  std::uint64_t edges_in(int y, std::size_t word) const;

  const LayerArt& art_;
  const Tiles* layer_;
  const Mask* walkable_;
  Rect area_;
  const TileIndex* picks_;
  std::vector<Meaning> meanings_;
  /// The used cells of each layer that is among some meaning's covers.
  std::vector<const Mask*> covers_;
  bool autotiles_ = false;
  /// The ids that may have other art beneath them, and how many.
  std::vector<std::pair<TileId, std::size_t>> layered_;
  std::size_t depth_ = 0;
};

}  // namespace mapstage
