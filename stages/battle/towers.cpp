#include <fmt/format.h>

#include "mapstage/count.hpp"
#include "mapstage/placing.hpp"
#include "mapstage/registry.hpp"
#include "mapstage/selection.hpp"

namespace mapstage::stages {
namespace {

class Towers final : public Stage {
 public:
  static About about() {
    return {"towers", 2, "Places towers on free cells beside the road, away from the player.", 1};
  }
  using Stage::Stage;

  void run(Run& run) const override {
    Ground ground(run, ground_);
    Mask& roadside = run.scratch<Memory>().roadside;
    roadside.assign_beside(run[road_].used(), ground.free());
    if (where_) where_->narrow(run, roadside);

    const Points& players = run[player_start_];
    if (players.size() > 1) run.corrects("towers kept away from the first player alone");
    const std::int64_t cell_size = run.frame().cell_size;
    const auto build = [&](Cell cell) {
      const bool far_enough = std::all_of(players.begin(), players.end(), [&](const Point& player) {
        return squared_distance(cell, player.cell) * cell_size * cell_size > distance_ * distance_;
      });
      return far_enough && ground.place(cell, /*blocks=*/true);
    };

    const int count = count_.draw(run.random());
    Picker sites(roadside, run.random());
    for (int built = 0; built < count; ++built) {
      const std::optional<Cell> site = sites.pick(build);
      if (!site) {
        run.fail(
            fmt::format("there is room beside the road for only {} of the {} towers: lower count "
                        "or min_player_distance ({} pixels are {:.4g} cells), or enlarge the map",
                        built, count, distance_, double(distance_) / double(cell_size)));
      }
      run[towers_].push_back({*site});
    }
  }

 private:
  struct Memory {
    Mask roadside;
  };

  Count count_ = declare().setting(
      "count", CountSetting{{0, 1'000'000}}, 8,
      "How many towers; [3, 6] draws a count for each seed. Each blocks its cell.");
  std::int64_t distance_ = declare().setting(
      "min_player_distance", Integer{0, 100'000'000, "pixels"}, 400,
      "Towers stand farther than this from every player start, centre to centre.");
  std::optional<Selection> where_ =
      declare_selection(declare(), "where", "Which of the cells beside the road may take a tower.");
  Reads<Tiles> road_ = declare().reads<Tiles>("road");
  Reads<Points> player_start_ = declare().reads<Points>("player_start");
  Ground::Layers ground_{declare()};
  Writes<Points> towers_ = declare().creates<Points>("towers");
};

}  // namespace

void add_towers(Registry& registry) { registry.add<Towers>(); }

}  // namespace mapstage::stages
