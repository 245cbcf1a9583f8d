// Rivers in an endless world, planned on a coarse lattice.
#pragma once

#include "mapstage/drainage.hpp"

namespace mapstage::stages {

struct RiverLattice {
  /// The side of the lattice's squares, each of which has one node.
  int spacing = 0;
  /// How far water runs before it is a river.
  int min_length = 0;
  /// At a source, and the greatest.
  std::array<int, 2> width{};
  double meander = 0;

  int reach() const;

  /// Adds a path for each stretch of river that may touch `Run::wanted`, and returns their cells.
  Mask lay(const Run& run, const Watershed& ground, Paths& rivers) const;
};

}  // namespace mapstage::stages
