#include <fmt/format.h>

#include <map>

#include "mapstage/names.hpp"
#include "mapstage/promises.hpp"
#include "mapstage/registry.hpp"

namespace mapstage::stages {
namespace {

constexpr Size recipe_size{45, 22};
/// What is shown of an endless world unless a window is asked for, from the player's start.
constexpr Rect first_window{-48, -32, 96, 64};

/// A cell of the 45×22 recipe, moved in proportion. Edge cells stay on the edge.
Cell in_proportion(Cell cell, Size size) {
  const auto scale = [](int value, int from, int to) {
    return (value * (to - 1) + (from - 1) / 2) / (from - 1);
  };
  return {scale(cell.x, recipe_size.width, size.width),
          scale(cell.y, recipe_size.height, size.height)};
}

/// One place, or a list of any number.
struct Places {
  Place each;

  static Value schema() {
    Value::List forms = *Place::schema()["anyOf"].get<Value::List>();
    forms.push_back(ListOf{Place{}}.schema());
    return Value::Table{{"title", Place::schema()["title"].text() + "; or a list of such places"},
                        {"anyOf", std::move(forms)}};
  }

  std::vector<Cell> read(Value& value) const {
    const auto* list = value.get<Value::List>();
    const bool several = list && (list->empty() || list->front().get<Value::List>() ||
                                  list->front().get<Value::Table>());
    return several ? ListOf{each}.read(value) : std::vector{each.read(value)};
  }
};

/// Empty for an endless world.
struct MapSize {
  static constexpr Pair sides{{1, max_map_side, "cells"}};

  static Value schema() {
    return Value::Table{{"anyOf", Value::List{sides.schema(), Choice{{"endless"}}.schema()}}};
  }

  static std::optional<Size> read(Value& value) {
    if (value.get<std::string>() && same_name(value.text(), "endless")) {
      value.data = std::string("endless");
      return std::nullopt;
    }
    if (!value.get<Value::List>())
      throw_expected("two whole numbers in brackets, as in [4, 2], or the word endless", value);
    const auto [width, height] = sides.read(value);
    return Size{width, height};
  }
};

class Parameters final : public Stage {
 public:
  static About about() {
    return {"parameters", 1,
            "Sets the map's size, the spawns and the area that the road wanders in."};
  }

  explicit Parameters(Declaration& declaration) : Stage(declaration) {
    const std::optional<Size> size =
        declaration.setting("size", MapSize{}, Value::List{recipe_size.width, recipe_size.height},
                            "The width and height of the playing area, or endless.");
    const bool endless = !size && declaration.resolved()["size"].text() == "endless";
    const int cell_size = declaration.setting("cell_size", Integer{1, max_cell_size, "pixels"}, 64,
                                              "The side of a cell.");
    const Frame frame{size.value_or(endless ? recipe_size : Size{}), cell_size};
    declaration.starts_map(endless ? frame.window(first_window) : frame);
    declaration.reaches(0);
    if (endless && declaration.is_confined())
      declaration.reject("size", "size: a part of a map cannot be endless");

    // After a wrong size, any cell of the largest map passes: one mistake gives one message.
    const Place place{declaration.ok() ? frame : Frame{{max_map_side, max_map_side}, cell_size}};
    const auto help_for = [](Cell recipe, std::string_view help) {
      return fmt::format("{} Left out, it is [{}, {}] at 45×22, and in proportion at other sizes.",
                         help, recipe.x, recipe.y);
    };
    const auto key_point = [&](std::string_view key, Cell recipe, std::string_view help) {
      return declaration.optional(key, place, help_for(recipe, help))
          .value_or(in_proportion(recipe, frame.size));
    };
    const auto spawns = [&](std::string_view key, Cell recipe, std::string_view help) {
      return declaration.optional(key, Places{place}, help_for(recipe, help))
          .value_or(endless ? std::vector<Cell>() : std::vector{in_proportion(recipe, frame.size)});
    };
    enemies_ =
        spawns("enemy_start", {1, 8}, "Where enemies enter. With [] there is no such place.");
    players_ = spawns("player_start", {44, 8}, "Where the player starts, likewise.");
    std::vector<std::size_t> movable;
    if (!declaration.resolved().find("enemy_start")) movable.push_back(enemy_start_.slot);
    if (!declaration.resolved().find("player_start")) movable.push_back(player_start_.slot);
    declaration.promises(open_spawns(movable));
    const Cell top_left =
        key_point("road_top_left", {4, 2}, "One corner of the area in which waypoints are drawn.");
    const Cell bottom_right =
        key_point("road_bottom_right", {39, 19}, "The opposite corner, which is included.");
    area_ = Rect::spanning(top_left, bottom_right);
    refuse_shared_cells(declaration);
    if (endless && !(enemies_.empty() && players_.empty())) {
      declaration.reject(
          players_.empty() ? "enemy_start" : "player_start",
          "in an endless world, a fixed cell may lie in the sea: add the stage spawns "
          "for the player, and scatter points for enemies");
    }
  }

  void run(Run& run) const override {
    for (const Cell cell : enemies_) run[enemy_start_].push_back({cell});
    for (const Cell cell : players_) run[player_start_].push_back({cell});
    if (!run.frame().endless) run[road_area_].push_back({area_});
  }

 private:
  void refuse_shared_cells(Declaration& declaration) const {
    std::map<std::pair<int, int>, std::string_view> owners;
    for (const auto& [key, cells] :
         {std::pair{"enemy_start", &enemies_}, {"player_start", &players_}}) {
      for (const auto [x, y] : *cells) {
        const auto [owner, is_new] = owners.try_emplace({x, y}, key);
        if (is_new || !declaration.ok()) continue;
        const std::string both = owner->second == key ? fmt::format("two places of {}", key)
                                                      : "enemy_start and player_start";
        declaration.reject(
            key, fmt::format("{} are both at ({}, {}): move one, or widen the map", both, x, y));
      }
    }
  }

  std::vector<Cell> enemies_;
  std::vector<Cell> players_;
  Rect area_;
  Writes<Points> enemy_start_ = declare().creates<Points>("enemy_start");
  Writes<Points> player_start_ = declare().creates<Points>("player_start");
  Writes<Regions> road_area_ = declare().creates<Regions>("road_area");
};

}  // namespace

void add_parameters(Registry& registry) { registry.add<Parameters>(); }

}  // namespace mapstage::stages
