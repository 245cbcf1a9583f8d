// Between the core's data and Godot's.
#pragma once

#include "binding/variant.hpp"
#include "mapstage/layers.hpp"

namespace mapstage::godot {

/// Vectors become lists of two. Every part is given the place `where`. Throws ConfigError for
/// anything but plain data.
Value to_value(const Variant& variant, const Location& where = {});
Variant to_variant(const Value& value);

/// An Array of no type.
template <class Items, class Convert>
Variant list_of(const Items& items, Convert convert) {
  Variant list = Variant::array();
  const Name append("append");
  for (const auto& item : items) list.call(append, convert(item));
  return list;
}

/// An Array[Vector2i].
Variant to_variant(std::span<const Cell> cells);

/// A Dictionary of its properties and its "rect".
Variant to_variant(const Region& region);

/// A whole layer, in the form that MapstageMap.get_layer() describes.
Variant to_variant(const Layer& layer);
/// One cell of a layer of tiles (its meaning), a mask or a field. Throws for other kinds.
Variant cell_of(const Layer& layer, Cell cell);

}  // namespace mapstage::godot
