// The functions and signs of the language.
#pragma once

#include <array>

#include "mapstage/expression.hpp"

namespace mapstage {

struct Function {
  std::string_view name;
  Op op;
  std::size_t fewest;
  std::size_t most;
  std::string_view example;
};

inline constexpr std::array<Function, 10> functions{{
    {"near", Op::grown, 2, 2, "near(water, 2)"},
    {"inside", Op::shrunk, 2, 2, "inside(rooms, 1)"},
    {"at", Op::shifted, 3, 3, "at(wall, 0, -1)"},
    {"chance", Op::chance, 1, 1, "chance(0.4)"},
    {"walk", Op::walk, 1, 1, "walk(player_start)"},
    {"distance", Op::distance, 1, 1, "distance(water)"},
    {"layer", Op::layer, 1, 1, "layer(grass)"},
    {"min", Op::least, 2, SIZE_MAX, "min(depth, 5)"},
    {"max", Op::greatest, 2, SIZE_MAX, "max(depth, 5)"},
    {"abs", Op::magnitude, 1, 1, "abs(x - 20)"},
}};

/// Null if `op` is no function.
inline const Function* function_of(Op op) {
  for (const Function& function : functions) {
    if (function.op == op) return &function;
  }
  return nullptr;
}

}  // namespace mapstage
