// The one place where meanings become tiles, for every format and for the Godot add-on.
//
// A tile layer is drawn as one or more planes, each of which becomes a layer in Tiled or a
// TileMapLayer in Godot. Usually there is one. Terrains that are laid over each other, edges that
// reach into other cells, and dual-grid art need more.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "mapstage/map_context.hpp"
#include "mapstage/tileset.hpp"

namespace mapstage {

class LayerTiles;

/// The tiles of one plane. It refers to the tileset and the map, which must outlive it unchanged
/// but for `walkable`. The planes of a layer share a cache, so they are for one thread.
///
/// A cell's tile depends on its position, on `walkable` there, and on the meanings within `reach`
/// of it alone. A thing with a footprint, whose art is one large tile, has that tile in the cell of
/// its footprint with the lowest x and the highest y, and no tile in the others.
///
/// For a window of an endless world it also reads `MapContext::surroundings`, so a cell has the
/// same tile in every window. The tile of a thing that the window's edge cuts may lie in the next
/// window.
class TileLookup {
 public:
  /// In cells. It leaves out footprints and `one_look`.
  static constexpr int reach = 8;

  /// The main plane alone; see `planes_of`.
  TileLookup(const Tileset& tileset, const MapContext& map, const Tiles& layer);

  /// Each layer has one main plane, which says what its cells are: it is not shifted, and has tiles
  /// only in the layer's cells, each from the art of that cell's meaning. Collision, navigation
  /// and reading a map back go by it. The other planes are only to be seen.
  bool is_main() const { return suffix_.empty(); }
  /// What follows the layer's name in the plane's name, such as "_under".
  const std::string& suffix() const { return suffix_; }
  /// A main plane is not drawn if dual-grid planes are drawn in its place.
  bool hidden() const { return hidden_; }
  /// Whether it is drawn half a cell to the north-west, by `Projection::shift`.
  bool shifted() const { return shifted_; }
  /// Those of the map. A shifted plane has one more column on the right and one more row below.
  Rect bounds() const { return bounds_; }

  /// The tiles of a whole row; `out` is as long as the bounds are wide.
  void row(int y, std::span<TileIndex> out) const { row({bounds_.x, y}, out); }
  /// The tiles of every `step`th cell from `first` to the right. They must lie within the bounds.
  /// Going through the rows from the top is fastest.
  void row(Cell first, std::span<TileIndex> out, int step = 1) const;
  /// One cell's tile; 0 outside the bounds.
  TileIndex at(Cell cell) const;
  /// How many cells have a tile in `rows` rows from y = `top`, which lie within the bounds.
  std::size_t count(int top, int rows) const;
  std::size_t count() const { return count(bounds_.y, bounds_.height); }
  /// The atlases that the layer's planes may take tiles from, in rising order.
  std::vector<int> sources() const;

  /// The same plane with a cache of its own, for another thread. It is quick to make.
  TileLookup unshared() const;

  /// From now on, always takes the first of the tiles that fit a cell equally.
  void drop_variety() { variety_ = 0; }

 private:
  friend std::vector<TileLookup> planes_of(const Tileset&, const MapContext&, const Tiles&);
  TileLookup(std::shared_ptr<LayerTiles> layer, std::size_t plane);

  std::shared_ptr<LayerTiles> layer_;
  std::size_t plane_ = 0;
  std::string suffix_;
  bool hidden_ = false;
  bool shifted_ = false;
  Rect bounds_;
  /// A mask for the bits of a cell's hash that count.
  std::uint32_t variety_ = ~0U;
};

/// The planes of one of the map's layers, bottom first. Which there are depends on the legends of
/// the map and not on its cells, so one may be empty. Throws ConfigError, naming them all, if
/// meanings in use have no tile.
std::vector<TileLookup> planes_of(const Tileset& tileset, const MapContext& map,
                                  const Tiles& layer);

}  // namespace mapstage
