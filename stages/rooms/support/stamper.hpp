// Draws a layout on the map.
#pragma once

#include "rooms/support/layout.hpp"

namespace mapstage::stages::rooms {

/// `door` is for the templates that have none drawn. Where two rooms share a door, the result lists
/// it once.
std::vector<Doorway> stamp(Run& run, const Layout& layout, const Templates& templates,
                           const FloorPlan& ground, const Brush& door);

}  // namespace mapstage::stages::rooms
