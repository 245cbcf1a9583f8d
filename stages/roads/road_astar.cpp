#include "mapstage/registry.hpp"
#include "mapstage/router.hpp"
#include "mapstage/waypoints.hpp"

namespace mapstage::stages {
namespace {

class RoadAstar final : public Stage {
 public:
  static About about() {
    return {"road_astar", 2,
            "Lays a road from place to place through random waypoints, finding each leg with A*.",
            1};
  }
  using Stage::Stage;

  void run(Run& run) const override {
    Road road(run, setup_);
    Router router(road, turn_cost_);
    lead_through_waypoints(road, [&](Cell to) { return router.go_to(to); });
  }

 private:
  RoadSetup setup_{declare()};
  int turn_cost_ = declare_turn_cost(declare());
};

}  // namespace

void add_road_astar(Registry& registry) { registry.add<RoadAstar>(); }

}  // namespace mapstage::stages
