#include <fmt/format.h>

#include <cmath>

#include "mapstage/registry.hpp"
#include "mapstage/router.hpp"
#include "mapstage/waypoints.hpp"
#include "roads/support/meanders.hpp"

namespace mapstage::stages {
namespace {

class RoadWalk final : public Stage {
 public:
  static About about() {
    return {"road_walk", 2,
            "Lays one meandering road that never touches itself, as in tower defence.", 1};
  }
  using Stage::Stage;

  void run(Run& run) const override {
    Road road(run, setup_);
    road.lay_stretches([&] { return lay_stretch(road); });
  }

 private:
  std::span<const Cell> lay_stretch(Road& road) const {
    Run& run = road.run();
    // A cheapest way never touches itself, or it would have a shortcut.
    if (!road.follow_plan() && !Router(road).go_to(road.goal())) {
      road.reachable();
      run.fail("the road that is there leaves no clean way to " + run.layer(setup_.to).name +
               ": set clean: false");
    }
    auto& meanders = run.scratch<Meanders>();
    const int gap = gap_ + setup_.width - 1;
    meanders.start(road, gap);

    // A tour of n random legs in an area A has a length in proportion to the root of n × A.
    // IEEE's square root is exact, and so the same everywhere.
    const double tour = std::sqrt(double((road.waypoint_count() + 1) * road.area().area()));
    meanders.grow(meanders.length() + std::int64_t(meander_ * tour), gap);
    // On a cramped map, room for the waypoints matters more than the gap.
    meanders.grow(road.waypoint_count() + 2, setup_.width);

    if (!road.extend(meanders.path())) road.follow_plan();
    const std::span<const Cell> waypoints = waypoints_along_route(road);
    if (!road.is_planned() && waypoints.size() < std::size_t(setup_.waypoint_count)) {
      run.fail(
          fmt::format("a road that never touches itself found room for only {} of the {} "
                      "waypoints: ask for fewer, or give the road more room",
                      waypoints.size(), setup_.waypoint_count));
    }
    return waypoints;
  }

  RoadSetup setup_{declare()};
  double meander_ = declare().setting("meander", Number{0, 1000}, 1.4,
                                      "How much it winds, as do more waypoints. 0 gives the "
                                      "shortest road; much more fills the area.");
  int gap_ = declare().setting("gap", Integer{1, 1000, "cells"}, 2,
                               "The room that is left between lanes, as for towers.");
};

}  // namespace

void add_road_walk(Registry& registry) { registry.add<RoadWalk>(); }

}  // namespace mapstage::stages
