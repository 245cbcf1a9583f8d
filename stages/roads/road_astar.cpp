#include "mapstage/path_finder.hpp"
#include "mapstage/registry.hpp"
#include "mapstage/waypoints.hpp"

namespace mapstage::stages {
namespace {

class RoadAstar final : public Stage {
 public:
  static About about() {
    return {"road_astar", 1,
            "Lays a road from spawn to spawn through random waypoints, finding each leg with A*."};
  }
  using Stage::Stage;

  void run(Run& run) const override {
    Road road(run, setup_);
    auto& finder = run.scratch<PathFinder>();
    PathQuery query{.open = road.open(), .cost = run[setup_.cost], .turn_cost = turn_cost_};
    if (query.cost) query.least_cost = least_cost(*query.cost, road.open());
    if (setup_.clean) query.clean_road = &road.cells();

    lead_through_waypoints(road, [&](Cell to) {
      query.from = road.head();
      query.came_from = road.before_head();
      query.to = to;
      // On open ground the two L-shaped ways cost the same, and this picks between them.
      query.horizontal_first = run.random().chance(0.5);
      return road.extend(finder.find(query));
    });
  }

 private:
  RoadSetup setup_{declare()};
  int turn_cost_ =
      declare().setting("turn_cost", Integer{0, 1000, "cells"}, 2,
                        "The detour that is worth saving one turn. More makes straighter roads.");
};

}  // namespace

void add_road_astar(Registry& registry) { registry.add<RoadAstar>(); }

}  // namespace mapstage::stages
