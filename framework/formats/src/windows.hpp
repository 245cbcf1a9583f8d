// A window of an endless world, as the finite map that `load` starts from.
#pragma once

#include "mapstage/map_context.hpp"

namespace mapstage {

/// Adds each stretch of `path` that lies within `bounds` as a path of its own.
void add_stretches(std::span<const Cell> path, Rect bounds, Paths& to);

/// For a finite map that was a window: removes the large things that its edge cut, and frees its
/// routes from ending at their places.
void tidy_edge(MapContext& map);

/// The window, moved to (0, 0) and tidied, with its regions and paths cut off at its edge.
MapContext as_finite(const MapContext& window);

}  // namespace mapstage
