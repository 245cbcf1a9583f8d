#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "mapstage/pieces.hpp"
#include "mapstage/placing.hpp"
#include "mapstage/promises.hpp"
#include "mapstage/registry.hpp"
#include "mapstage/selection.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/walks.hpp"

namespace mapstage::stages {
namespace {

Mask largest_piece(Mask ground) {
  const Pieces pieces(ground);
  if (pieces.count() < 2) return ground;
  const std::uint32_t largest = pieces.largest();
  ground -= pieces.mask([&](std::uint32_t piece) { return piece != largest; });
  return ground;
}

/// The site with the longest walk from `start`; of several, the one that is found last.
Cell farthest(Cell start, const Mask& sites, const Mask& ground) {
  Mask::Bit last = ground.bit_of(start);
  breadth_first(ground, {&start, 1},
                [&](Mask::Bit bit, int /*distance*/) { last = sites.test_bit(bit) ? bit : last; });
  return ground.cell_of(last);
}

/// A room that can take a spawn, and the site nearest to its middle.
struct Room {
  Rect rect;
  Cell site;
};

class Spawns final : public Stage {
 public:
  static About about() {
    return {"spawns", 2,
            "Moves the two spawns onto walkable ground, far apart or into chosen rooms.", 1};
  }

  explicit Spawns(Declaration& declaration) : Stage(declaration) {
    Promise open = open_spawns({enemy_start_.slot, player_start_.slot});
    // Under `layers:`, the map may have other spawns than the two that move.
    open.holds = std::ranges::count(declaration.layers(), Role::spawn, &LayerSpec::role) <= 2;
    declaration.promises(open);
    if (in_room(enemy_) || in_room(player_)) rooms_ = declaration.reads<Regions>("rooms");
  }

  void run(Run& run) const override {
    Mask ground = playing_area(run.frame());
    ground &= run[walkable_];
    ground = largest_piece(std::move(ground));
    Mask sites = sites_on(run, ground);

    // A spawn that goes far from the other is placed second. If both do, the first is the farthest
    // from a random site, which makes the two about the ends of the map's longest walk.
    const bool player_first = enemy_.starts_with("far") && !player_.starts_with("far");
    std::optional<Cell> other;
    for (const bool player : {player_first, !player_first}) {
      const std::string& rule = player ? player_ : enemy_;
      Points& spawn = run[player ? player_start_ : enemy_start_];
      if (spawn.empty()) spawn.push_back({});
      spawn.resize(1);
      other = spawn[0].cell = choose(run, rule, spawn[0].cell, other, sites, ground);
      sites.clear(*other);
      if (Mask* free = run[free_]) free->clear(*other);
    }
  }

 private:
  static bool in_room(const std::string& rule) { return rule.ends_with("_room"); }

  /// At least two cells: those that meet the wishes `on` and `clearance`, as far as any do.
  Mask sites_on(const Run& run, const Mask& ground) const {
    if (ground.count() < 2) {
      run.fail(
          "no two walkable cells are joined, so the spawns have nowhere to stand: make the terrain "
          "more open, or enlarge the map");
    }
    Mask allowed = ground;
    if (where_) where_->narrow(run, allowed);
    if (where_ && allowed.count() < 2)
      run.fail("where leaves no two cells of the largest piece of ground: loosen it");
    Mask bare = allowed;
    if (const Mask* free = run[free_]) bare &= *free;
    if (bare.count() < 2) bare = std::move(allowed);
    Mask wanted = on_.cells(run);
    wanted &= bare;
    if (wanted.count() < 2) wanted = bare;
    for (int clearance = clearance_; clearance > 0; --clearance) {
      Mask sites = places_for(square_round(clearance), ground, run.frame().area());
      sites &= wanted;
      if (sites.count() >= 2) return sites;
    }
    return wanted;
  }

  Cell choose(Run& run, const std::string& rule, Cell present, std::optional<Cell> other,
              const Mask& sites, const Mask& ground) const {
    const auto far_among = [&](const Mask& cells) {
      const Cell from =
          other ? *other : *Picker(sites, run.random()).pick([](Cell) { return true; });
      return farthest(from, cells, ground);
    };
    if (rule == "nearest") return *nearest(present, sites, sites.bounds());
    const std::vector<Room> rooms =
        rule == "far" ? std::vector<Room>() : rooms_for(run, sites, other);
    if (rooms.empty()) return far_among(sites);

    const auto smaller = [](const Room& a, const Room& b) { return a.rect.area() < b.rect.area(); };
    if (rule == "first_room") return rooms.front().site;
    if (rule == "last_room") return rooms.back().site;
    if (rule == "random_room") return rooms[run.random().below(rooms.size())].site;
    if (rule == "largest_room") return std::max_element(rooms.begin(), rooms.end(), smaller)->site;
    if (rule == "smallest_room") return std::min_element(rooms.begin(), rooms.end(), smaller)->site;
    Mask middles(sites.bounds());
    for (const Room& room : rooms) middles.set(room.site);
    return far_among(middles);
  }

  /// The rooms with a site, but for the one that the other spawn is in.
  std::vector<Room> rooms_for(const Run& run, const Mask& sites, std::optional<Cell> other) const {
    std::vector<Room> rooms;
    for (const Region& region : run[*rooms_]) {
      const Rect rect = region.rect;
      if (other && rect.contains(*other)) continue;
      const Cell middle{rect.x + rect.width / 2, rect.y + rect.height / 2};
      if (const auto site = nearest(middle, sites, rect)) rooms.push_back({rect, *site});
    }
    return rooms;
  }

  Choice rules_{{"far", "nearest", "far_room", "largest_room", "smallest_room", "first_room",
                 "last_room", "random_room"}};
  std::string enemy_ = declare().setting(
      "enemy", rules_, "far",
      "Where enemy_start goes: far is the longest walk from the other spawn, nearest the closest "
      "ground to where it is now, and the rest are the middle of a room. The spawns never share a "
      "room: with no room left, far is used.");
  std::string player_ =
      declare().setting("player", rules_, "far", "Where player_start goes, likewise.");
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
  Writes<Points> enemy_start_ = declare().adds_to<Points>("enemy_start");
  Writes<Points> player_start_ = declare().adds_to<Points>("player_start");
};

}  // namespace

void add_spawns(Registry& registry) { registry.add<Spawns>(); }

}  // namespace mapstage::stages
