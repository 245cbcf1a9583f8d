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
    constexpr std::string_view otherwise = "things may already stand in the safe areas";
    // What a drawing has beside a spawn is the designer's choice.
    if (declaration.came_with_map("free")) {
      declaration.must_precede_placing(otherwise);
    } else if (declaration.has_layer("free")) {
      declaration.reject(
          "", "move this stage before wfc and free_cells: here, " + std::string(otherwise));
    }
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
    for (const Reads<Tiles> layer : things_) run[safe_] -= run[layer].used();
    if (const Points* towers = run[towers_]) {
      for (const Point& tower : *towers) run[safe_].clear(tower.cell);
    }
    if (Mask* free = run[free_]) *free -= run[safe_];
  }

 private:
  std::vector<Reads<Tiles>> declare_things() {
    std::vector<Reads<Tiles>> layers;
    for (const std::string& name : declare().thing_layers(Kind::tiles)) {
      if (const auto layer = declare().reads_if_present<Tiles>(name)) layers.push_back(*layer);
    }
    return layers;
  }

  int radius_ = declare().setting("radius", Integer{0, max_map_side, "cells"}, 2,
                                  "How many steps from a spawn stay clear.");
  Reads<Points> enemy_start_ = declare().reads<Points>("enemy_start");
  Reads<Points> player_start_ = declare().reads<Points>("player_start");
  std::vector<Reads<Tiles>> things_ = declare_things();
  std::optional<Reads<Points>> towers_ = declare().reads_if_present<Points>("towers");
  std::optional<Writes<Mask>> free_ = declare().changes_if_present<Mask>("free");
  Writes<Mask> safe_ = declare().adds_to<Mask>("safe");
};

}  // namespace

void add_safe_area(Registry& registry) { registry.add<SafeArea>(); }

}  // namespace mapstage::stages
