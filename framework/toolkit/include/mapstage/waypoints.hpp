// Waypoint planning, for any generator that can lay a road from one cell to another.
#pragma once

#include <functional>

#include "mapstage/road.hpp"

namespace mapstage {

/// Extends the road from its head to a cell, and says whether it could.
using LayLeg = std::function<bool(Cell to)>;

/// Draws the waypoints, leads the road to the nearest unvisited one each time and then to the
/// goal, and finishes it. A waypoint that `lay_leg` cannot reach is drawn again, and a road that is
/// stuck is taken back by some legs. Fails the run where the terrain leaves no way. It does this
/// for every stretch of a planned road.
void lead_through_waypoints(Road& road, const LayLeg& lay_leg);

/// A `LayLeg` that is also shown the waypoints left after this one.
using LayLegAhead = std::function<bool(Cell to, std::span<const Cell> unvisited)>;

/// `lead_through_waypoints` for one stretch: leaves the road unfinished, and returns the waypoints.
std::span<const Cell> visit_waypoints(Road& road, const LayLegAhead& lay_leg);

/// The index of the cell that a tour at `from` visits next. `cells` is not empty.
std::size_t nearest_to(Cell from, std::span<const Cell> cells);

/// For a route that was planned without waypoints: draws them along it, in the road area if it
/// has room. Gives fewer than were asked for if the route is too short.
std::span<const Cell> waypoints_along_route(Road& road);

}  // namespace mapstage
