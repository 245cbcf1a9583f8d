// Where the one tile of a thing with a footprint goes: on its cell with the lowest x and highest y.
#pragma once

#include "mapstage/mask.hpp"

namespace mapstage {

/// Adds that cell of each footprint in `cells`. With `goes_on`, the bounds may cut through some.
void add_anchors(Mask cells, Size footprint, bool goes_on, Mask& anchors);

}  // namespace mapstage
