// Large things under a symmetry: each is copied whole, or not at all.
#pragma once

#include "mapstage/mirror.hpp"
#include "mapstage/stage.hpp"

namespace mapstage::stages {

/// Removes the large things that a copy would cut or overlap, and returns the footprints of the
/// rest. Fails the run if an image would lie on its side.
std::vector<Rect> keep_mirrorable_things(const Run& run, const Mirror& mirror);

/// After the copy, moves the point of each image back to its top left cell.
void move_points_to_corners(MapContext& map, const Mirror& mirror,
                            std::span<const Rect> footprints);

}  // namespace mapstage::stages
