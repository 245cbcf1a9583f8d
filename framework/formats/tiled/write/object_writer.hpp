// Points, paths and regions as Tiled's objects.
#pragma once

#include "tiled/document.hpp"
#include "tiled/drawn.hpp"

namespace mapstage::tiled {

/// Adds an element to `group` for each item of the layer, and calls `added` with it.
/// With `drawn`, the items that were objects in Tiled are so again, and have their ids.
void add_objects(const LayerData& layer, Node group, const Drawn* drawn, const PixelGrid& grid,
                 const std::function<void(const Object&)>& added);

/// Prints to `out` the objects that `add_objects` would add to `group` with no drawing, on all
/// cores. They get the ids from `next_id` on.
void print_objects(const LayerData& layer, Node group, const PixelGrid& grid, const Printer& print,
                   unsigned& next_id, std::string& out);

/// How many objects a layer makes, and more bytes than their text is likely to have.
struct ObjectCount {
  std::size_t objects = 0;
  std::size_t bytes = 0;
};
ObjectCount count_objects(const LayerData& layer);

}  // namespace mapstage::tiled
