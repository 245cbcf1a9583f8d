#include <fmt/format.h>

#include "mapstage/promises.hpp"
#include "mapstage/registry.hpp"

namespace mapstage::stages {
namespace {

constexpr Size recipe_size{45, 22};

/// A cell of the 45×22 recipe, moved in proportion. Edge cells stay on the edge.
Cell in_proportion(Cell cell, Size size) {
  const auto scale = [](int value, int from, int to) {
    return (value * (to - 1) + (from - 1) / 2) / (from - 1);
  };
  return {scale(cell.x, recipe_size.width, size.width),
          scale(cell.y, recipe_size.height, size.height)};
}

class Parameters final : public Stage {
 public:
  static About about() {
    return {"parameters", 1,
            "Sets the map's size, the two spawns and the area that the road wanders in."};
  }

  explicit Parameters(Declaration& declaration) : Stage(declaration) {
    const auto [width, height] =
        declaration.setting("size", Pair{{1, max_map_side, "cells"}},
                            Value::List{recipe_size.width, recipe_size.height},
                            "The width and height of the playing area.");
    const int cell_size = declaration.setting("cell_size", Integer{1, max_cell_size, "pixels"}, 64,
                                              "The side of a cell.");
    const Frame frame{{width, height}, cell_size};
    declaration.starts_map(frame);

    // After a wrong size, any cell of the largest map passes: one mistake gives one message.
    const Place place{declaration.ok() ? frame : Frame{{max_map_side, max_map_side}, cell_size}};
    const auto key_point = [&](std::string_view key, Cell recipe, std::string_view help) {
      const std::string full_help =
          fmt::format("{} Left out, it is [{}, {}] at 45×22, and in proportion at other sizes.",
                      help, recipe.x, recipe.y);
      return declaration.optional(key, place, full_help)
          .value_or(in_proportion(recipe, frame.size));
    };
    enemy_ = key_point("enemy_start", {1, 8}, "Where enemies enter.");
    player_ = key_point("player_start", {44, 8}, "Where the player starts.");
    std::vector<std::size_t> movable;
    if (!declaration.resolved().find("enemy_start")) movable.push_back(enemy_start_.slot);
    if (!declaration.resolved().find("player_start")) movable.push_back(player_start_.slot);
    declaration.promises(open_spawns(movable));
    const Cell top_left =
        key_point("road_top_left", {4, 2}, "One corner of the area in which waypoints are drawn.");
    const Cell bottom_right =
        key_point("road_bottom_right", {39, 19}, "The opposite corner, which is included.");
    area_ = Rect::spanning(top_left, bottom_right);
    if (enemy_ == player_ && declaration.ok()) {
      declaration.reject(
          "player_start",
          fmt::format(
              "enemy_start and player_start are both at ({}, {}): move one, or widen the map",
              enemy_.x, enemy_.y));
    }
  }

  void run(Run& run) const override {
    run[enemy_start_].push_back({enemy_});
    run[player_start_].push_back({player_});
    run[road_area_].push_back({area_});
  }

 private:
  Cell enemy_;
  Cell player_;
  Rect area_;
  Writes<Points> enemy_start_ = declare().creates<Points>("enemy_start");
  Writes<Points> player_start_ = declare().creates<Points>("player_start");
  Writes<Regions> road_area_ = declare().creates<Regions>("road_area");
};

}  // namespace

void add_parameters(Registry& registry) { registry.add<Parameters>(); }

}  // namespace mapstage::stages
