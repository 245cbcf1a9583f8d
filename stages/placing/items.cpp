#include <fmt/format.h>

#include "mapstage/placing.hpp"
#include "mapstage/registry.hpp"

namespace mapstage::stages {
namespace {

class Items final : public Stage {
 public:
  static About about() {
    return {"items", 1, "Places small clusters, such as stones or trees, on free cells."};
  }
  using Stage::Stage;

  void run(Run& run) const override {
    Ground ground(run, ground_);
    Random& random = run.random();
    Tiles& tiles = run[tiles_];
    std::array<TileId, max_variants> looks;
    for (int variant = 0; variant < variants_; ++variant)
      looks[std::size_t(variant)] = tiles.id(tile_, variant);

    const auto place = [&](Cell cell) {
      if (!ground.place(cell, blocks_)) return false;
      tiles.set(cell, looks[variants_ > 1 ? std::size_t(random.below(variants_)) : 0]);
      return true;
    };
    Picker centres(ground.free(), random);
    for (int cluster = 0; cluster < clusters_; ++cluster) {
      if (cluster % 4096 == 4095) run.checkpoint();
      const std::optional<Cell> centre = centres.pick(place);
      if (!centre) {
        run.fail(
            fmt::format("there is room for only {} of the {} clusters: lower clusters or spread, "
                        "or enlarge the map",
                        cluster, clusters_));
      }
      // Gathering the sides first leaves one unpredictable branch for a cluster, not four.
      unsigned sides = 0;
      for (unsigned side = 0; side < 4; ++side) sides |= unsigned{random.chance(spread_)} << side;
      for (; sides != 0; sides &= sides - 1)
        place(*centre + steps[std::size_t(std::countr_zero(sides))]);
    }
  }

 private:
  static constexpr int max_variants = 256;

  std::string layer_ = declare().setting("layer", Text{}, "items",
                                         "The tile layer to draw on. It is created if it is new.");
  std::string tile_ = declare().setting("tile", Text{}, "stone", "The meaning of the tile.");
  int variants_ = declare().setting("variants", Integer{1, max_variants}, 1,
                                    "How many looks the tile has. Each cell gets one at random.");
  int clusters_ = declare().setting("clusters", Integer{0, 100'000'000}, 8, "How many clusters.");
  double spread_ =
      declare().setting("spread", Number{0, 1}, 0.5,
                        "The chance that each free neighbour of a cluster's centre joins it.");
  bool blocks_ =
      declare().setting("blocks", Flag{}, true, "Whether the items make their cells unwalkable.");
  Ground::Layers ground_{declare()};
  Writes<Tiles> tiles_ = declare().adds_to<Tiles>(layer_);
};

}  // namespace

void add_items(Registry& registry) { registry.add<Items>(); }

}  // namespace mapstage::stages
