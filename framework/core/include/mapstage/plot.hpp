// The parts of a map to which `within` and groups confine a stage.
#pragma once

#include <functional>
#include <vector>

#include "mapstage/mask.hpp"

namespace mapstage {

class Run;

/// A stage that runs in a plot is given a map whose playing area is the rectangle round it. Only
/// the plot's own cells are then copied back.
struct Plot {
  /// Of any shape. Their bounds are that rectangle.
  Mask cells;
  /// Whether the stage is given only the plot and one cell round it, which is quicker. Otherwise
  /// the rest of the map lies round the playing area, as a border does.
  bool alone = false;
};

/// Finds the plots of one map.
using Division = std::function<std::vector<Plot>(Run&)>;

}  // namespace mapstage
