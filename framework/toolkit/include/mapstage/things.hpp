// The things that earlier stages stood on the ground, for a stage that may have to take their
// place.
#pragma once

#include "mapstage/stage.hpp"

namespace mapstage {

/// Removes the tiles and points of the things on `cells`.
void remove_things(MapContext& map, const Mask& cells);

/// A stage's claim on every layer of things.
struct Things {
  explicit Things(Declaration& declare);

  static void remove(const Run& run, const Mask& cells) { remove_things(run.map(), cells); }
};

}  // namespace mapstage
