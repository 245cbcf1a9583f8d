#include <fmt/format.h>

#include "mapstage/count.hpp"
#include "mapstage/names.hpp"
#include "mapstage/placing.hpp"
#include "mapstage/promises.hpp"
#include "mapstage/registry.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/rooms.hpp"
#include "mapstage/selection.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/things.hpp"
#include "parts/support/endless_sites.hpp"
#include "placing/support/site_list.hpp"
#include "rooms/support/gates.hpp"

namespace mapstage::stages {
namespace {

using namespace rooms;

class Locks final : public Stage {
 public:
  static About about() {
    return {"locks", 1, "Locks doors, and hides each key where it can be reached before its lock."};
  }

  explicit Locks(Declaration& declaration) : Stage(declaration) {
    if (declaration.is_confined() && !EndlessSites::hold(declaration)) {
      declaration.reject("",
                         "locks needs the whole map, since a way round a lock may lie anywhere: "
                         "put it after the group");
    }
    if (names_.empty()) declaration.reject("keys", "keys: name at least one");
    for (auto name = names_.begin(); name != names_.end(); ++name) {
      if (std::any_of(names_.begin(), name,
                      [&](const std::string& other) { return same_name(other, *name); }))
        declaration.reject("keys", fmt::format("keys: {} is listed twice: remove one", *name));
    }
    const Things things(declaration);
    for (const Role role : {Role::safe, Role::way})
      declaration.use_all(role, role == Role::safe ? Kind::mask : Kind::tiles,
                          Access::reads_if_present);
    for (const std::string& name : names_) {
      if (tiles_)
        looks_.emplace_back(brush_for(name + "_door", true), brush_for(name + "_key", false));
    }
    declaration.derives_from({Role::spawn});
    Promise sound = sound_locks({locks_.slot, keys_.slot, start_.slot});
    // A group drops the promises that have no repair. A site needs none: it is built again.
    if (declaration.is_confined()) sound.repair = [](Run& /*run*/) {};
    declaration.promises(std::move(sound));
    declaration.keeps_promises();
  }

  void run(Run& run) const override {
    const int count = count_.draw(run.random());
    const Mask doors = cells_of(run.map(), run.layer(doors_.slot));
    Mask ground = run[walkable_];
    // Whatever leads out of a site may lead back in anywhere else.
    if (run.is_confined()) ground |= mask_of(ground.bounds(), ground.bounds()) -= run.area();
    const Zones zones(ground, doors);
    const int start = zones.at(run.first_point(start_));
    if (start < 0) run.fail("player_start is not on walkable ground: add spawns before this stage");

    std::map<int, Rect> rects;
    std::vector<int> room_zones;
    for (const Region& room : run[rooms_]) {
      const int zone = zones.largest_in(room.rect);
      if (zone < 0 || !rects.try_emplace(zone, room.rect).second) continue;
      room_zones.push_back(zone);
    }
    const Region* last = goal_room(run);
    const int goal = last ? zones.largest_in(last->rect) : -1;
    const std::vector<Gate> gates = choose_gates(zones, room_zones, lockable(run, zones, doors),
                                                 start, goal, count, run.random());
    if (std::ssize(gates) < count) {
      run.fail(
          fmt::format("only {} of the {} locks find a door that shuts a room off: lower count, "
                      "or add rooms",
                      gates.size(), count));
    }

    Mask sites = key_sites(run, doors);
    Mask liked = sites;
    if (prefer_) prefer_->narrow(run, liked);
    for (std::size_t i = 0; i < gates.size(); ++i) {
      const Properties properties{{"key", name_for(names_, i)}, {"order", i + 1}};
      Mask locked(doors.bounds());
      for (const int doorway : gates[i].doorways) {
        for (const Cell cell : zones.cells_of(doorway)) {
          run[locks_].push_back({cell, properties});
          locked.set(cell);
        }
      }
      const Cell key = hide(run, zones, gates[i], rects, liked, sites);
      run[keys_].push_back({key, properties});
      sites.clear(key);
      liked.clear(key);
      Things::remove(run, locked);
      if (tiles_) {
        Painter(run, looks_[i % looks_.size()].first).put(locked);
        Painter(run, looks_[i % looks_.size()].second).put(key);
      }
      if (Mask* free = run[free_]) (*free -= locked).clear(key);
    }
  }

 private:
  Brush brush_for(const std::string& tile, bool is_door) {
    if (Meanings own; !declare().meanings().find(tile)) {
      own.add({.name = tile, .role = Role::thing, .door = is_door});
      declare().add_meanings(own);
    }
    Symbol symbol = stated_symbol(declare().meanings(), tile, false);
    // A game opens a lock by erasing its tile, which leaves the doorway as it was.
    if (is_door) symbol.role = Role::other;
    if (is_door) symbol.layer = "locked_doors";
    return {declare(), symbol, "items"};
  }

  /// Null if the rooms have neither roles nor a main path.
  const Region* goal_room(const Run& run) const {
    const Regions& rooms = run[rooms_];
    if (const Region* room = last_main_room(rooms, goal_.value_or(std::string(boss_role))))
      return room;
    if (!goal_) return last_main_room(rooms);
    std::set<std::string> roles;
    for (const Region& room : rooms) {
      const std::string role = property_of(room.properties, "role").text();
      if (same_name(role, *goal_)) return &room;
      roles.insert(role);
    }
    run.fail(fmt::format("goal: no room has the role {}: {}", *goal_,
                         suggest(*goal_, {roles.begin(), roles.end()})));
  }

  /// A lock needs a wall at each end, and ground on both sides.
  static std::vector<bool> lockable(const Run& run, const Zones& zones, const Mask& doors) {
    std::vector<bool> nodes(zones.graph().size());
    for (std::size_t node = 0; node < nodes.size(); ++node)
      nodes[node] = zones.graph()[node].size() == 2;
    Mask unfit = cells_of(run.map(), Role::spawn);
    (unfit &= doors) |= unframed(doors, run.map().mask(Role::walkable));
    unfit.for_each([&](Cell cell) {
      if (const int node = zones.at(cell); node >= 0) nodes[node] = false;
    });
    return nodes;
  }

  Mask key_sites(const Run& run, const Mask& doors) const {
    Mask sites = run[walkable_];
    (sites -= doors) -= door_cells(run.map());
    clear_taken(sites, run.map());
    mark(sites, run.map(), Role::landmark, false);
    return sites;
  }

  /// Near the middle of the best room that has a site.
  Cell hide(const Run& run, const Zones& zones, const Gate& gate, const std::map<int, Rect>& rects,
            const Mask& liked, const Mask& sites) const {
    const auto in = [&](std::span<const int> places, const Mask& cells) -> std::optional<Cell> {
      for (const int zone : places) {
        const Rect room = rects.at(zone);
        Mask own = cropped(cells, room);
        Mask(own).for_each([&](Cell cell) { own.set(cell, zones.at(cell) == zone); });
        if (const auto cell = nearest(room.middle(), own, room)) return cell;
      }
      return std::nullopt;
    };
    std::optional<Cell> cell = in(std::span(gate.hiding_places).first(gate.new_places), liked);
    if (!cell) cell = in(gate.hiding_places, sites);
    if (!cell)
      run.fail("no room before a lock has a free cell for its key: put locks before the things");
    return *cell;
  }

  Count count_ = declare().setting("count", CountSetting{{0, 256}}, 1,
                                   "How many keys there are. Each opens the doors into one room.");
  std::vector<std::string> names_ = declare().setting(
      "keys", ListOf{Text{}}, Value::List{"red", "blue", "green", "gold"},
      "Their names, in the order in which they are found. Once all are used, they "
      "come again with a number.");
  bool tiles_ =
      declare().setting("tiles", Flag{}, true,
                        "Draws the key NAME as the tile NAME_key, and its locks as NAME_door.");
  std::optional<std::string> goal_ =
      declare().optional("goal", Text{},
                         "The role of the room behind the last lock. Left out, that is the boss's "
                         "room on the main path, or else the path's last room.");
  std::optional<Selection> prefer_ = declare_selection(
      declare(), "prefer",
      "Where keys lie, as in rooms.role == 'treasure', if the lock before has opened such a place. "
      "Other keys go as far from the way to the goal as they can.");
  Reads<Regions> rooms_ = declare().reads<Regions>("rooms");
  Reads<Points> doors_ = declare().reads<Points>("doors");
  Reads<Points> start_ = declare().reads<Points>("player_start");
  Reads<Mask> walkable_ = declare().reads<Mask>("walkable");
  std::optional<Writes<Mask>> free_ = declare().changes_if_present<Mask>("free");
  Writes<Points> locks_ = declare().creates<Points>("locks", Role::landmark);
  Writes<Points> keys_ = declare().creates<Points>("keys", Role::landmark);
  /// For each name, the door and the key.
  std::vector<std::pair<Brush, Brush>> looks_;
};

}  // namespace

void add_locks(Registry& registry) { registry.add<Locks>(); }

}  // namespace mapstage::stages
