#include "mapstage/registry.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/sites.hpp"

namespace mapstage::stages {
namespace {

class Scatter final : public Stage {
 public:
  static About about() {
    return {"scatter", 2, "Places single things, evenly spaced, on chosen kinds of free ground.",
            1};
  }

  explicit Scatter(Declaration& declaration) : Stage(declaration) {
    Symbol symbol = symbol_for(declaration.meanings(), tile_);
    symbol.blocks = blocks_.value_or(symbol.blocks);
    symbol.point = declaration
                       .optional("points", Text{},
                                 "A points layer that also gets each thing, for the game to use.")
                       .value_or("");
    if (symbol.tile.name.empty() && symbol.point.empty())
      declaration.reject("tile", "with the tile none, nothing would be placed: give points");
    const std::string usual = symbol.role == Role::thing ? symbol.layer : "items";
    brush_ = thing_brush(declaration, symbol, layer_.value_or(usual), variants_);
  }

  void run(Run& run) const override {
    if (!brush_.tiles) run.corrects("none was a tile");
    const Ground ground(run, ground_);
    const Painter painter(run, brush_);
    Mask sites = sites_.allowed(run, ground);
    if (const auto [width, height] = brush_.size; width * height > 1)
      sites = places_for({0, 0, width, height}, sites, run.frame().area());
    sites_.fill(run, std::move(sites), [&](Cell cell) {
      if (!ground.allows(cell, brush_)) return false;
      painter.put(cell, run.random().below(variants_));
      return true;
    });
  }

 private:
  std::string tile_ = declare().setting("tile", Text{}, "tree",
                                        "The meaning of the tile, or none for points alone.");
  int variants_ = declare().setting("variants", Integer{1, max_variants}, 1,
                                    "How many looks the tile has. Each thing gets one at random.");
  std::optional<bool> blocks_ = declare().optional(
      "blocks", Flag{},
      "Whether each thing makes its cell unwalkable. Left out, the meaning decides.");
  std::optional<std::string> layer_ = declare().optional(
      "layer", Text{},
      "The tile layer to draw on. Left out, it is tree for plants, and items for the rest.");
  Sites sites_{declare(), 4};
  Ground::Layers ground_{declare()};
  Brush brush_;
};

}  // namespace

void add_scatter(Registry& registry) { registry.add<Scatter>(); }

}  // namespace mapstage::stages
