// Points, paths and regions as Tiled's objects.
#pragma once

#include "tiled/objects.hpp"
#include "tiled/write/written_art.hpp"

namespace mapstage::tiled {

/// Adds an element to `group` for each item of the layer, without an id unless it was drawn, and
/// calls `added` with it. `added` may remove it.
void add_objects(const LayerData& layer, Node group, const WrittenArt& art, const PixelGrid& grid,
                 const std::function<void(Node)>& added);

/// How many objects a layer makes, and more bytes than their text is likely to have.
struct ObjectCount {
  std::size_t objects = 0;
  std::size_t bytes = 0;
};
ObjectCount count_objects(const LayerData& layer);

}  // namespace mapstage::tiled
