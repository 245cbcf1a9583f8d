#include "mapstage/registry.hpp"

namespace mapstage::stages {
namespace {

class FreeCells final : public Stage {
 public:
  static About about() {
    return {"free_cells", 1,
            "Marks where things may be placed: walkable ground that is not road, safe area or a "
            "spawn."};
  }

  explicit FreeCells(Declaration& declaration) : Stage(declaration) {
    if (started_) declaration.must_precede_placing("they could land on road, spawns or walls");
  }

  void run(Run& run) const override {
    Mask& free = run[free_];
    started_ ? free &= run[walkable_] : free = run[walkable_];
    if (const Tiles* road = run[road_]) free -= road->used();
    if (const Mask* safe = run[safe_]) free -= *safe;
    for (const Points* spawns : {run[enemy_start_], run[player_start_]}) {
      if (!spawns) continue;
      for (const Point& spawn : *spawns) free.clear(spawn.cell);
    }
  }

 private:
  Reads<Mask> walkable_ = declare().reads<Mask>("walkable");
  std::optional<Reads<Tiles>> road_ = declare().reads_if_present<Tiles>("road");
  std::optional<Reads<Mask>> safe_ = declare().reads_if_present<Mask>("safe");
  std::optional<Reads<Points>> enemy_start_ = declare().reads_if_present<Points>("enemy_start");
  std::optional<Reads<Points>> player_start_ = declare().reads_if_present<Points>("player_start");
  /// Whether `load` or `wfc` began the layer, to say where things stand that do not block.
  bool started_ = declare().is_offered("free");
  Writes<Mask> free_ = declare().creates<Mask>("free");
};

}  // namespace

void add_free_cells(Registry& registry) { registry.add<FreeCells>(); }

}  // namespace mapstage::stages
