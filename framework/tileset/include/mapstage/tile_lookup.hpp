// The one place where meanings become tiles, for every format and for the Godot add-on.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "mapstage/map_context.hpp"
#include "mapstage/tileset.hpp"

namespace mapstage {

/// Cheap to make. It refers to the tileset and the map, which must outlive it unchanged.
///
/// A cell's tile depends on its meaning, what is around and under it, `walkable` and its position
/// alone.
class TileLookup {
 public:
  /// `layer` is one of the map's. Throws ConfigError, naming it, for a meaning in use that has no
  /// tile.
  TileLookup(const Tileset& tileset, const MapContext& map, const Tiles& layer);

  /// The tiles of a whole row; `out` is as long as the bounds are wide.
  void row(int y, std::span<TileIndex> out) const { row({layer_->bounds().x, y}, out); }
  /// The tiles of every `step`th cell from `first` to the right. They must lie within the bounds.
  void row(Cell first, std::span<TileIndex> out, int step = 1) const;
  /// One cell's tile; 0 outside the bounds.
  TileIndex at(Cell cell) const;

  /// From now on, always takes the first of the tiles that fit a cell equally.
  void drop_variety() { variety_ = 0; }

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
  /// A mask for the bits of a cell's hash that count.
  std::uint32_t variety_ = ~0U;
};

}  // namespace mapstage
