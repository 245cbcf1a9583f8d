// Farthest point sampling (Gonzalez, 1985) by walks: each spawn goes where the nearest of the
// others is farthest.
#pragma once

#include <span>
#include <vector>

#include "mapstage/layers.hpp"

namespace mapstage::stages {

class Farthest {
 public:
  /// `ground` is one piece, and must outlive this.
  explicit Farthest(const Mask& ground) : ground_(ground) {}

  /// The site with the longest walk from the nearest of `starts`; of several, the one that a
  /// breadth-first search finds last. All lie on the ground. With more than one start, the list
  /// must begin with that of the last call.
  Cell among(const Mask& sites, std::span<const Cell> starts);

 private:
  void add_start(Cell start);
  std::vector<Cell> farthest_sites(const Mask& sites);
  Mask shortest_ways_to(std::vector<Cell> cells) const;

  const Mask& ground_;
  /// The steps from the nearest of the first `known_` starts, and -1 off the ground.
  Field steps_;
  std::size_t known_ = 0;
  /// For each word of a mask, a number that none of its cells' steps exceeds.
  std::vector<int> ceilings_;
};

}  // namespace mapstage::stages
