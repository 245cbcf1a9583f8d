#include "road_zigzag.hpp"

#include <mapstage/router.hpp>
#include <mapstage/waypoints.hpp>

using namespace mapstage;

namespace {

/// The cells of a staircase between two cells.
std::vector<Cell> staircase(Cell from, Cell to, int stride, bool sideways) {
  std::vector<Cell> cells{from};
  for (; cells.back() != to; sideways = !sideways) {
    const Cell gap = to - cells.back();
    const Cell step = sideways ? Cell{std::clamp(gap.x, -stride, stride), 0}
                               : Cell{0, std::clamp(gap.y, -stride, stride)};
    draw_line(cells, cells.back() + step);
  }
  return cells;
}

class RoadZigzag final : public Stage {
 public:
  static About about() {
    return {"road_zigzag", 1, "Lays a road that climbs from waypoint to waypoint in stairs."};
  }
  using Stage::Stage;

  void run(Run& run) const override {
    Road road(run, setup_);
    Router router(road);
    lead_through_waypoints(road, [&](Cell to) {
      const bool sideways = run.random().chance(0.5);
      return router.follow(staircase(road.head(), to, stride_, sideways));
    });
  }

 private:
  RoadSetup setup_{declare()};
  int stride_ = declare().setting("stride", Integer{1, 100, "cells"}, 3, "The size of a stair.");
};

}  // namespace

void add_road_zigzag(Registry& registry) { registry.add<RoadZigzag>(); }
