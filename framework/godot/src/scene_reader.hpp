// The TileMapLayers and Marker2Ds of a scene, as a drawing.
#pragma once

#include "mapstage/drawing.hpp"
#include "scene_nodes.hpp"
#include "tile_meanings.hpp"

namespace mapstage::godot {

/// The map covers the tiles that are drawn, and its cell (0, 0) is their top left one. Throws
/// ConfigError.
MapFile read_scene(std::span<const SceneNode> nodes, TileMeanings& tiles, const Import& file);

}  // namespace mapstage::godot
