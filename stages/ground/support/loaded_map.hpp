// Turning what a file holds into a map that later stages can build on.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "mapstage/drawing.hpp"

namespace mapstage::stages {

/// Ground goes on the layer `grass`, and things on their own layers. A blank that walls part from
/// all the ground that is drawn is void: it has no tile, and cannot be walked on. `spawns` count as
/// drawn. Throws ConfigError.
MapContext layers_of(const Grid& grid, const Meanings& meanings, const std::string& ground,
                     std::span<const Cell> spawns);

/// Lays `meaning` on those of `cells` where the layer `grass` is empty. If that layer is new, it
/// comes first. `none` lays nothing.
void lay_ground(MapContext& map, Mask cells, const std::string& meaning);

/// The cells on which a thing stands that does not block, such as a tree.
Mask decorations(const MapContext& map);

/// A layer from Tiled that covers little of the map holds things, unless road could then not get
/// from spawn to spawn.
void find_drawn_things(MapContext& map);

/// Empties the layers that later stages make anew and those that are derived from them, and undoes
/// what they did to the others.
void forget(MapContext& map, std::set<std::string> remade);

/// Widens the bounds of every layer.
void widen(MapContext& map, const Frame& frame);

/// The cell of `open` for a spawn on the left or the right side. It can be reached from `other`,
/// or without that it is in the largest piece. Empty if there is no such cell.
std::optional<Cell> default_spawn(const Mask& open, Size size, bool left,
                                  std::optional<Cell> other);

}  // namespace mapstage::stages
