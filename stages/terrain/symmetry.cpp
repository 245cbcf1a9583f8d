#include <fmt/format.h>

#include <utility>

#include "mapstage/digger.hpp"
#include "mapstage/mirror.hpp"
#include "mapstage/passages.hpp"
#include "mapstage/promises.hpp"
#include "mapstage/registry.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"

namespace mapstage::stages {
namespace {

/// The first cell of a tile layer or of `walkable` that differs from its image.
std::optional<Violation> asymmetry(const MapContext& map, const Mirror& mirror) {
  for (const Layer& layer : map.layers()) {
    std::vector<Mask> masks;
    if (const auto* tiles = std::get_if<Tiles>(&layer.data)) {
      masks.assign(tiles->planes().begin(), tiles->planes().end());
      masks.push_back(tiles->used());
    }
    if (layer.role == Role::walkable) masks.push_back(*map.mask(Role::walkable));
    for (Mask& mask : masks) {
      mask &= playing_area(map.frame());
      if (const std::optional<Cell> cell = first_cell(mask -= mirror.image(mask)))
        return Violation{*cell,
                         layer.name + " differs from its image: add connect before symmetry"};
    }
  }
  return std::nullopt;
}

class Symmetry final : public Stage {
 public:
  static About about() {
    return {
        "symmetry", 2,
        "Copies the enemy's half of every layer onto the other half, for a fair two-player map.",
        1};
  }

  explicit Symmetry(Declaration& declaration) : Stage(declaration) {
    for (std::size_t slot = 0; slot < declaration.layers().size(); ++slot) {
      const LayerSpec& layer = declaration.layers()[slot];
      if (layer.kind != Kind::records) declaration.use_slot(slot, Access::changes_if_present);
      // A route would be cut in two.
      if (layer.kind != Kind::paths || layer.role != Role::way) declaration.remakes(slot);
    }
    const Promise* earlier = declaration.promised(one_piece(1).name);
    if (earlier && earlier->holds) {
      passages_.keep_width(earlier->value);
      *earlier->overwritten = [this](const MapContext& map) {
        const auto& enemies = std::get<Points>(map.layers()[enemy_start_.slot].data);
        return mirror_for(map, enemies.empty() ? Cell{} : enemies.front().cell).target();
      };
    }
    declaration.promises(join_ && walkable_ ? one_piece(passages_.width())
                                            : Promise{one_piece(1).name});

    Promise spawns = open_spawns(
        {enemy_start_.slot, player_start_.slot},
        [this](const MapContext& map, Cell cell) { return mirror_for(map, cell).image(cell); });
    spawns.holds = false;
    // A spawn that the user has set must not move.
    if (const Promise* set = declaration.promised(spawns.name); set && set->value < 2) {
      spawns.repair = {};
      spawns.value = 0;
    }
    declaration.promises(spawns);
    declaration.promises(
        {.name = "symmetry",
         .roles = {Role::ground, Role::way, Role::thing, Role::other, Role::walkable},
         .check = [this](const MapContext& map) { return asymmetry(map, mirror_for(map, {})); },
         // The way to a drawn point may be dug after this stage, in one half alone.
         .holds = !declaration.slot_of(Role::landmark),
         .lapses = true});
  }

  void run(Run& run) const override {
    const Cell enemy = run.first_point({enemy_start_.slot});
    const Mirror mirror = mirror_for(run.map(), enemy);
    if (mirror.image(enemy) == enemy) {
      run.fail(
          fmt::format("enemy_start at ({}, {}) is its own image, so both spawns would share "
                      "it: move it off the middle, or choose another mode",
                      enemy.x, enemy.y));
    }
    std::vector<Mask> homes(safe_.size(), Mask(run.frame().bounds));
    for (std::size_t i = 0; i < safe_.size(); ++i)
      homes[i].flood(run[Reads<Mask>{safe_[i]}], enemy);
    for (Layer& layer : run.map().layers()) {
      std::visit(Overloaded{[](Records& /*records*/) {}, [&](auto& data) { mirror.apply(data); }},
                 layer.data);
    }
    run[seam_] = mirror.seam();
    for (std::size_t i = 0; i < safe_.size(); ++i)
      restore_safe_area(run, mirror, run[Writes<Mask>{safe_[i]}], std::move(homes[i]));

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
  Mirror mirror_for(const MapContext& map, Cell inside) const {
    return {map.frame(), mode_ != "top_bottom", mode_ != "left_right", inside};
  }

  /// Near the middle of a half turn, the enemy's safe area reaches into the half that was replaced.
  void restore_safe_area(const Run& run, const Mirror& mirror, Mask& safe, Mask home) const {
    home -= safe;
    if (!is_empty(home) && (free_ || !is_empty(cells_of(run.map(), Role::thing) &= home))) {
      run.fail(
          "the enemy's safe area crosses the middle of the map, so things would be copied into "
          "it: add another symmetry stage before free_cells, or move enemy_start outward");
    }
    safe |= home;
    safe |= mirror.image(home);
  }

  /// Ground that was joined by way of the other half may now be apart.
  void rejoin(Run& run, const Mirror& mirror) const {
    Mask ground = playing_area(run.frame());
    ground &= run[*walkable_];
    const auto mirrored = [&](Mask& cells) { cells |= mirror.image(cells); };
    passages_.join(run, ground, mirrored);
    // A square of this stage's own width fits into nooks that the wider one never comes to.
    while (passages_.was_widened() && own_passages_.width() > 1) {
      const Mask before = ground;
      own_passages_.join(run, ground, mirrored);
      if (ground == before) break;
      passages_.join(run, ground, mirrored);
    }
    if (!is_empty(digger_.dig(run, std::move(ground))) && passages_.was_widened())
      run.corrects("a passage was too narrow");
  }

  std::string mode_ = declare().setting(
      "mode", Choice{{"rotate", "left_right", "top_bottom"}}, "rotate",
      "The other half is this one turned half way round the map's middle, or its mirror image. "
      "player_start becomes the image of enemy_start.");
  bool join_ = declare().setting(
      "join", Flag{}, true,
      "Make the walkable ground one piece afterwards, by the same passages in both halves.");
  Passages passages_{declare()};
  /// As `width` has them, before an earlier promise widens the others.
  Passages own_passages_ = passages_;
  Digger digger_{declare()};
  Writes<Points> enemy_start_ = declare().changes<Points>("enemy_start");
  Writes<Points> player_start_ = declare().changes<Points>("player_start");
  std::optional<Writes<Mask>> walkable_ = declare().changes_if_present<Mask>("walkable");
  std::vector<std::size_t> safe_ =
      declare().use_all(Role::safe, Kind::mask, Access::changes_if_present);
  std::optional<Reads<Mask>> free_ = declare().reads_if_present<Mask>("free");
  Writes<Mask> seam_ = declare().adds_to<Mask>("seam");
};

}  // namespace

void add_symmetry(Registry& registry) { registry.add<Symmetry>(); }

}  // namespace mapstage::stages
