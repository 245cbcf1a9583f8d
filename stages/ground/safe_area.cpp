#include <cstdlib>

#include "mapstage/registry.hpp"
#include "mapstage/roles.hpp"

namespace mapstage::stages {
namespace {

class SafeArea final : public Stage {
 public:
  static About about() {
    return {"safe_area", 1,
            "Keeps the ground round each spawn clear of items and towers. Road may cross it."};
  }

  explicit SafeArea(Declaration& declaration) : Stage(declaration) {
    for (const Kind kind : {Kind::tiles, Kind::points})
      declaration.use_all(Role::thing, kind, Access::reads_if_present);
    free_ = declaration.changes_if_present<Mask>("free");
    safe_ = declaration.adds_to<Mask>("safe");
    // An endless world finds its start late, by the roads. Things that are there by then stay.
    if (!declaration.is_endless()) declaration.replaces(safe_.slot);
    declaration.derives_from({Role::spawn});
    declaration.reaches(radius_);
  }

  void run(Run& run) const override {
    Mask& safe = run[safe_];
    for (const std::size_t slot : spawns_) {
      for (const Point& spawn : run[Reads<Points>{slot}]) {
        for (int dy = -radius_; dy <= radius_; ++dy) {
          const int reach = radius_ - std::abs(dy);
          const Rect row{spawn.cell.x - reach, spawn.cell.y + dy, 2 * reach + 1, 1};
          safe.fill(row.clipped(run.frame().area()));
        }
      }
    }
    mark(safe, run.map(), Role::thing, false);
    if (Mask* free = run[free_]) *free -= safe;
  }

 private:
  int radius_ = declare().setting("radius", Integer{0, max_map_side, "cells"}, 2,
                                  "How many steps from a spawn stay clear.");
  std::vector<std::size_t> spawns_ =
      declare().use_all(Role::spawn, Kind::points, Access::reads_if_present);
  std::optional<Writes<Mask>> free_;
  Writes<Mask> safe_;
};

}  // namespace

void add_safe_area(Registry& registry) { registry.add<SafeArea>(); }

}  // namespace mapstage::stages
