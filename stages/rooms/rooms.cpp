#include <fmt/format.h>

#include <algorithm>

#include "mapstage/names.hpp"
#include "mapstage/placing.hpp"
#include "mapstage/registry.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"
#include "parts/support/endless_sites.hpp"
#include "rooms/support/layout.hpp"
#include "rooms/support/stamper.hpp"

namespace mapstage::stages {
namespace {

using namespace rooms;

/// Moves the layout to the middle of the map, if there is space for all its rectangle there.
void centre(Layout& layout, const Mask& space, Size size) {
  Rect extent;
  for (const PlacedRoom& room : layout.rooms) extent = extent.joined(room.rect().grown(-1));
  for (const Rect stretch : layout.corridors) extent = extent.joined(stretch);
  const Cell by{(size.width - extent.width) / 2 - extent.x,
                (size.height - extent.height) / 2 - extent.y};
  if (any_in(space, extent.moved(by), false)) return;
  for (PlacedRoom& room : layout.rooms) room.origin = room.origin + by;
  for (Rect& stretch : layout.corridors) stretch = stretch.moved(by);
}

/// Templates may be for roles that this plan lacks. So only one that is close to a role which no
/// template names counts as a slip.
void check_roles(const RoomGraph& plan, std::span<const TemplateSpec> specs) {
  std::set<std::string> unserved;
  for (const RoomGraph::Room& room : plan.rooms) unserved.insert(lower_case(room.role));
  for (const TemplateSpec& spec : specs) {
    for (const std::string& role : spec.roles) unserved.erase(lower_case(role));
  }
  for (const TemplateSpec& spec : specs) {
    for (const std::string& role : spec.roles) {
      const std::string hint = suggest(role, {unserved.begin(), unserved.end()});
      if (!plan.find(role) && hint.ends_with('?'))
        throw ConfigError(fmt::format("no room of the plan has the role {}: {}", role, hint));
    }
  }
}

/// A template that several rooms take would repeat the player. Those of one room stay.
void keep_one_start(Points& players, std::span<const Rect> floors, Rect start) {
  const auto has_one = [&](Rect room) {
    return std::ranges::any_of(players,
                               [&](const Point& player) { return room.contains(player.cell); });
  };
  if (const auto first = std::ranges::find_if(floors, has_one); first != floors.end()) {
    const Rect kept = has_one(start) ? start : *first;
    std::erase_if(players, [&](const Point& player) { return !kept.contains(player.cell); });
  }
}

class Rooms final : public Stage {
 public:
  static About about() {
    return {"rooms", 1, "Lays a plan out from drawn rooms, joined door to door or by corridors."};
  }

  explicit Rooms(Declaration& declaration) : Stage(declaration) {
    declare_spawns();
    if (!declaration.ok() || !declaration.has_layer("plan")) return;
    const std::shared_ptr<PlanNotes> notes = declaration.notes<PlanNotes>(plan_.slot);
    notes->specs = templates_.specs;
    try {
      if (!notes->sample) return;
      const RoomGraph sample = notes->sample(templates_.specs);
      check_roles(sample, templates_.specs);
      cast_to_fit(sample, templates_, declaration.frame().size);
    } catch (const ConfigError& error) {
      declaration.reject("templates", error);
    }
  }

  void run(Run& run) const override {
    try {
      build(run, read_plan(run, plan_));
    } catch (const ConfigError& error) {
      run.fail(error.what());
    }
  }

 private:
  void build(Run& run, const RoomGraph& plan) const {
    const Mask space = space_in(run);
    Layout layout = lay_out(run, plan, templates_, {width_, lengths_[0], lengths_[1]}, space);
    centre(layout, space, run.frame().size);

    std::vector<Points> earlier;
    for (const Writes<Points> layer : spawns_) earlier.push_back(std::exchange(run[layer], {}));
    const std::vector<Doorway> doorways = stamp(run, layout, templates_, ground_, door_);

    std::vector<Rect> floors;
    floors.reserve(layout.rooms.size());
    for (const PlacedRoom& room : layout.rooms)
      floors.push_back(room.shape->floor.moved(room.origin));
    const std::span<Region> regions = listed_.add(run, plan, floors, doorways);
    for (std::size_t i = 0; i < regions.size(); ++i)
      regions[i].properties.push_back(
          {"template", templates_.specs[layout.rooms[i].template_id].name});

    for (std::size_t i = 0; i < spawns_.size(); ++i) {
      const bool is_enemy = enemies_ && enemies_->slot == spawns_[i].slot;
      if (!is_enemy) keep_one_start(run[spawns_[i]], floors, floors[plan.start]);
      if (!run[spawns_[i]].empty()) continue;
      const int room = is_enemy ? plan.boss() : plan.start;
      run[spawns_[i]] = std::move(earlier[i]);
      if (!ground_.digs()) move_into(run, run[spawns_[i]], floors[room]);
    }
  }

  /// In a part of a finite map, the outer map's spawns stay.
  void declare_spawns() {
    const bool moves_all = !declare().is_confined() || EndlessSites::hold(declare());
    const Access access = moves_all ? Access::changes_if_present : Access::reads_if_present;
    for (const std::size_t slot : declare().use_all(Role::spawn, Kind::points, access)) {
      if (!moves_all && !declare().is_of_inset(slot)) continue;
      declare().use_slot(slot, Access::changes_if_present);
      spawns_.push_back({slot});
      declare().replaces(slot);
    }
  }

  /// The cells that may become floor, with a wall between them and all that is open already.
  Mask space_in(const Run& run) const {
    Mask cells = ground_.layers().canvas(run);
    if (ground_.digs()) (cells = run.area()) -= run[ground_.layers().walkable];
    cells -= kept_open(run);
    return places_for(square_round(1), cells, run.frame().area());
  }

  static void move_into(const Run& run, Points& spawns, Rect room) {
    Mask sites = cropped(*run.map().mask(Role::walkable), room);
    for (const Layer& layer : run.map().layers()) {
      if (layer.role != Role::thing && layer.role != Role::spawn && layer.role != Role::landmark)
        continue;
      if (const auto* tiles = std::get_if<Tiles>(&layer.data))
        sites -= cropped(tiles->used(), room);
      if (layer.kind() == Kind::points) mark(sites, layer, false);
    }
    for (Point& spawn : spawns) {
      const auto site = nearest(room.middle(), sites, room);
      if (!site) return;
      sites.clear(spawn.cell = *site);
    }
  }

  Reads<Records> plan_ = declare().reads<Records>("plan");
  int width_ = declare().setting("corridor_width", Integer{1, 16, "cells"}, 1,
                                 "The width of corridors, and the most that a door has.");
  std::array<int, 2> lengths_ = declare().setting(
      "corridor_length", Interval{{0, 256, "cells"}}, Value::List{0, 5},
      "The least and the greatest length of a corridor. With 0, rooms meet door to door. A link "
      "that closes a loop, or that finds no other way, gets the corridor that it needs.");
  std::string door_name_ = declare().setting(
      "door", Text{}, "door",
      "The meaning of a door in a template that has none drawn. With none, it is an open gap.");
  FloorPlan ground_{declare(), "floor", "wall"};
  Brush door_ = ground_.layers().door(declare(), door_name_);
  Templates templates_{declare(), ground_, width_};
  RoomLayers listed_{declare()};
  std::optional<Reads<Points>> enemies_ = declare().reads_if_present<Points>("enemy_start");
  std::vector<Writes<Points>> spawns_;
};

}  // namespace

void add_rooms(Registry& registry) { registry.add<Rooms>(); }

}  // namespace mapstage::stages
