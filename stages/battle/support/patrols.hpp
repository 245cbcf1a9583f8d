#pragma once

#include <fmt/format.h>

#include "mapstage/stage.hpp"

namespace mapstage::stages {

/// The most patrol stops that one stage may draw, over all its routes.
inline constexpr std::int64_t max_patrol_stops = 1'000'000;

/// Draws patrols: each is a set of distinct road cells. Where the road has several routes, each
/// patrol keeps to one of them, since the others may be out of its reach.
class Patrols {
 public:
  /// Fails the run if the road is too short for `stops`, which the setting `key` gave. `routes` may
  /// be null.
  Patrols(Run& run, const Mask& road, const Paths* routes, int stops, std::string_view key)
      : random_(run.random()), lanes_(run.scratch<Memory>().lanes), stops_(std::size_t(stops)) {
    lanes_.resize(routes && routes->size() > 1 ? routes->size() : 1);
    for (std::size_t lane = 0; lane < lanes_.size() && stops > 0; ++lane) {
      std::vector<Cell>& cells = lanes_[lane];
      cells.clear();
      if (lanes_.size() == 1) {
        road.for_each([&](Cell cell) { cells.push_back(cell); });
      } else {
        list_once((*routes)[lane], run.scratch<Memory>().unlisted = road, cells);
      }
      if (cells.size() >= stops_) continue;
      run.fail(
          fmt::format("{} has only {} cells for {} distinct patrol points: lower {}, or "
                      "lengthen the road",
                      lanes_.size() == 1 ? "the road" : "a route", cells.size(), stops, key));
    }
  }

  /// The number of routes, or 1 if patrols take the whole road.
  std::size_t lanes() const { return lanes_.size(); }

  /// Valid until the next call.
  std::span<const Cell> next(std::size_t lane) { return random_.sample(lanes_[lane], stops_); }

 private:
  struct Memory {
    std::vector<std::vector<Cell>> lanes;
    Mask unlisted;
  };

  static void list_once(std::span<const Cell> route, Mask& unlisted, std::vector<Cell>& cells) {
    for (const Cell cell : route) {
      if (!unlisted.test(cell)) continue;
      unlisted.clear(cell);
      cells.push_back(cell);
    }
  }

  Random& random_;
  std::vector<std::vector<Cell>>& lanes_;
  std::size_t stops_;
};

}  // namespace mapstage::stages
