#include "mapstage/grid_file.hpp"
#include "mapstage/registry.hpp"
#include "placing/support/sites.hpp"

namespace mapstage::stages {
namespace {

class Scatter final : public Stage {
 public:
  static About about() {
    return {"scatter", 1, "Places single things, evenly spaced, on chosen kinds of free ground."};
  }

  explicit Scatter(Declaration& declaration) : Stage(declaration) {
    if (const auto name = declaration.optional(
            "points", Text{}, "A points layer that also gets each thing, for the game to use.")) {
      points_ = declaration.adds_to<Points>(*name);
    }
  }

  void run(Run& run) const override {
    Ground ground(run, ground_);
    Tiles& tiles = run[tiles_];
    Points* points = run[points_];
    std::vector<TileId> looks(variants_);
    for (int variant = 0; variant < variants_; ++variant)
      looks[variant] = tiles.id(thing_.tile.name, variant);

    sites_.fill(run, sites_.allowed(run, ground), [&](Cell cell) {
      if (!ground.place(cell, blocks_)) return false;
      tiles.set(cell, looks[run.random().below(variants_)]);
      if (points) points->push_back({cell});
      return true;
    });
  }

 private:
  Symbol thing_ = symbol_for(declare().setting("tile", Text{}, "tree", "The meaning of the tile."));
  int variants_ = declare().setting("variants", Integer{1, 256}, 1,
                                    "How many looks the tile has. Each thing gets one at random.");
  bool blocks_ = declare()
                     .optional("blocks", Flag{},
                               "Whether each thing makes its cell unwalkable. Left out, stones, "
                               "pillars and the like do, and plants do not.")
                     .value_or(thing_.blocks);
  std::string layer_ = declare()
                           .optional("layer", Text{},
                                     "The tile layer to draw on. Left out, it is tree for plants, "
                                     "and items for the rest.")
                           .value_or(is_usual_thing_layer(thing_.layer) ? thing_.layer : "items");
  Sites sites_{declare(), 4};
  Ground::Layers ground_{declare()};
  Writes<Tiles> tiles_ = declare().adds_to<Tiles>(layer_);
  std::optional<Writes<Points>> points_;
};

}  // namespace

void add_scatter(Registry& registry) { registry.add<Scatter>(); }

}  // namespace mapstage::stages
