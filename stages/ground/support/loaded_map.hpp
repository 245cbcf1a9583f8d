// Turning what a file holds into a map that later stages can build on.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "mapstage/map_file.hpp"

namespace mapstage::stages {

/// Ground goes on the layer `grass`, and things on their own layers. Throws ConfigError.
MapFile layers_of(const Grid& grid);

/// Gives `map` a layer of this name, unless it has one. Throws ConfigError if that has another
/// kind.
Layer& layer_in(MapContext& map, const LayerSpec& spec);
template <class T>
T& layer_in(MapContext& map, const std::string& name) {
  return std::get<T>(layer_in(map, {name, kind_of<T>()}).data);
}

/// Lays `meaning` on the cells of the playing area where the layer `grass` is empty. If that layer
/// is new, it comes first.
void lay_ground(MapContext& map, const std::string& meaning);

/// The cells of the playing area that hold a tile which blocks by its meaning.
Mask blocking_tiles(const MapFile& file);
/// The cells on which a thing stands that does not block, such as a tree.
Mask decorations(const MapContext& map);
/// Whether every meaning of the layer is one of the built-in things.
bool has_only_things(const Tiles& tiles);
/// The cells of tiles from Tiled that are things and not ground, going by how little of the map
/// their layer covers. None if road could not get from spawn to spawn round them.
Mask drawn_things(const MapContext& map);

/// Empties the layers that later stages make anew, and undoes what they did to the others.
void forget(MapFile& file, const std::set<std::string>& remade);

/// The same map with wider bounds.
MapContext widened(const MapContext& map, const Frame& frame);

/// The cell of `open` for a spawn on the left or the right side. It can be reached from `other`,
/// or without that it is in the largest piece. Empty if there is no such cell.
std::optional<Cell> default_spawn(const Mask& open, Size size, bool left,
                                  std::optional<Cell> other);

}  // namespace mapstage::stages
