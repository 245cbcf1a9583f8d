// A model set against one map: from what some cells must be, to a symbol for every cell.
#pragma once

#include "wfc/support/model.hpp"
#include "wfc/support/solver.hpp"

namespace mapstage::stages::wfc {

/// What a cell of the map must be.
struct Demand {
  /// For each symbol, whether it will do.
  std::vector<char> symbols;
  /// The one that the cell gets where no window of the sample fits.
  char16_t usual = 0;
  /// For messages, as in "the road". Empty for the cells that nothing is asked of.
  std::string reason{};
  /// Whether an earlier stage fixed these cells. The overlapping model grows outward from them.
  bool kept = false;
};

struct Puzzle {
  Surface surface;
  /// The first is for ordinary cells.
  std::vector<Demand> demands;
  /// Indexes into `demands`, row by row.
  std::vector<std::uint16_t> cells;
  /// Whether a window round a kept cell must occur in the sample too.
  bool strict = false;
  /// See `Search`.
  int effort = 0;
  Order order = Order::rows;

  void ask(Cell cell, std::size_t demand) {
    cells[std::size_t(cell.y) * std::size_t(surface.size.width) + std::size_t(cell.x)] =
        std::uint16_t(demand);
  }
};

/// Throws ConfigError if the model cannot fill a map of this size whatever the seed, as far as that
/// is quick to tell, or if that takes too much memory.
void check_model(const Model& model, Surface surface);

/// An index into the model's symbols for each cell, row by row. Fails the run if it finds none.
std::vector<char16_t> solve(const Model& model, const Puzzle& puzzle, Run& run);

}  // namespace mapstage::stages::wfc
