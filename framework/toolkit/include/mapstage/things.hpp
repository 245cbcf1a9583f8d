// The things that earlier stages stood on the ground, for a stage that may have to take their
// place.
#pragma once

#include "mapstage/footprints.hpp"

namespace mapstage {

/// Removes the tiles and points of the things on `cells`. A large thing goes whole, and no longer
/// blocks any of its cells.
void remove_things(MapContext& map, const Mask& cells);
/// The same for a stage, which may be confined to a plot.
void remove_things(const Run& run, const Mask& cells);

/// Removes the large things of the stage's area whose footprint passes `goes`, and opens the ground
/// that they blocked.
void remove_large_things(const Run& run, const std::function<bool(Rect)>& goes);

/// A stage's claim on every layer of things.
struct Things {
  explicit Things(Declaration& declare);

  /// Makes room for a way. A large thing stays if it is one of the places that routes join.
  static void remove(const Run& run, const Mask& cells);
};

/// The cells of the points that routes start at, end at or pass through.
Mask places_on_routes(const MapContext& map);

}  // namespace mapstage
