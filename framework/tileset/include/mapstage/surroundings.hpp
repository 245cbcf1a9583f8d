// What lies round a window of an endless world. The tiles along the window's edge depend on it.
#pragma once

#include <memory>

#include "mapstage/map_context.hpp"

namespace mapstage {

/// The tile layers and `walkable` of a window, over the bounds of its surroundings. Where the
/// window has been changed since it was made, they hold the change. Null for a map with no
/// surroundings. It may refer to the map.
std::shared_ptr<const MapContext> with_surroundings(const MapContext& map);

/// Gives a layer of tiles or a mask the cells of another of its kind, where their bounds overlap.
/// The legend gains the tiles that it lacks.
void paste(const Layer& from, Layer& to);

}  // namespace mapstage
