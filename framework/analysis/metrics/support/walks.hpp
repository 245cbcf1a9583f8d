// Getting from one cell to another.
#pragma once

#include <limits>

#include "mapstage/map_context.hpp"

namespace mapstage::metrics {

inline constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

/// The steps of the shortest walk over `walkable`, or `no_value` if there is none.
double shortest_walk(const MapContext& map, Cell from, Cell to);

/// The side of the largest square that can slide over `walkable` from a place where it covers
/// `from` to one where it covers `to`; 0 if there is no way.
int widest_unit(const MapContext& map, Cell from, Cell to);

}  // namespace mapstage::metrics
