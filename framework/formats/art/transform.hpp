// Affine maps of positions.
#pragma once

#include <algorithm>
#include <cmath>

#include "mapstage/projection.hpp"

namespace mapstage {

inline Position operator+(Position a, Position b) { return {a.x + b.x, a.y + b.y}; }
inline Position operator-(Position a, Position b) { return {a.x - b.x, a.y - b.y}; }

/// Laid out as Godot's Transform2D: where the two unit steps and the origin go.
struct Transform {
  Position x{1, 0};
  Position y{0, 1};
  Position origin{};

  static Transform moving(Position by) { return {.origin = by}; }
  static Transform scaling(double across, double down) { return {{across, 0}, {0, down}}; }

  Position step(Position by) const { return {x.x * by.x + y.x * by.y, x.y * by.x + y.y * by.y}; }
  Position operator()(Position at) const { return origin + step(at); }
  /// `first`, and then this.
  Transform operator*(const Transform& first) const {
    return {step(first.x), step(first.y), (*this)(first.origin)};
  }

  double determinant() const { return x.x * y.y - y.x * x.y; }
  /// The determinant must not be 0.
  Transform inverse() const {
    const double area = determinant();
    const Transform turn{{y.y / area, -x.y / area}, {-y.x / area, x.x / area}};
    return turn * moving(Position{} - origin);
  }

  /// The pixels whose centres lie in the box round the image of `rect`.
  Rect box(Rect rect) const {
    constexpr double farthest = 1 << 29;
    Position low{farthest, farthest};
    Position high{-farthest, -farthest};
    for (const int across : {rect.x, rect.right()}) {
      for (const int down : {rect.y, rect.bottom()}) {
        const Position at = (*this)({double(across), double(down)});
        low = {std::min(low.x, at.x), std::min(low.y, at.y)};
        high = {std::max(high.x, at.x), std::max(high.y, at.y)};
      }
    }
    const auto edge = [&](double at) {
      return int(std::floor(std::clamp(at, -farthest, farthest) + 0.5));
    };
    return {edge(low.x), edge(low.y), edge(high.x) - edge(low.x), edge(high.y) - edge(low.y)};
  }
};

}  // namespace mapstage
