// Waypoint planning, for any generator that can lay a road from one cell to another.
#pragma once

#include <functional>

#include "mapstage/road.hpp"

namespace mapstage {

/// Extends the road from its head to a cell, and says whether it could.
using LayLeg = std::function<bool(Cell to)>;

/// Draws the waypoints, leads the road to the nearest unvisited one each time and then to the
/// goal, and finishes it. A waypoint that `lay_leg` cannot reach is drawn again, and a road that is
/// stuck is taken back by some legs. Fails the run where the terrain leaves no way.
void lead_through_waypoints(Road& road, const LayLeg& lay_leg);

}  // namespace mapstage
