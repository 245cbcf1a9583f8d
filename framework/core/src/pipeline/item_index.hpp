// Finds and replaces the items of one plot after another, without a pass over all for each.
#pragma once

#include <algorithm>

#include "items.hpp"
#include "mapstage/reach.hpp"

namespace mapstage {

/// Items that are dropped stay in their layer until `sweep`.
class ItemIndex {
 public:
  explicit ItemIndex(Rect bounds)
      : bounds_(bounds), squares_(squares_of(bounds, side)), places_(squares_.area()) {}

  /// In order, the places in `items` of those whose extent meets `box`, and of some close to it.
  template <ItemList Items>
  std::vector<std::uint32_t> around(const Items& items, Rect box) {
    for (auto place = std::uint32_t(dropped_.size()); place < items.size(); ++place)
      for_each_square(extent(items[place]), [&](auto& places) { places.push_back(place); });
    dropped_.resize(items.size());

    std::vector<std::uint32_t> found;
    for_each_square(box, [&](auto& places) {
      std::erase_if(places, [&](std::uint32_t place) { return dropped_[place]; });
      found.insert(found.end(), places.begin(), places.end());
    });
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
  }

  void drop(std::size_t place) { dropped_[place] = true; }

  template <ItemList Items>
  void sweep(Items& items) const {
    keep_items(items,
               [&](std::size_t place) { return place >= dropped_.size() || !dropped_[place]; });
  }

 private:
  static constexpr int side = 16;

  template <class Visit>
  void for_each_square(Rect cells, Visit visit) {
    cells = cells.clipped(bounds_);
    if (cells.empty()) return;
    for_each_cell(squares_of(cells, side), [&](Cell square) {
      visit(places_[std::size_t(square.y - squares_.y) * squares_.width + square.x - squares_.x]);
    });
  }

  Rect bounds_;
  Rect squares_;
  /// By square, row after row.
  std::vector<std::vector<std::uint32_t>> places_;
  std::vector<bool> dropped_;
};

}  // namespace mapstage
