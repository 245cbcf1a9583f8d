// The resources that the layers of a scene need.
#pragma once

#include "tiled/drawn_art.hpp"

namespace mapstage {

struct SceneArt {
  /// The name of the layer that carries the collision and navigation that no other does, and of
  /// its one meaning.
  static constexpr const char* bare = "walkable";

  SceneArt(const MapContext& map, const tiled::GivenArt& base);

  /// Equal for maps that need the same art.
  static std::uint64_t key(const MapContext& map);

  /// Whether the layer takes the user's TileSet, which cannot have colours or tiles drawn in Tiled.
  bool refers(const Tiles& tiles) const;

  /// The cells for the layer `bare`, given the layers that have navigation.
  Mask bare_cells(const MapContext& map, std::span<const Tiles* const> navigated) const;

  tiled::Drawn drawn;
  /// That of the user's TileSet.
  Projection given;
  MapArt art;
  /// By TileIndex, in the scene's own TileSet, where an animated tile has an atlas to itself.
  std::vector<AtlasTile> own_tiles;
  /// The cells of the scene, which are `cell_size` wide.
  Projection cells;
  std::string resources;
  /// Whether those have the TileSet with the id "tiles".
  bool has_own = false;
};

}  // namespace mapstage
