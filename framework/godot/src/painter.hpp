// Puts a map's tiles into TileMapLayers, and works out its navigation.
#pragma once

#include "mapstage/layer_look.hpp"
#include "planes.hpp"
#include "squares.hpp"

namespace mapstage::godot {

/// `nodes` is always an Array with a TileMapLayer for each plane, bottom first.
class Painter {
 public:
  /// The map must outlive it, and can change only under a Retiler. Throws ConfigError if meanings
  /// have no tile.
  Painter(std::shared_ptr<const Arts> arts, MapContext& map);

  const Layout& layout() const { return arts_->main.layout; }
  /// An Array with the name of each plane.
  Variant plane_names() const;
  /// Whether each plane is a layer's only one, has the plain look, and art that stays in its cells.
  bool is_flat() const;
  /// An Array with a Dictionary for each plane, which says how its node is to be set up.
  Variant planes() const;
  /// Gives each node its TileSet. With `navigates`, those of the ground make their own navigation,
  /// as do those with a navigation layer that the ground lacks.
  void equip(const Variant& nodes, bool navigates) const;
  /// The cells that the planes cover.
  Rect bounds() const;
  /// Whether each navigation polygon covers its whole cell.
  bool has_whole_cells() const;

  /// Chooses all tiles now, and keeps them. See `Plane::freeze`.
  void freeze() {
    for (Plane& plane : planes_) plane.freeze();
  }

  /// Replaces each layer's cells, in one call each.
  void fill(const Variant& nodes) const;
  /// A Dictionary from the name of each plane that has tiles in `area` to their `tile_map_data`,
  /// for a TileMapLayer whose cell (0, 0) is the area's first.
  Variant chunk(Rect area) const;
  /// Sets the cells in `area`, which may reach past the map. Empty ones are skipped unless `erase`.
  void fill_area(const Variant& nodes, Rect area, bool erase) const;

  const Tileset& tileset_of(const std::string& layer) const { return *arts_->of(layer).tileset; }
  /// Throws ConfigError unless a layer can show a meaning.
  void require_art(const std::string& layer, const std::string& meaning) const;

  /// A Dictionary from masks of navigation layers to NavigationPolygons, which have a square for
  /// each walkable cell in `block` whose tiles carry those layers. The cell `origin` is put where
  /// (0, 0) would be.
  Variant navigation(Rect block, Cell origin = {});

 private:
  friend class Retiler;

  void set_cell(const Variant& node, const Name& method, const Plane& plane, Cell cell,
                TileIndex index) const;

  std::shared_ptr<const Arts> arts_;
  MapContext* map_;
  Mask* walkable_;
  std::vector<Plane> planes_;
  std::map<std::string, LayerLook> looks_;
  Squares squares_;
};

}  // namespace mapstage::godot
