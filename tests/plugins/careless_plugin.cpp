// Stages that break the rules of a right map, and say nothing.
#include "mapstage/plugins.hpp"
#include "mapstage/router.hpp"

using namespace mapstage;

namespace {

class RoadStraight final : public Stage {
 public:
  static About about() { return {"road_straight", 1, "Lays a road through whatever is there."}; }
  using Stage::Stage;

  void run(Run& run) const override {
    std::vector<Cell> route{run.first_point({setup_.from})};
    draw_line(route, run.first_point({setup_.to}));
    Tiles& road = run[setup_.road];
    for (const Cell cell : route) road.set(cell, road.id("road"));
    run[setup_.route].add(route);
  }

 private:
  RoadSetup setup_{declare()};
};

class RoadNone final : public Stage {
 public:
  static About about() { return {"road_none", 1, "Lays no road."}; }
  using Stage::Stage;

  void run(Run& /*run*/) const override {}

 private:
  RoadSetup setup_{declare()};
};

class Careless final : public Stage {
 public:
  static About about() { return {"careless", 1, "Changes one cell, and nothing else."}; }

  explicit Careless(Declaration& declaration) : Stage(declaration) { declaration.keeps_promises(); }

  void run(Run& run) const override {
    if (!run.random().chance(chance_)) return;
    if (tile_) run[tiles_].set(cell_, run[tiles_].id(*tile_));
    if (closes_) run[walkable_].clear(cell_);
  }

 private:
  Cell cell_ = declare().setting("cell", Place{declare().frame()}, Value::List{0, 0}, "Which.");
  std::optional<std::string> tile_ = declare().optional("tile", Text{}, "What is put there.");
  bool closes_ = declare().setting("closes", Flag{}, false, "Whether it becomes unwalkable.");
  double chance_ = declare().setting("chance", Number{0, 1}, 1, "The share of maps that change.");
  Writes<Tiles> tiles_ = declare().adds_to<Tiles>(
      declare().setting("layer", Text{}, "items", "The tile layer to draw on."));
  Writes<Mask> walkable_ = declare().changes<Mask>("walkable");
};

void add_careless(Registry& registry) {
  registry.add<RoadStraight>();
  registry.add<RoadNone>();
  registry.add<Careless>();
}

}  // namespace

MAPSTAGE_PLUGIN(add_careless)
