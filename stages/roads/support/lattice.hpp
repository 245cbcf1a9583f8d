// A coarse grid of nodes over the road area.
#pragma once

#include <optional>
#include <vector>

#include "mapstage/road.hpp"

namespace mapstage::stages {

/// Nodes are numbered row by row, with a ring of absent ones around, so that every node that is
/// present has four neighbours.
class Lattice {
 public:
  /// Spreads nodes evenly from edge to edge of the road area, at least `spacing` cells apart. A
  /// node on blocked ground moves to a cell beside it, or is absent.
  void spread(const Road& road, int spacing);

  int size() const { return int(cells_.size()); }
  bool present(int node) const { return cells_[std::size_t(node)].has_value(); }
  Cell cell(int node) const { return *cells_[std::size_t(node)]; }
  int beside(int node, std::size_t side) const { return node + offsets_[side]; }

  /// The present node that is fewest steps from a cell, if there is any.
  std::optional<int> nearest(Cell to) const;

 private:
  std::vector<std::optional<Cell>> cells_;
  std::vector<int> xs_;
  std::vector<int> ys_;
  std::array<int, 4> offsets_{};
};

}  // namespace mapstage::stages
