// What `symmetry` does for roads. A road that was cut where the parts meet would lead nowhere, so
// all of it is folded into the source first, and mirroring then gives each part a whole copy.
#pragma once

#include "mapstage/digger.hpp"
#include "mapstage/mirror.hpp"

namespace mapstage::stages {

/// Whether any route has been laid.
bool has_routes(const MapContext& map);

/// Lays road on from each route that ends on a point of `old_ends` to the nearest of `new_ends`.
void lead_routes_on(const Run& run, const Mirror& mirror, const Points& old_ends,
                    const Points& new_ends);

/// Copies into the source every road that has a route, and the points at which routes end. Things
/// give way to it. It bridges the kinds of ground that it bridged before, and digs through others.
void fold_roads(const Run& run, const Mirror& mirror, const Digger& digger);

/// Follows each path of a layer with its distinct images, whole. A route must lead from the first
/// of the layer's sources to the last, so an image is turned round if need be, or else left out.
void add_whole_images(const MapContext& map, const Mirror& mirror, Layer& layer);

}  // namespace mapstage::stages
