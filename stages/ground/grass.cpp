#include "mapstage/registry.hpp"

namespace mapstage::stages {
namespace {

class Grass final : public Stage {
 public:
  static About about() { return {"grass", 1, "Covers the playing area with walkable ground."}; }
  using Stage::Stage;

  void run(Run& run) const override {
    Tiles& grass = run[grass_];
    run[walkable_].fill(run.frame().area());
    grass.paint(run[walkable_], grass.id(tile_));
  }

 private:
  std::string tile_ =
      declare().setting("tile", Text{}, "grass", "The meaning of the ground's tile.");
  Writes<Tiles> grass_ = declare().creates<Tiles>("grass");
  Writes<Mask> walkable_ = declare().creates<Mask>("walkable");
};

}  // namespace

void add_grass(Registry& registry) { registry.add<Grass>(); }

}  // namespace mapstage::stages
