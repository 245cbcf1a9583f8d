#include <mapstage/placing.hpp>
#include <mapstage/plugins.hpp>

using namespace mapstage;

namespace {

class LavaPoolsStage final : public Stage {
 public:
  // Raise the revision whenever the same settings and seed start to give a different map.
  static About about() { return {"lava_pools", 1, "Scatters things over the free ground."}; }
  using Stage::Stage;

  // Draw from run.random() alone, so that a seed always gives the same map.
  void run(Run& run) const override {
    Ground ground(run, ground_);
    Picker picker(ground.free(), run.random());
    Tiles& tiles = run[tiles_];
    for (int placed = 0; placed < count_; ++placed) {
      const auto cell = picker.pick([&](Cell free) { return ground.place(free, blocks_); });
      if (!cell) run.fail("there is room for only " + std::to_string(placed) + ": lower count");
      tiles.set(*cell, tiles.id("lava_pools"));
    }
  }

 private:
  // Help, validation and the schema all come from these declarations.
  int count_ = declare().setting("count", Integer{0, 100000}, 12, "How many to place.");
  bool blocks_ = declare().setting("blocks", Flag{}, false, "Whether they block their cells.");
  Ground::Layers ground_{declare()};
  Writes<Tiles> tiles_ = declare().creates<Tiles>("lava_pools_tiles");
};

}  // namespace

// A program of your own can compile this file and call this, in place of loading the plugin.
void add_lava_pools(Registry& registry) { registry.add<LavaPoolsStage>(); }

MAPSTAGE_PLUGIN(add_lava_pools)
