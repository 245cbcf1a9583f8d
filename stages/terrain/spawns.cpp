#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "mapstage/names.hpp"
#include "mapstage/pieces.hpp"
#include "mapstage/placing.hpp"
#include "mapstage/promises.hpp"
#include "mapstage/registry.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/rooms.hpp"
#include "mapstage/selection.hpp"
#include "mapstage/shapes.hpp"
#include "terrain/support/farthest.hpp"

namespace mapstage::stages {
namespace {

/// A room that can take a spawn, and the site nearest to its middle.
struct Room {
  const Region* region;
  Cell site;
};

class Spawns final : public Stage {
 public:
  static About about() {
    return {"spawns", 2,
            "Puts any number of spawns on walkable ground, far apart or into chosen rooms.", 1};
  }

  explicit Spawns(Declaration& declaration) : Stage(declaration) {
    if (declaration.is_endless()) {
      declare_start(declaration);
      return;
    }
    if (in_room(enemy_) || in_room(player_)) rooms_ = declaration.reads<Regions>("rooms");
    for (const auto& [name, rule] : {std::pair{"enemy_start", enemy_}, {"player_start", player_}}) {
      // In a part of the map, `count` also says which spawns belong there.
      if (!declaration.is_confined() || counts_.empty() || is_counted(name)) add_layer(name, rule);
    }
    // A spawn that goes far from the others is placed after them. If all do, the first is the
    // farthest from a random site, which makes two about the ends of the map's longest walk.
    if (layers_.size() == 2 && enemy_.starts_with("far") && !player_.starts_with("far"))
      std::swap(layers_[0], layers_[1]);
    for (const auto& [name, count] : counts_) {
      if (name != "enemy_start" && name != "player_start") add_layer(name, "far");
    }
    std::vector<std::size_t> own;
    for (const Spawning& layer : layers_) own.push_back(layer.points.slot);
    Promise open = open_spawns(own);
    // The map may have other spawns than those that move.
    open.holds =
        std::ranges::count(declaration.layers(), Role::spawn, &LayerSpec::role) <= std::ssize(own);
    declaration.promises(open);
    if (counts_.empty()) return;
    for (const std::size_t slot :
         declaration.use_all(Role::spawn, Kind::points, Access::reads_if_present)) {
      if (std::ranges::none_of(layers_,
                               [&](const Spawning& each) { return each.points.slot == slot; }))
        fixed_.push_back({slot});
    }
  }

  void run(Run& run) const override {
    if (run.frame().endless) return put_start(run);
    std::size_t total = 0;
    for (const Spawning& layer : layers_) {
      Points& points = run[layer.points];
      if (!layer.count && points.size() > 1) run.corrects("all spawns but the first were dropped");
      if (layer.count) points.resize(std::size_t(*layer.count));
      total += points.size();
    }
    if (total == 0) return;
    Mask ground = run.area();
    ground &= run[walkable_];
    ground = largest_piece(std::move(ground));
    std::vector<Cell> others;
    for (const Reads<Points> layer : fixed_) {
      for (const Point& spawn : run[layer]) {
        if (ground.test(spawn.cell)) others.push_back(spawn.cell);
      }
    }
    Mask sites = sites_on(run, ground, total + others.size());
    for (const Cell cell : others) sites.clear(cell);

    std::vector<Room> rooms = rooms_for(run, sites, others);
    Farthest farthest(ground);
    for (const Spawning& layer : layers_) {
      for (Point& spawn : run[layer.points]) {
        run.checkpoint();
        spawn.cell = choose(run, layer.rule, spawn.cell, others, sites, rooms, farthest);
        others.push_back(spawn.cell);
        sites.clear(spawn.cell);
        std::erase_if(rooms, [&](Room room) { return room.region->rect.contains(spawn.cell); });
        if (Mask* free = run[free_]) free->clear(spawn.cell);
      }
    }
  }

 private:
  struct Spawning {
    Writes<Points> points;
    std::string rule;
    /// Without it, the layer keeps as many as it has.
    std::optional<int> count;
  };

  struct Start {
    bool is_placed = false;
  };

  /// An endless world has one player, who starts as near to (0, 0) as the settings allow.
  void declare_start(Declaration& declaration) {
    const auto is_usual = [](const auto& count) {
      return count.second == (count.first == "player_start" ? 1 : 0);
    };
    if (!std::ranges::all_of(counts_, is_usual))
      declaration.needs_whole_map("count", "any spawn but one player_start", "scatter points");
    if (in_room(player_)) declaration.needs_whole_map("player", "a choice of rooms", "use where");
    add_layer("player_start", "nearest");
    if (std::exchange(declaration.notes<Start>(layers_[0].points.slot)->is_placed, true)) {
      declaration.reject("",
                         "an earlier stage has placed the player of this endless world: remove one "
                         "of the two");
    }
    if (free_) declaration.remakes(free_->slot);
    // Nothing can dig the player free again.
    declaration.derives_from({Role::walkable});
    declaration.reaches(clearance_);
    declaration.seeks([this](Run& run) { return find_start(run); },
                      "no open ground suits the player: loosen where, on or clearance");
  }

  /// Pockets do not count: the cell's piece of ground is the largest in the square, and a fair
  /// share of it.
  std::optional<Cell> find_start(const Run& run) const {
    const Rect square = run.wanted();
    Mask sites = mask_of(square, run.frame().bounds);
    sites = largest_piece(sites &= run[walkable_]);
    if (std::cmp_less(sites.count(), square.area() / 8)) return std::nullopt;
    sites &= places_for(square_round(clearance_), run[walkable_], run.frame().area());
    if (const Mask* free = run[free_]) sites &= *free;
    mark(sites, run.map(), Role::thing, false);
    if (where_) where_->narrow(run, sites);
    if (const Mask wished = on_.cells(run) &= sites; !is_empty(wished)) sites = wished;
    return nearest({}, sites, square);
  }

  void put_start(const Run& run) const {
    const std::optional<Cell> start = run.in_world().found;
    if (!start || !run.frame().area().contains(*start)) return;
    run[layers_.front().points].push_back({*start});
    if (Mask* free = run[free_]) free->clear(*start);
  }

  static bool in_room(const std::string& rule) { return rule.ends_with("_room"); }

  bool is_counted(std::string_view name) const {
    return std::ranges::any_of(counts_, [&](const auto& count) { return count.first == name; });
  }

  void add_layer(const std::string& name, const std::string& rule) {
    const std::size_t earlier_layers = declare().layers().size();
    Spawning layer{declare().adds_to<Points>(name, Role::spawn), rule, {}};
    if (layer.points.slot >= earlier_layers) layer.count = 1;
    for (const auto& [counted, count] : counts_) {
      if (counted == name) layer.count = count;
    }
    if (declare().ok() && declare().layers()[layer.points.slot].role != Role::spawn) {
      declare().reject("count", fmt::format("the layer {} holds no spawns: use another name",
                                            declare().layers()[layer.points.slot].name));
    }
    layers_.push_back(std::move(layer));
  }

  /// At least `needed` cells: those that meet the wishes `on` and `clearance`, as far as any do.
  Mask sites_on(const Run& run, const Mask& ground, std::size_t needed) const {
    if (ground.count() < needed) {
      run.fail(fmt::format(
          "no {} walkable cells are joined, so the spawns have nowhere to stand: make the terrain "
          "more open, or enlarge the map",
          needed == 2 ? "two" : std::to_string(needed)));
    }
    Mask allowed = ground;
    if (where_) where_->narrow(run, allowed);
    if (where_ && allowed.count() < needed)
      run.fail("where leaves too few cells of the largest piece of ground: loosen it");
    Mask bare = allowed;
    if (const Mask* free = run[free_]) bare &= *free;
    mark(bare, run.map(), Role::thing, false);
    if (bare.count() < needed) bare = std::move(allowed);
    Mask wanted = on_.cells(run);
    wanted &= bare;
    if (wanted.count() < needed) wanted = bare;
    for (int clearance = clearance_; clearance > 0; --clearance) {
      Mask sites = places_for(square_round(clearance), ground, run.frame().area());
      sites &= wanted;
      if (sites.count() >= needed) return sites;
    }
    return wanted;
  }

  Cell choose(Run& run, const std::string& rule, Cell present, std::span<const Cell> others,
              const Mask& sites, std::span<const Room> rooms, Farthest& farthest) const {
    const auto far_among = [&](const Mask& cells) {
      if (!others.empty()) return farthest.among(cells, others);
      const Cell from = *Picker(sites, run.random()).pick([](Cell) { return true; });
      return farthest.among(cells, {&from, 1});
    };
    if (rule == "nearest") return *nearest(present, sites, sites.bounds());
    if (rule == "far" || rooms.empty()) return far_among(sites);

    const auto area = [](Room room) { return room.region->rect.area(); };
    if (rule == "first_room") return rooms.front().site;
    if (rule == "last_room") return rooms.back().site;
    if (rule == "random_room") return rooms[run.random().below(rooms.size())].site;
    if (rule == "largest_room") return std::ranges::max_element(rooms, {}, area)->site;
    if (rule == "smallest_room") return std::ranges::min_element(rooms, {}, area)->site;
    if (rule != "far_room") {
      const std::string_view role = rule == "start_room" ? start_role : boss_role;
      for (const Room& room : rooms) {
        if (same_name(property_of(room.region->properties, "role").text(), role)) return room.site;
      }
    }
    Mask middles(sites.bounds());
    for (const Room& room : rooms) middles.set(room.site);
    return far_among(middles);
  }

  /// The rooms with a site, but for those that other spawns are in.
  std::vector<Room> rooms_for(const Run& run, const Mask& sites,
                              std::span<const Cell> others) const {
    if (!rooms_) return {};
    Mask taken(sites.bounds());
    for (const Cell cell : others) taken.set(cell);
    std::vector<Room> rooms;
    for (const Region& region : run[*rooms_]) {
      const Rect rect = region.rect;
      if (any_in(taken, rect)) continue;
      if (const auto site = nearest(rect.middle(), sites, rect)) rooms.push_back({&region, *site});
    }
    return rooms;
  }

  Choice rules_{{"far", "nearest", "far_room", "largest_room", "smallest_room", "first_room",
                 "last_room", "random_room", "start_room", "boss_room"}};
  std::string enemy_ = declare().setting(
      "enemy", rules_, "far",
      "Where each enemy_start goes: far is the longest walk from other spawns, nearest the closest "
      "ground to where it is now, and the rest are the middle of a room. The spawns never share a "
      "room: with no room left, far is used.");
  std::string player_ =
      declare().setting("player", rules_, "far", "Where each player_start goes, likewise.");
  std::vector<std::pair<std::string, int>> counts_ =
      declare().setting("count", MapOf{Integer{0, 1000}}, Value::Table{},
                        "How many spawns each layer gets, as in {enemy_start: 3} or {players: 4}. "
                        "Those of a layer of "
                        "your own go far from all others. Left out, enemy_start and player_start "
                        "keep their numbers.");
  int clearance_ = declare().setting("clearance", Integer{0, 16, "cells"}, 1,
                                     "Walkable ground wanted on every side of a spawn. Less is "
                                     "taken if the map has no such place.");
  Selection on_{declare(), "on",
                declare().setting("on", ListOf{Text{}}, Value::List{},
                                  "Tiles or layers to stand on, as in [sand]. Any ground is taken "
                                  "if the list is empty, or the map has none of them.")};
  std::optional<Selection> where_ = declare_selection(
      declare(), "where",
      "The cells that the spawns must stand on. Unlike on, it is never given up.");
  Reads<Mask> walkable_ = declare().reads<Mask>("walkable");
  std::optional<Reads<Regions>> rooms_;
  std::optional<Writes<Mask>> free_ = declare().changes_if_present<Mask>("free");
  /// In the order of placing.
  std::vector<Spawning> layers_;
  /// The spawns of other layers, which stay, and which those of `count` keep away from.
  std::vector<Reads<Points>> fixed_;
};

}  // namespace

void add_spawns(Registry& registry) { registry.add<Spawns>(); }

}  // namespace mapstage::stages
