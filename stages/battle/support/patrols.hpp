#pragma once

#include <fmt/format.h>

#include "mapstage/stage.hpp"

namespace mapstage::stages {

/// The most patrol stops that one stage may draw, over all its routes.
inline constexpr std::int64_t max_patrol_stops = 1'000'000;

/// Draws patrol routes: each is a set of distinct road cells.
class Patrols {
 public:
  /// Fails the run if the road is too short for `stops`, which the setting `key` gave.
  Patrols(Run& run, const Mask& road, int stops, std::string_view key)
      : random_(run.random()), cells_(run.scratch<Memory>().cells), stops_(std::size_t(stops)) {
    cells_.clear();
    road.for_each([this](Cell cell) { cells_.push_back(cell); });
    if (cells_.size() < stops_) {
      run.fail(
          fmt::format("the road has only {} cells for {} distinct patrol points: lower {}, or "
                      "lengthen the road",
                      cells_.size(), stops, key));
    }
  }

  /// Valid until the next call.
  std::span<const Cell> next() { return random_.sample(cells_, stops_); }

 private:
  struct Memory {
    std::vector<Cell> cells;
  };

  Random& random_;
  std::vector<Cell>& cells_;
  std::size_t stops_;
};

}  // namespace mapstage::stages
