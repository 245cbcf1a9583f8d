#include "mapstage/footprints.hpp"
#include "mapstage/names.hpp"
#include "mapstage/registry.hpp"

namespace mapstage::stages {
namespace {

class Border final : public Stage {
 public:
  static About about() {
    return {"border", 1, "Puts a ring of blocking trees round the outside of the playing area."};
  }

  explicit Border(Declaration& declaration) : Stage(declaration) {
    declaration.needs_margin(thickness_);
    declaration.keeps_promises();
    declaration.draws(border_.slot, tile_);
    if (grass_) declaration.draws(grass_->slot, "");
    refuse_footprint(declaration, tile_);
    if (same_name(tile_, "none")) declaration.reject("tile", "tile: the ring needs one to show");
  }

  void run(Run& run) const override {
    const Rect area = run.frame().area();
    Tiles& border = run[border_];
    const TileId tile = border.id(tile_, 0, true);
    border.fill(area.grown(thickness_), tile);
    border.fill(area, no_tile);
    run[walkable_] -= border.used();
    if (Tiles* grass = run[grass_]) {
      // The ring stands on more of the ground that is there.
      grass->paint(border.used(), grass->legend().size() > 1 ? TileId{1} : grass->id("grass"));
    }
  }

 private:
  int thickness_ =
      declare().setting("thickness", Integer{1, max_margin, "cells"}, 1, "The width of the ring.");
  std::string tile_ =
      declare().setting("tile", Text{}, "border_tree", "The meaning of the ring's tile.");
  Writes<Mask> walkable_ = declare().changes<Mask>("walkable");
  std::optional<Writes<Tiles>> grass_ = declare().changes_if_present<Tiles>("grass");
  Writes<Tiles> border_ = declare().creates<Tiles>("border");
};

}  // namespace

void add_border(Registry& registry) { registry.add<Border>(); }

}  // namespace mapstage::stages
