// The patterns that each cell can still be.
#pragma once

#include "wfc/support/set_table.hpp"
#include "wfc/support/surface.hpp"

namespace mapstage::stages::wfc {

/// A set of patterns for each cell. A ring of empty sets lies round them, so that propagation needs
/// no edge test.
struct Wave {
  Wave(Surface shape, const Rules& rules)
      : surface(shape),
        sets(std::size_t(shape.area().grown(1).area())),
        table(rules, sets.size()) {}

  /// Lets every cell be any of `patterns`, and makes those the usual set.
  void fill(std::span<const Word> patterns);

  std::uint32_t stride() const { return std::uint32_t(surface.size.width) + 2; }
  std::uint32_t index(Cell cell) const {
    return std::uint32_t(cell.y + 1) * stride() + std::uint32_t(cell.x + 1);
  }
  Cell cell(std::uint32_t index) const {
    return {int(index % stride()) - 1, int(index / stride()) - 1};
  }

  /// For each index, that of the cell which it stands for: the ring beyond a joined edge stands for
  /// the opposite edge. Empty if no edges are joined.
  std::vector<std::uint32_t> homes() const;

  Set& at(Cell cell) { return sets[index(cell)]; }
  std::span<const Word> patterns_at(Cell cell) const { return table.patterns(sets[index(cell)]); }
  /// The lowest pattern that the cell can be.
  std::size_t pattern_at(Cell cell) const { return table.lowest(sets[index(cell)]); }

  Surface surface;
  /// By index.
  std::vector<Set> sets;
  SetTable table;
  /// What most cells can be at the start.
  Set usual = empty_set;
};

}  // namespace mapstage::stages::wfc
