#include <fmt/format.h>

#include "mapstage/count.hpp"
#include "mapstage/placing.hpp"
#include "mapstage/registry.hpp"
#include "mapstage/selection.hpp"
#include "mapstage/shapes.hpp"

namespace mapstage::stages {
namespace {

class Items final : public Stage {
 public:
  static About about() {
    return {"items", 2, "Places small clusters, such as stones or trees, on free cells.", 1};
  }

  explicit Items(Declaration& declaration) : Stage(declaration) {
    const Meaning* meaning = declaration.meanings().find(tile_);
    const bool blocks = blocks_.value_or(!meaning || meaning->blocks);
    brush_ = thing_brush(declaration, stated_symbol(declaration.meanings(), tile_, blocks), layer_,
                         variants_);
    for (Cell& step : beside_) step = {step.x * brush_.size.width, step.y * brush_.size.height};
    if (!brush_.tiles && declaration.ok())
      declaration.reject("tile", "tile: items need one to show");
  }

  void run(Run& run) const override {
    if (!blocks_ && !brush_.blocks) run.corrects(tile_ + " blocked");
    const Ground ground(run, ground_);
    const Painter painter(run, brush_);
    Random& random = run.random();
    Mask chosen;
    const Size size = brush_.size;
    if (where_) where_->narrow(run, chosen = ground.free());
    if (where_ && size != Size{1, 1})
      chosen = places_for({0, 0, size.width, size.height}, chosen, run.frame().area());
    const Mask& sites = where_ ? chosen : ground.free();
    const auto place = [&](Cell cell) {
      if ((where_ && !chosen.test(cell)) || !ground.allows(cell, brush_)) return false;
      painter.put(cell, variants_ > 1 ? random.below(variants_) : 0);
      return true;
    };
    const int clusters = clusters_.draw(random);
    Picker centres(sites, random);
    for (int cluster = 0; cluster < clusters; ++cluster) {
      if (cluster % 4096 == 4095) run.checkpoint();
      const std::optional<Cell> centre = centres.pick(place);
      if (!centre) {
        run.fail(
            fmt::format("there is room for only {} of the {} clusters: lower clusters or spread, "
                        "or enlarge the map",
                        cluster, clusters));
      }
      // Gathering the sides first leaves one unpredictable branch for a cluster, not four.
      unsigned sides = 0;
      for (unsigned side = 0; side < 4; ++side) sides |= unsigned{random.chance(spread_)} << side;
      for (; sides != 0; sides &= sides - 1)
        place(*centre + beside_[std::size_t(std::countr_zero(sides))]);
    }
  }

 private:
  std::string layer_ = declare().setting("layer", Text{}, "items",
                                         "The tile layer to draw on. It is created if it is new.");
  std::string tile_ = declare().setting("tile", Text{}, "stone", "The meaning of the tile.");
  int variants_ = declare().setting("variants", Integer{1, max_variants}, 1,
                                    "How many looks the tile has. Each cell gets one at random.");
  Count clusters_ = declare().setting("clusters", CountSetting{{0, 100'000'000}}, 8,
                                      "How many clusters; [3, 6] draws a count for each seed.");
  double spread_ =
      declare().setting("spread", Number{0, 1}, 0.5,
                        "The chance that each free neighbour of a cluster's centre joins it.");
  std::optional<bool> blocks_ = declare().optional(
      "blocks", Flag{},
      "Whether the items make their cells unwalkable. Left out, the meaning decides, and one that "
      "is not declared blocks.");
  std::optional<Selection> where_ = declare_selection(
      declare(), "where", "The cells that items may cover, as in not near(road, 2).");
  Ground::Layers ground_{declare()};
  Brush brush_;
  /// For each side, the step to the next footprint.
  std::array<Cell, 4> beside_ = steps;
};

}  // namespace

void add_items(Registry& registry) { registry.add<Items>(); }

}  // namespace mapstage::stages
