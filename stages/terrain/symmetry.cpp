#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "mapstage/kept.hpp"
#include "mapstage/passages.hpp"
#include "mapstage/promises.hpp"
#include "mapstage/registry.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"
#include "support/mirrored_roads.hpp"
#include "support/mirrored_things.hpp"

namespace mapstage::stages {
namespace {

/// The first cell of a tile layer or of `walkable` that differs from an image of it.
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
      if (const std::optional<Cell> cell = first_cell(mirror.with_images(mask) -= mask))
        return Violation{*cell,
                         layer.name + " differs from its image: add connect before symmetry"};
    }
  }
  return std::nullopt;
}

/// The stretches of the paths that lie on `cells`.
Paths stretches_on(const Mask& cells, const Paths& paths) {
  const auto is_on = [&](Cell cell) { return cells.test(cell); };
  Paths stretches;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    const std::span<const Cell> path = paths[i];
    for (auto first = path.begin();
         (first = std::find_if(first, path.end(), is_on)) != path.end();) {
      const auto last = std::find_if_not(first, path.end(), is_on);
      stretches.add({std::exchange(first, last), last});
    }
  }
  return stretches;
}

class Symmetry final : public Stage {
 public:
  static About about() {
    return {"symmetry", 2,
            "Copies the first spawn's half or quarter of every layer onto the rest, for a map that "
            "is fair to two or four players.",
            1};
  }

  explicit Symmetry(Declaration& declaration) : Stage(declaration) {
    if (enemy_start_) spawns_.push_back(enemy_start_->slot);
    for (std::size_t slot = 0; slot < declaration.layers().size(); ++slot) {
      const LayerSpec& layer = declaration.layers()[slot];
      if (layer.kind != Kind::records) declaration.use_slot(slot, Access::changes_if_present);
      if (layer.kind == Kind::points && layer.role == Role::spawn) spawns_.push_back(slot);
      declaration.remakes(slot);
      if (layer.kind == Kind::paths && layer.role == Role::way) check_ends(layer);
    }
    const Size size = declaration.frame().size;
    if (mode_ == SymmetryMode::quarter_turns && size.width != size.height &&
        !declaration.is_confined()) {
      declaration.reject("mode", fmt::format("quarter turns need a square map, and this one is "
                                             "{}×{}: change its size, or use both_mirrors",
                                             size.width, size.height));
    }
    const Promise* earlier = declaration.promised(one_piece_name);
    if (earlier && earlier->holds && !declaration.is_confined()) {
      passages_.keep_width(earlier->value);
      *earlier->overwritten = [this](const MapContext& map) { return mirror_for(map).target(); };
    }
    declaration.promises(join_ && walkable_ ? one_piece(passages_.width())
                                            : Promise{one_piece_name});
    declaration.promises(spawns_promise(declaration));
    declaration.promises(
        {.name = symmetry_name,
         .roles = {Role::ground, Role::way, Role::thing, Role::other, Role::walkable},
         .check = [this](const MapContext& map) { return asymmetry(map, mirror_for(map)); },
         .value = int(mode_),
         // The way to a drawn point may be dug after this stage, in one half alone.
         .holds = !declaration.slot_of(Role::landmark),
         .lapses = true});
  }

  void run(Run& run) const override {
    MapContext& map = run.map();
    if (run.is_confined()) check_plot(run);
    const Mirror mirror = mirror_for(map);
    const bool has_teams = enemy_start_ && player_start_ && !run[*enemy_start_].empty() &&
                           !run[*player_start_].empty();
    if (has_teams || (leader(map) && mirror.parts() == 4)) refuse_shared_spawn(run, mirror);
    std::vector<Mask> homes(safe_.size(), Mask(run.frame().bounds));
    for (std::size_t i = 0; i < safe_.size(); ++i)
      homes[i].flood(run[Reads<Mask>{safe_[i]}], first_spawn(map));

    const bool has_roads = has_routes(map);
    std::array<Points, 2> teams;
    if (has_teams) teams = make_teams(run, mirror, has_roads);
    if (has_roads) fold_roads(run, mirror, digger_);
    const std::vector<Rect> footprints = keep_mirrorable_things(run, mirror);
    // Routes come last, to be turned by where their ends now are. A patrol follows its road.
    const auto stays_whole = [&](const Layer& layer) {
      return has_roads && layer.kind() == Kind::paths &&
             (layer.role == Role::way || !layer.sources.empty());
    };
    for (Layer& layer : map.layers()) {
      if (!stays_whole(layer)) copy(mirror, layer);
    }
    move_points_to_corners(map, mirror, footprints);
    if (has_teams) {
      run[*enemy_start_] = std::move(teams[0]);
      run[*player_start_] = std::move(teams[1]);
    }
    for (Layer& layer : map.layers()) {
      if (stays_whole(layer)) add_whole_images(map, mirror, layer);
    }

    run[seam_] = mirror.seam();
    for (std::size_t i = 0; i < safe_.size(); ++i)
      restore_safe_area(run, mirror, run[Writes<Mask>{safe_[i]}], std::move(homes[i]));
    // A lone pair of spawns moves out of a wall together, as their promise is kept.
    if (join_ && walkable_) rejoin(run, mirror, !has_teams || mirror.parts() > 2);
  }

 private:
  /// A route is copied whole, but the region at its end may be cut or overwritten.
  void check_ends(const LayerSpec& routes) {
    for (const LayerSpec& layer : declare().layers()) {
      if (layer.kind != Kind::regions || std::ranges::count(routes.sources, layer.name) == 0)
        continue;
      declare().reject("", fmt::format("{} leads to the regions of {}, which cannot be copied "
                                       "whole: lay that road after this stage",
                                       routes.name, layer.name));
    }
  }

  void check_plot(const Run& run) const {
    const Frame& frame = run.frame();
    Mask outside(frame.bounds);
    for (const Role role : {Role::way, Role::safe, Role::spawn}) mark(outside, run.map(), role);
    outside.fill(frame.area(), false);
    if (!is_empty(outside) || run.area() != playing_area(frame)) {
      run.fail(
          "only a rectangle with no road, safe area or spawn round it can be made symmetric: use a "
          "group with each");
    }
    if (mode_ == SymmetryMode::quarter_turns && frame.size.width != frame.size.height)
      run.fail("quarter turns need a square: use both_mirrors");
  }

  /// The layer whose first spawn says which part is kept. Null if the map has no spawn.
  const Layer* leader(const MapContext& map) const {
    for (const std::size_t slot : spawns_) {
      // An earlier stage may ask, before every layer is there.
      if (slot < map.layers().size() && !std::get<Points>(map.layers()[slot].data).empty())
        return &map.layers()[slot];
    }
    return nullptr;
  }
  Cell first_spawn(const MapContext& map) const {
    const Layer* layer = leader(map);
    return layer ? std::get<Points>(layer->data).front().cell : Cell{};
  }
  Mirror mirror_for(const MapContext& map) const { return {map.frame(), mode_, first_spawn(map)}; }

  Promise spawns_promise(const Declaration& declaration) const {
    Promise spawns = open_spawns();
    // A spawn that the user has set must not move.
    const Promise* set = declaration.promised(spawns.name);
    if (enemy_start_ && player_start_ && mode_ < SymmetryMode::both_mirrors &&
        (!set || set->value >= 2)) {
      spawns = open_spawns(
          {enemy_start_->slot, player_start_->slot},
          [this](const MapContext& map, Cell cell) { return mirror_for(map).image(cell, 1); });
    }
    spawns.holds = false;
    return spawns;
  }

  void refuse_shared_spawn(const Run& run, const Mirror& mirror) const {
    const Cell spawn = first_spawn(run.map());
    for (std::size_t part = 1; part < mirror.parts(); ++part) {
      if (mirror.image(spawn, part) != spawn) continue;
      run.fail(
          fmt::format("{} at ({}, {}) is its own image, so two spawns would share it: move it off "
                      "the middle, or choose another mode",
                      leader(run.map())->name, spawn.x, spawn.y));
    }
  }

  /// The enemy's spawns and their images, which go to the enemy and the player in turn. The routes
  /// of the spawns that are dropped are led on to these.
  std::array<Points, 2> make_teams(const Run& run, const Mirror& mirror, bool has_roads) const {
    std::array<Points, 2> teams;
    for (const Point& spawn : run[*enemy_start_]) {
      Points images{spawn};
      mirror.apply(images);
      for (std::size_t i = 0; i < images.size(); ++i) teams[i % 2].push_back(images[i]);
    }
    if (has_roads) {
      lead_routes_on(run, mirror, run[*enemy_start_], teams[0]);
      lead_routes_on(run, mirror, run[*player_start_], teams[1]);
    }
    return teams;
  }

  static void copy(const Mirror& mirror, Layer& layer) {
    // A river is cut where its tiles are.
    if (auto* paths = std::get_if<Paths>(&layer.data); paths && layer.role == Role::ground)
      *paths = stretches_on(mirror.source(), *paths);
    std::visit(Overloaded{[](Records& /*records*/) {}, [&](auto& data) { mirror.apply(data); }},
               layer.data);
  }

  /// Near the middle of a turn, the first spawn's safe area reaches into a part that was replaced.
  void restore_safe_area(const Run& run, const Mirror& mirror, Mask& safe, Mask home) const {
    home -= safe;
    if (!is_empty(home) && (free_ || !is_empty(cells_of(run.map(), Role::thing) &= home))) {
      run.fail(
          fmt::format("the safe area of {0} crosses the middle of the map, so things would be "
                      "copied into it: add another symmetry stage before free_cells, or move {0} "
                      "outward",
                      leader(run.map()) ? leader(run.map())->name : "the corner"));
    }
    safe |= mirror.with_images(home);
  }

  /// Ground that was joined by way of another part may now be apart.
  void rejoin(Run& run, const Mirror& mirror, bool frees_spawns) const {
    Mask ground = run[*walkable_];
    if (frees_spawns) mark(ground, run.map(), Role::spawn);
    ground &= run.area();
    const auto mirrored = [&](Mask& cells) { cells = mirror.with_images(cells); };
    passages_.join(run, ground, mirrored);
    // A square of this stage's own width fits into nooks that the wider one never comes to.
    while (passages_.was_widened() && own_passages_.width() > 1) {
      const Mask before = ground;
      own_passages_.join(run, ground, mirrored);
      if (ground == before) break;
      passages_.join(run, ground, mirrored);
    }
    if (is_empty(digger_.dig(run, ground))) return;
    if (passages_.was_widened()) run.corrects("a passage was too narrow");
    // The rest of a large thing that was dug away may be a place that a wide unit cannot get to.
    if (!is_empty((run.area() &= run[*walkable_]) -= ground)) rejoin(run, mirror, frees_spawns);
  }

  SymmetryMode mode_ = declare().setting(
      "mode", OneOf<SymmetryMode>{symmetry_mode_names}, "rotate",
      "For two players, the other half is this one turned half way round the map's middle, or its "
      "mirror image. For four, a quarter is mirrored both ways or, on a square map, turned. "
      "player_start becomes the image of enemy_start; with four, each has two.");
  bool join_ = declare().setting(
      "join", Flag{}, true,
      "Make the walkable ground one piece afterwards, by the same passages in every part.");
  Passages passages_{declare()};
  /// As `width` has them, before an earlier promise widens the others.
  Passages own_passages_ = passages_;
  Digger digger_{declare()};
  std::optional<Writes<Points>> enemy_start_ = declare().changes_if_present<Points>("enemy_start");
  std::optional<Writes<Points>> player_start_ =
      declare().changes_if_present<Points>("player_start");
  /// The slots of the spawn layers, with enemy_start before all.
  std::vector<std::size_t> spawns_;
  std::optional<Writes<Mask>> walkable_ = declare().changes_if_present<Mask>("walkable");
  std::vector<std::size_t> safe_ =
      declare().use_all(Role::safe, Kind::mask, Access::changes_if_present);
  std::optional<Reads<Mask>> free_ = declare().reads_if_present<Mask>("free");
  Writes<Mask> seam_ = declare().adds_to<Mask>("seam");
};

}  // namespace

void add_symmetry(Registry& registry) { registry.add<Symmetry>(); }

}  // namespace mapstage::stages
