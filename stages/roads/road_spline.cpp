// Each leg is a cubic Bézier curve. It sets off the way the road is heading, and arrives halfway
// between its own direction and the next leg's, so that the curves join without a corner.
//
// The arithmetic is IEEE's +, -, ×, ÷ and square root alone, which give the same bits everywhere.
#include <cmath>

#include "mapstage/registry.hpp"
#include "mapstage/router.hpp"
#include "mapstage/waypoints.hpp"

namespace mapstage::stages {
namespace {

struct Vector {
  double x = 0;
  double y = 0;

  static Vector of(Cell cell) { return {double(cell.x), double(cell.y)}; }
  friend Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y}; }
  friend Vector operator*(Vector a, double factor) { return {a.x * factor, a.y * factor}; }

  double length() const { return std::sqrt(x * x + y * y); }
  Vector unit() const { return length() > 0 ? *this * (1 / length()) : *this; }
  Vector within(Rect rect) const {
    return {std::clamp<double>(x, rect.x, rect.right() - 1),
            std::clamp<double>(y, rect.y, rect.bottom() - 1)};
  }
};

/// Appends the curve, whose control points are not negative, to a path that ends at its start.
void draw_curve(std::vector<Cell>& path, const std::array<Vector, 4>& points) {
  // Straight pieces of about three cells look as round as the grid allows.
  const int pieces = 2 + int((points[3] + points[0] * -1).length() / 2.5);
  for (int piece = 1; piece <= pieces; ++piece) {
    const double t = double(piece) / pieces;
    const double s = 1 - t;
    const Vector at = points[0] * (s * s * s) + points[1] * (3 * s * s * t) +
                      points[2] * (3 * s * t * t) + points[3] * (t * t * t) + Vector{0.5, 0.5};
    draw_line(path, {int(at.x), int(at.y)});
  }
}

/// A single step can only point four ways, so this looks back over several.
Vector heading_of(const Road& road) {
  const std::span<const Cell> route = road.route();
  return Vector::of(route.back() - route[route.size() - std::min<std::size_t>(route.size(), 5)])
      .unit();
}

class RoadSpline final : public Stage {
 public:
  static About about() {
    return {"road_spline", 2,
            "Lays a road that curves smoothly from place to place through random waypoints.", 1};
  }
  using Stage::Stage;

  void run(Run& run) const override {
    Road road(run, setup_);
    Router router(road, /*turn_cost=*/0);
    std::vector<Cell>& guide = run.scratch<Memory>().guide;
    const Rect map = run.frame().area();

    const LayLegAhead lay_curve = [&](Cell to, std::span<const Cell> unvisited) {
      const Cell next = unvisited.empty() ? road.goal() : unvisited[nearest_to(to, unvisited)];
      const Vector chord = Vector::of(to - road.head());
      const Vector arrival = (chord.unit() + Vector::of(next - to).unit()).unit();
      const double handle = chord.length() * roundness_;
      const Vector start = Vector::of(road.head());
      const Vector end = Vector::of(to);
      guide.assign(1, road.head());
      // A Bézier curve stays between its control points, and so on the map.
      draw_curve(guide, {start, (start + heading_of(road) * handle).within(map),
                         (end + arrival * -handle).within(map), end});
      return router.follow(guide);
    };
    road.lay_stretches([&] { return visit_waypoints(road, lay_curve); });
  }

 private:
  struct Memory {
    std::vector<Cell> guide;
  };

  RoadSetup setup_{declare()};
  double roundness_ = declare().setting(
      "roundness", Number{0, 1}, 0.45,
      "How widely the road swings round a waypoint. 0 joins waypoints by straight lines.");
};

}  // namespace

void add_road_spline(Registry& registry) { registry.add<RoadSpline>(); }

}  // namespace mapstage::stages
