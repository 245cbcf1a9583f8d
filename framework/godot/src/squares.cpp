#include "squares.hpp"

#include <map>

namespace mapstage::godot {
namespace {

/// In the map's own pixels, so that two blocks' common corners stay equal under any transform.
Variant vertices_of(Rect block, const Layout& layout) {
  Variant vertices = Variant::make(GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY);
  auto vertex =
      vertices.resize_vectors(std::size_t((block.width + 1) * (block.height + 1))).begin();
  for (int y = block.y; y <= block.bottom(); ++y) {
    for (int x = block.x; x <= block.right(); ++x)
      *vertex++ = layout.to_pixels({double(x), double(y)});
  }
  return vertices;
}

}  // namespace

void Squares::number_corners(Size size) {
  size_ = size;
  corners_.clear();
  const int row = size.width + 1;
  for (int y = 0; y < size.height; ++y) {
    for (int first = y * row; first < y * row + size.width; ++first) {
      const std::array square{first, first + 1, first + row + 1, first + row};
      corners_.push_back(Variant::make(GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY));
      std::copy(square.begin(), square.end(), corners_.back().resize_ints(square.size()).begin());
    }
  }
}

Variant Squares::polygons(Rect block, const Layout& layout, std::span<const std::uint32_t> masks) {
  if (const Size size{block.width, block.height}; size != size_) number_corners(size);
  const Variant vertices = vertices_of(block, layout);
  const Name add_polygon("add_polygon");
  Variant by_mask = Variant::dictionary();
  std::map<std::uint32_t, Variant> made;
  for (std::size_t cell = 0; cell < masks.size(); ++cell) {
    if (masks[cell] == 0) continue;
    const auto [entry, is_new] = made.try_emplace(masks[cell]);
    if (is_new) {
      entry->second = Variant::instantiate("NavigationPolygon");
      entry->second.call("set_vertices", vertices);
      by_mask.set(masks[cell], entry->second);
    }
    entry->second.call(add_polygon, corners_[cell]);
  }
  return by_mask;
}

}  // namespace mapstage::godot
