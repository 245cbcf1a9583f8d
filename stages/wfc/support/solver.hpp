// Wave Function Collapse (Gumin, 2016): choose a cell's pattern by weight, propagate what follows
// from it, and repeat.
#pragma once

#include <functional>
#include <optional>

#include "mapstage/random.hpp"
#include "wfc/support/wave.hpp"

namespace mapstage::stages::wfc {

/// No pattern left in `cell` may lie beside any that is left in its neighbour on `side`.
struct Contradiction {
  Cell cell;
  std::size_t side = 0;
  std::vector<Word> here;
  std::vector<Word> there;
  /// Whether it follows from the rules and the starting wave alone, so that no choice avoids it.
  bool certain = false;
};

/// The lines along which cells are chosen, to and fro.
enum class Order { rows, diagonals };

struct Search {
  /// Cells to choose before all others.
  std::span<const Cell> first{};
  /// Millions of steps that one spot may take, and hundreds that the average cell may.
  int effort = 0;
  std::function<void()> checkpoint = [] {};
  Order order = Order::rows;
};

/// Removes the patterns that the rules leave no room for, making no choice.
std::optional<Contradiction> propagate(Wave& wave);

/// Leaves one pattern in each cell of `wave`, or else returns the contradiction at which it gave
/// up.
std::optional<Contradiction> collapse(Wave& wave, Random& random, const Search& search);

}  // namespace mapstage::stages::wfc
