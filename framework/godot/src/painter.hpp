// Puts a map's tiles into TileMapLayers, and works out its navigation.
#pragma once

#include "art.hpp"
#include "mapstage/godot_data.hpp"
#include "squares.hpp"

namespace mapstage::godot {

/// `nodes` is always an Array with a TileMapLayer for each tile layer, in the map's order.
class Painter {
 public:
  /// The map must outlive it. Throws ConfigError for a meaning that has no tile.
  Painter(std::shared_ptr<const Art> art, MapContext& map);

  const Art& art() const { return *art_; }

  /// Replaces each layer's cells, in one call each.
  void fill(const Variant& nodes) const;
  /// Sets the cells in `area`, which may reach past the map. Empty ones are skipped unless `erase`.
  void fill_area(const Variant& nodes, Rect area, bool erase) const;

  /// Changes `walkable` and the tiles that show it. Opening a cell also removes what is solid on
  /// it, in any layer but the lowest.
  void set_blocked(const Variant& nodes, Cell cell, bool blocked);

  /// A Dictionary from masks of navigation layers to NavigationPolygons, which have a square for
  /// each walkable cell in `block` whose tiles carry those layers.
  Variant navigation(Rect block);

 private:
  struct Painted {
    Tiles* tiles = nullptr;
    TileMapData data;
  };

  TileLookup lookup(const Painted& layer) const { return {*art_->tileset, *map_, *layer.tiles}; }
  void set_cell(const Variant& node, const Name& method, Cell cell, TileIndex index) const;

  std::shared_ptr<const Art> art_;
  MapContext* map_;
  Mask* walkable_ = nullptr;
  std::vector<Painted> layers_;
  Squares squares_;
};

}  // namespace mapstage::godot
