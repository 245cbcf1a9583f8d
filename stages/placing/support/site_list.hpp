// Sites that `scatter` reserves for a group to build on, and the names of what it places.
#pragma once

#include <fmt/format.h>

#include "mapstage/placing.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/spread.hpp"

namespace mapstage::stages {

/// The settings `regions` and `size`.
class SiteList {
 public:
  explicit SiteList(Declaration& declare) {
    const auto name = declare.optional(
        "regions", Text{},
        "Reserves sites in this regions layer, and draws no tile. Nothing is placed on a site "
        "before a group builds on it. Its point is in its middle.");
    const auto [width, height] = declare.setting("size", Pair{{1, max_map_side, "cells"}},
                                                 Value::List{8, 8}, "The size of a site.");
    shape_ = {-width / 2, -height / 2, width, height};
    if (!name) return;
    regions_ = declare.adds_to<Regions>(*name, Role::landmark);
    LargestRegion::note(declare, regions_->slot, {width, height});
  }

  bool wanted() const { return regions_.has_value(); }
  /// From its middle.
  Rect shape() const { return shape_; }

  /// Takes the site round a cell, if all of it is free.
  bool reserve(const Run& run, Mask& free, Cell middle, Properties properties) const {
    const Rect rect{middle.x + shape_.x, middle.y + shape_.y, shape_.width, shape_.height};
    if (any_in(free, rect, false)) return false;
    free.fill(rect, false);
    run[*regions_].push_back({rect, std::move(properties)});
    return true;
  }

 private:
  std::optional<Writes<Regions>> regions_;
  Rect shape_;
};

/// The name of the thing with this index. Once all are used, they come again with a number.
inline std::string name_for(std::span<const std::string> names, std::size_t index) {
  const std::string& name = names[index % names.size()];
  return index < names.size() ? name : fmt::format("{} {}", name, index / names.size() + 1);
}

}  // namespace mapstage::stages
