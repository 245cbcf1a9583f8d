// The arithmetic of rectangles that a layout needs.
#pragma once

#include "mapstage/reach.hpp"

namespace mapstage::stages::rooms {

constexpr Cell corner(Rect rect) { return {rect.x, rect.y}; }
constexpr Cell times(Cell step, int count) { return {step.x * count, step.y * count}; }
/// Above 0 if `b` points to the right of `a`.
constexpr std::int64_t cross(Cell a, Cell b) {
  return std::int64_t{a.x} * b.y - std::int64_t{a.y} * b.x;
}

constexpr bool overlap(Rect a, Rect b) {
  return a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom();
}

}  // namespace mapstage::stages::rooms
