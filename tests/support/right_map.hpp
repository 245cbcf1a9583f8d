// The four rules of a right map, for any pipeline and under any layer names. They are checked cell
// by cell from roles, sources and legends, with none of the toolkit's code and no mask operation.
#pragma once

#include <string>

#include "mapstage/pipeline.hpp"
#include "support/solver.hpp"

namespace mapstage::test {

/// What rule 4 asks of a map.
struct Promised {
  /// The walkable ground is one piece, for a square of this side too. 0 promises nothing.
  int width = 0;
  /// The greater width of an earlier stage, which `symmetry` may keep instead of its own.
  int wider = 0;
  bool framed_doors = false;
  /// A mode of the stage `symmetry`, or empty.
  std::string symmetry{};
  std::optional<LockLayers> locks{};
};

/// What the manual says that these stages promise. It does not ask `Pipeline::promises`.
Promised promised_by(const Pipeline& pipeline);

/// To compare with, which shows the fault when a test fails.
inline const std::string no_fault;

/// The first fault, as in "rule 3: a route jumps at 4,2"; empty for a right map.
std::string fault_of(const MapContext& map, const Promised& promised = {});

}  // namespace mapstage::test
