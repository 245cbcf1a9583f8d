// The list of `keep:`, as it is written.
#pragma once

#include "mapstage/declaration.hpp"

namespace mapstage::stages::keep {

/// What some cells hold.
struct Item {
  std::vector<Rect> cells;
  /// "none" for nothing. Each of these three is empty if it is left out.
  std::string tile;
  std::string layer;
  std::string point;
  std::optional<int> variant;
  std::optional<bool> blocks;
  Properties properties;
  Location where;
};

/// Declares the setting `cells`.
std::vector<Item> declare_items(Declaration& declare);

}  // namespace mapstage::stages::keep
