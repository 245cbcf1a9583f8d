// Chooses a cell's tile by its meaning and by which neighbours it joins.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "mapstage/map_context.hpp"
#include "mapstage/tileset.hpp"

namespace mapstage {

class CellTiles {
 public:
  /// `arts` has the art of each id in the layer's legend; null for one that no cell holds.
  CellTiles(const Tileset& tileset, const MapContext& map, const Tiles& layer,
            std::span<const TileArt* const> arts);

  /// As `TileLookup::row`. `variety` is a mask for the bits of a cell's hash that count.
  void row(Cell first, std::span<TileIndex> out, int step, std::uint32_t variety) const;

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
    Autotile autotile = Autotile::none;
    /// The links of a cell amid its own kind.
    Links amid = 0;
    bool solid = false;
    bool one_look = false;
    /// A road ends at the edge of the map, and is wide only where its own layer is.
    bool is_road = false;
    /// By id in this layer.
    std::vector<bool> joins;
    /// Layers that can make a link where this one is empty.
    std::vector<Elsewhere> elsewhere;
    /// Layers above that can break a link.
    std::vector<Elsewhere> covers;
    std::vector<Beneath> beneath;
  };

  /// One entry of the legend.
  struct Meaning {
    std::shared_ptr<const Rules> rules;
    const Tileset::Draw* draws = nullptr;
    std::size_t variant = 0;
    /// The first id that has its name.
    std::size_t name = 0;
  };

  static const Tileset::Table& table_of(const Tileset& tileset, const TileArt& art);
  static std::vector<Beneath> swaps(const Tileset& tileset, const TileArt& art,
                                    const MapContext& map, const Tiles& layer);
  static Rules describe(const Tileset& tileset, const TileArt& art, const MapContext& map,
                        const Tiles& layer);
  bool joined(const Meaning& meaning, Cell neighbour) const;
  Links links_at(const Meaning& meaning, Cell cell) const;
  Cell top_left_of(Cell cell, TileId id) const;
  std::uint64_t edges_in(int y, std::size_t word) const;

  const Tiles* layer_;
  const Mask* walkable_;
  Rect area_;
  const TileIndex* picks_;
  std::vector<Meaning> meanings_;
  /// The used cells of each layer that is among some meaning's covers.
  std::vector<const Mask*> covers_;
  bool autotiles_ = false;
};

}  // namespace mapstage
