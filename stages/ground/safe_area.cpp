#include <cstdlib>

#include "mapstage/registry.hpp"

namespace mapstage::stages {
namespace {

class SafeArea final : public Stage {
 public:
  static About about() {
    return {"safe_area", 1,
            "Keeps the ground round each spawn clear of items and towers. Road may cross it."};
  }

  explicit SafeArea(Declaration& declaration) : Stage(declaration) {
    declaration.must_precede("free", "things may already stand in the safe areas");
  }

  void run(Run& run) const override {
    for (const Reads<Points> spawns : {enemy_start_, player_start_}) {
      for (const Point& spawn : run[spawns]) {
        for (int dy = -radius_; dy <= radius_; ++dy) {
          const int reach = radius_ - std::abs(dy);
          const Rect row{spawn.cell.x - reach, spawn.cell.y + dy, 2 * reach + 1, 1};
          run[safe_].fill(row.clipped(run.frame().area()));
        }
      }
    }
  }

 private:
  int radius_ = declare().setting("radius", Integer{0, max_map_side, "cells"}, 2,
                                  "How many steps from a spawn stay clear.");
  Reads<Points> enemy_start_ = declare().reads<Points>("enemy_start");
  Reads<Points> player_start_ = declare().reads<Points>("player_start");
  Writes<Mask> safe_ = declare().adds_to<Mask>("safe");
};

}  // namespace

void add_safe_area(Registry& registry) { registry.add<SafeArea>(); }

}  // namespace mapstage::stages
