// Finds and replaces the points of one plot after another, without a pass over all for each.
#pragma once

#include <algorithm>

#include "mapstage/layers.hpp"

namespace mapstage {

/// Points that are dropped stay in their layer until `sweep`.
class PointIndex {
 public:
  PointIndex(const Points& points, Rect bounds)
      : bounds_(bounds), rows_(std::size_t(bounds.height)) {
    catch_up(points);
  }

  /// The places in `points` of those that are on `cells`, in order. `origin` is where the cell
  /// (0, 0) of `cells` lies.
  std::vector<std::size_t> find(const Points& points, const Mask& cells, Cell origin) {
    catch_up(points);
    std::vector<std::size_t> found;
    for (int y = cells.bounds().y; y < cells.bounds().bottom(); ++y) {
      for (const auto [x, index] : rows_[std::size_t(y + origin.y - bounds_.y)]) {
        if (cells.test({x - origin.x, y}) && !dropped_[index]) found.push_back(index);
      }
    }
    std::ranges::sort(found);
    return found;
  }

  void drop(std::size_t index) { dropped_[index] = true; }

  void sweep(Points& points) const {
    std::erase_if(points, [&, first = points.data()](const Point& point) {
      const auto index = std::size_t(&point - first);
      return index < dropped_.size() && dropped_[index];
    });
  }

 private:
  struct Place {
    int x;
    std::uint32_t index;
  };

  void catch_up(const Points& points) {
    for (std::size_t index = dropped_.size(); index < points.size(); ++index) {
      const Cell cell = points[index].cell;
      if (bounds_.contains(cell))
        rows_[std::size_t(cell.y - bounds_.y)].push_back({cell.x, std::uint32_t(index)});
    }
    dropped_.resize(points.size());
  }

  Rect bounds_;
  std::vector<std::vector<Place>> rows_;
  std::vector<bool> dropped_;
};

}  // namespace mapstage
