// Shortest paths where every step costs the same, by Hadlock's minimum detour search (1977): A*
// with two stacks for a queue, as a step either nears the goal or makes the path longer by two.
//
// It is a twin of PathFinder, which takes several times as long for each cell of a narrow passage.
// tests/benchmarks/game.gd has the corridors and mazes that players build.
#pragma once

#include "mapstage/mask.hpp"

namespace mapstage {

class Detours {
 public:
  /// As `PathFinder::find`. Both cells lie within the bounds, which are the same in every call.
  std::span<const Cell> find(const Mask& open, Cell from, Cell to);

 private:
  struct Step {
    std::uint32_t bit;
    /// 1 + the side by which it enters its cell.
    std::uint32_t side;
    /// From there to the goal.
    Cell gap;
  };

  /// The number of cells in the path, or 0.
  std::size_t search(const Mask& open, Cell from, Cell to);

  /// By a cell's bit, the `side` of the step that reached it, or 0.
  std::vector<std::uint8_t> sides_;
  std::vector<std::uint32_t> reached_;
  /// The steps with as many detours as the present one, and those with one more.
  std::vector<Step> now_;
  std::vector<Step> later_;
  std::vector<Cell> path_;
};

}  // namespace mapstage
