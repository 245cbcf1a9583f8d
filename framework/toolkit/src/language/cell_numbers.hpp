// Works out a number for the 64 cells of a mask's word at a time.
#pragma once

#include <array>

#include "mapstage/cell_expressions.hpp"

namespace mapstage {

/// Whether a call that looks at other cells is worked out on the whole map, of which the run has a
/// plot. One that has a region's own `x` or `y` in it cannot be.
bool needs_whole_map(const Run& run, const Expression& call);

/// The steps that `walk` or `distance` counts, and -1 where there is no way.
Field steps_of(const Run& run, const Expression& call);

/// An expression on one map, as a program for a stack machine.
class CellNumbers {
 public:
  using Block = std::array<double, 64>;

  /// `expression` is a number or a comparison.
  CellNumbers(const Run& run, const Expression& expression);

  /// Working memory, of which each thread needs its own.
  using Stack = std::vector<Block>;

  /// Item i is for the cell i to the right of `first`, which is the first of a word. Those past the
  /// bounds mean nothing. The result lies in `stack`.
  const Block& at(Cell first, Stack& stack) const;

 private:
  struct Step {
    Op op = Op::number;
    /// Where on the stack its result goes. Its operands are there and just above.
    std::size_t place = 0;
    double number = 0;
    const Field* layer = nullptr;
    Mask cells{};
    /// Steps, or indexes into `values`.
    Field whole{};
    std::vector<double> values{};
  };

  void compile(const Run& run, const Expression& node, std::size_t place);
  static Step leaf(const Run& run, const Expression& node);
  static Step property(const Run& run, const Expression& node);
  void perform(const Step& step, Cell first, Stack& stack) const;

  Rect bounds_;
  std::vector<Step> steps_;
  std::size_t depth_ = 0;
};

}  // namespace mapstage
