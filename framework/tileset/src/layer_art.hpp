// Which art the meanings of a map's layer have, and how those arts lie on each other.
#pragma once

#include <map>
#include <optional>

#include "mapstage/map_context.hpp"
#include "mapstage/tileset.hpp"

namespace mapstage {

class LayerArt {
 public:
  /// If a cell holds a meaning that has no art, throws ConfigError, naming every such meaning of
  /// the whole map.
  LayerArt(const Tileset& arts, const MapContext& shown, const Tiles& drawn);

  const Tileset& tileset;
  /// Null unless the map is a window. Then `map` and `layer` are these, which reach past it.
  const std::shared_ptr<const MapContext> wider;
  const MapContext& map;
  const Tiles& layer;
  /// The cells that tiles are chosen for, and their `walkable`, which may be null.
  const Rect bounds;
  const Mask* const walkable;
  std::string_view name;
  /// Only ground is drawn on beneath other art. Things have their ground in another layer.
  bool is_ground = false;
  /// By id in the layer's legend; null for a meaning that has no art and that no cell holds.
  std::vector<const TileArt*> by_id;

  bool is_way(const TileArt& art) const;
  /// Whether its terrain set says what it joins, as opposed to a description.
  bool is_terrain(const TileArt& art) const;
  /// Whether TerrainTiles draws its edges, which links alone cannot.
  bool needs_field(const TileArt& art) const;
  /// Whether one TerrainTiles draws both.
  bool same_group(const TileArt& a, const TileArt& b) const;
  /// The lowest `order` in its group, since a group is layered as one.
  std::size_t order_of(const TileArt& art) const;
  /// What its `lies_on` names, or null.
  const TileArt* base_of(const TileArt& art) const;
  /// Whether `lower` has no edge against `upper`, but runs on beneath it.
  bool lies_over(const TileArt& upper, const TileArt& lower) const;

  /// The layer's cells without those that are blank, or that a large tile in another cell of their
  /// footprint covers. Empty if that leaves out none.
  std::optional<Mask> drawn_cells() const;

 private:
  LayerArt(const Tileset& arts, const MapContext& shown, const Tiles& drawn, const Layer* own);

  mutable std::map<const TileArt*, std::size_t> orders_;
};

/// How many arts are drawn beneath a cell's own, at most.
inline constexpr std::size_t max_beneath = 3;

}  // namespace mapstage
