#include <fmt/format.h>

#include <utility>

#include "mapstage/mirror.hpp"
#include "mapstage/passages.hpp"
#include "mapstage/registry.hpp"
#include "mapstage/shapes.hpp"
#include "terrain/support/digger.hpp"

namespace mapstage::stages {
namespace {

class Symmetry final : public Stage {
 public:
  static About about() {
    return {
        "symmetry", 1,
        "Copies the enemy's half of every layer onto the other half, for a fair two-player map."};
  }

  explicit Symmetry(Declaration& declaration) : Stage(declaration) {
    declaration.must_precede("route", "it would cut the road in two");
  }

  void run(Run& run) const override {
    const Cell enemy = run.first_point({enemy_start_.slot});
    const Mirror mirror(run.frame(), mode_ != "top_bottom", mode_ != "left_right", enemy);
    if (mirror.image(enemy) == enemy) {
      run.fail(
          fmt::format("enemy_start at ({}, {}) is its own image, so both spawns would share "
                      "it: move it off the middle, or choose another mode",
                      enemy.x, enemy.y));
    }
    Mask home(run.frame().bounds);
    if (safe_) home.flood(run[*safe_], enemy);
    const auto apply = [&](const auto& layers) {
      for (const auto layer : layers) mirror.apply(run[layer]);
    };
    apply(digger_.layers());
    apply(masks_);
    apply(fields_);
    apply(paths_);
    apply(regions_);
    apply(points_);
    run[seam_] = mirror.seam();
    if (safe_) restore_safe_area(run, mirror, std::move(home));

    // Each spawn of the enemy's is now followed by its image, which becomes the player's.
    Points& enemies = run[enemy_start_];
    Points& players = run[player_start_];
    players.clear();
    for (const Point& spawn : std::exchange(enemies, {})) {
      const bool is_image = !enemies.empty() && spawn.cell == mirror.image(enemies.back().cell);
      (is_image ? players : enemies).push_back(spawn);
    }
    if (join_ && walkable_) rejoin(run, mirror);
  }

 private:
  /// Near the middle of a half turn, the enemy's safe area reaches into the half that was replaced.
  void restore_safe_area(const Run& run, const Mirror& mirror, Mask home) const {
    Mask& safe = run[*safe_];
    home -= safe;
    if (free_ && !is_empty(home)) {
      run.fail(
          "the enemy's safe area crosses the middle of the map, so things would be copied into "
          "it: add another symmetry stage before free_cells, or move enemy_start outward");
    }
    safe |= home;
    safe |= mirror.image(home);
  }

  /// Ground that was joined by way of the other half may now be apart.
  void rejoin(Run& run, const Mirror& mirror) const {
    Mask& walkable = run[*walkable_];
    Mask ground = playing_area(run.frame());
    ground &= walkable;
    passages_.join(run, ground, [&](Mask& cells) { cells |= mirror.image(cells); });
    digger_.dig(run, std::move(ground), walkable);
  }

  std::string mode_ = declare().setting(
      "mode", Choice{{"rotate", "left_right", "top_bottom"}}, "rotate",
      "The other half is this one turned half way round the map's middle, or its mirror image. "
      "player_start becomes the image of enemy_start.");
  bool join_ = declare().setting(
      "join", Flag{}, true,
      "Make the walkable ground one piece afterwards, by the same passages in both halves.");
  Passages passages_{declare()};
  Digger digger_{declare()};
  std::vector<Writes<Mask>> masks_ = every_layer<Writes, Mask>(declare());
  std::vector<Writes<Field>> fields_ = every_layer<Writes, Field>(declare());
  std::vector<Writes<Points>> points_ = every_layer<Writes, Points>(declare());
  std::vector<Writes<Paths>> paths_ = every_layer<Writes, Paths>(declare());
  std::vector<Writes<Regions>> regions_ = every_layer<Writes, Regions>(declare());
  Writes<Points> enemy_start_ = declare().changes<Points>("enemy_start");
  Writes<Points> player_start_ = declare().changes<Points>("player_start");
  std::optional<Writes<Mask>> walkable_ = declare().changes_if_present<Mask>("walkable");
  std::optional<Writes<Mask>> safe_ = declare().changes_if_present<Mask>("safe");
  std::optional<Reads<Mask>> free_ = declare().reads_if_present<Mask>("free");
  Writes<Mask> seam_ = declare().adds_to<Mask>("seam");
};

}  // namespace

void add_symmetry(Registry& registry) { registry.add<Symmetry>(); }

}  // namespace mapstage::stages
