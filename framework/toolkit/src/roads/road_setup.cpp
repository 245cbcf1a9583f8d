#include <fmt/format.h>

#include "mapstage/locks.hpp"
#include "mapstage/names.hpp"
#include "plan.hpp"

namespace mapstage {
namespace {

/// The slot of the layer of points or regions that the setting `key` names.
std::optional<std::size_t> read_places(Declaration& declare, std::string_view key,
                                       const std::string& name) {
  const LayerSpec* layer = find_named(declare.layers(), name);
  const auto has_places = [](const LayerSpec& each) {
    return each.kind == Kind::points || each.kind == Kind::regions;
  };
  if (layer && has_places(*layer)) return declare.use(layer->name, layer->kind, Access::reads);
  // If a usual layer is missing, the pipeline names the stages that make it.
  if (declare.meanings().usual_layer(name, Kind::points))
    return declare.use(name, Kind::points, Access::reads);
  std::vector<std::string> known;
  for (const LayerSpec& each : declare.layers()) {
    if (has_places(each)) known.push_back(each.name);
  }
  declare.reject(key, fmt::format("{}: no earlier stage makes a layer of points or regions {}: {}",
                                  key, name, suggest(name, known)));
  return std::nullopt;
}

/// Lets the road run in an endless world.
void declare_squares(Declaration& declare, RoadSetup& setup) {
  const std::optional<int> range =
      declare.optional("link_range", Integer{32, 1024, "cells"},
                       "In an endless world, places are joined if they lie in the same square of "
                       "this side, or in two that touch. Left out, it is 160.");
  if (range && !declare.is_endless())
    declare.reject("link_range", "link_range is for an endless world: leave it out");
  if (!declare.is_endless() || !declare.ok()) return;
  if (setup.from != setup.to)
    declare.needs_whole_map("from", "a road from one layer to another",
                            "give from and to the same layer");
  setup.link_range = range.value_or(160);
  declare.use_all(Role::landmark, Kind::regions, Access::reads_if_present);
  declare.reaches(setup.link_range + setup.width, setup.link_range);
  declare.runs_in([setup](Run& run) { return plots_between_gates(run, setup); });
}

}  // namespace

RoadSetup::RoadSetup(Declaration& declare)
    : waypoint_count(declare.setting(
          "waypoints", Integer{0, 10000}, declare.is_endless() ? 0 : 5,
          "How many random cells the road passes through. More make it longer. In an "
          "endless world, the default is 0.")),
      clean(declare.setting("clean", Flag{}, true,
                            "Allow no square of road that is wider than the road, and no dead end "
                            "but at a place that it joins.")),
      width(declare.setting("width", Integer{1, max_road_width, "cells"}, 1,
                            "How wide the road is. It goes only where all of it fits.")),
      merges(declare.setting("lanes", Choice{{"merge", "apart"}}, "merge",
                             "Whether a route joins the road of another, or keeps apart from it "
                             "wherever there is room.") == "merge"),
      bridge_cost(declare.setting("bridge_cost", Integer{0, max_cell_cost, "cells"}, 6,
                                  "The detour that is worth saving one cell of bridge.")),
      walkable(declare.reads<Mask>("walkable")) {
  const std::string source = declare.setting(
      "from", Text{}, "enemy_start", "A layer of points or regions, each of which gets a route.");
  const std::string target =
      declare.setting("to", Text{}, "player_start",
                      "A layer of points or regions. Each route ends at the nearest. If it is the "
                      "same as from, its places are joined into one network.");
  const std::optional<std::string> stops = declare.optional(
      "through", Text{}, "A layer of points or regions that every route passes, in their order.");
  from = read_places(declare, "from", source).value_or(0);
  to = read_places(declare, "to", target).value_or(0);
  if (stops) through = read_places(declare, "through", *stops);
  if (through && from == to && declare.ok()) {
    declare.reject("through", fmt::format("a network has no order in which to pass {}: add those "
                                          "places to {}, or lay a second road to them",
                                          *stops, source));
  }
  const std::vector<std::string> crossed =
      declare.setting("bridge", ListOf{Text{}}, Value::List{},
                      "Blocking ground that the road may cross in a straight line, as in [water].");
  if (!crossed.empty()) {
    refuse_after_locks(declare);
    bridge.emplace(declare, "bridge", crossed);
    declare.changes<Mask>("walkable");
  }

  road_area = declare.reads_if_present<Regions>("road_area");
  cost = declare.reads_if_present<Field>("cost");
  free = declare.changes_if_present<Mask>("free");
  // Road takes the place of things where it has no other way.
  const Things things(declare);
  road = declare.adds_to<Tiles>("road", Role::way);
  waypoints = declare.creates<Points>("waypoints");
  LayerSpec routes{"route", Kind::paths, Role::way, false, {source, target}};
  if (stops && through != to) routes.sources.insert(routes.sources.begin() + 1, *stops);
  route = {declare.use(routes, Access::creates).value_or(0)};
  declare.use_all(Role::safe, Kind::mask, Access::reads_if_present);

  Symbol tile = stated_symbol(
      declare.meanings(),
      declare.setting("tile", Text{}, "road", "The meaning of the road's tile."), false);
  if (tile.tile.name.empty()) declare.reject("tile", "a road needs a tile: name one, such as dirt");
  tile.role = Role::way;
  tile.layer = "road";
  brush = Brush(declare, tile);
  if (declare.meanings().is_door(brush.tile))
    declare.reject("tile", "tile: " + brush.tile.name + " is a door: name a way or open ground");
  declare_squares(declare, *this);
}

}  // namespace mapstage
