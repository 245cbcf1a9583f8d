// A plan as rows of records.
#include <fmt/format.h>

#include <algorithm>

#include "mapstage/roles.hpp"
#include "mapstage/rooms.hpp"

namespace mapstage {
namespace {

/// The first cell of the region that a stage runs in, on the whole map. Null outside `each`.
Value region_of(const Run& run) {
  const std::optional<Cell> first = run.plot().alone ? first_cell(run.area()) : std::nullopt;
  if (!first) return {};
  return Value::List{first->x + run.plot().origin.x, first->y + run.plot().origin.y};
}

RoomGraph plan_of(std::span<const Properties* const> rows) {
  if (rows.empty() || rows.size() > max_planned_rooms) {
    throw ConfigError(fmt::format("the plan has {} rooms here, outside the limits of 1 to {}",
                                  rows.size(), max_planned_rooms));
  }
  RoomGraph plan;
  std::optional<int> goal;
  for (const Properties* row : rows) {
    RoomGraph::Room room;
    if (const Value& role = property_of(*row, "role"); !role.is_null()) room.role = role.text();
    if (const Value& name = property_of(*row, "name"); !name.is_null()) room.name = name.text();
    if (property_of(*row, "goal").text() == "true") goal = plan.size();
    plan.add(std::move(room));
  }
  for (int room = 0; room < plan.size(); ++room) {
    for (Value link : property_of(*rows[room], "links").items()) {
      const int other = Integer{0, plan.size() - 1}.read(link);
      if (other == room) throw ConfigError(plan.label(room) + " has a link to itself");
      if (std::ranges::count(plan.links[room], other) == 0) plan.link(room, other);
    }
  }
  plan.start = plan.find(start_role).value_or(0);
  plan.goal = goal ? *goal : plan.farthest_from(plan.start);
  return plan;
}

}  // namespace

void write_plan(const Run& run, Writes<Records> layer, const RoomGraph& plan) {
  const Value region = region_of(run);
  for (int room = 0; room < plan.size(); ++room) {
    Properties& row = run[layer].emplace_back();
    row.reserve(4);
    if (!plan.rooms[room].name.empty()) row.push_back({"name", plan.rooms[room].name});
    row.push_back({"role", plan.rooms[room].role});
    row.push_back({"links", Value::List(plan.links[room].begin(), plan.links[room].end())});
    if (room == plan.goal) row.push_back({"goal", true});
    if (!region.is_null()) row.push_back({"region", region});
  }
}

RoomGraph read_plan(const Run& run, Reads<Records> layer) {
  const Run& whole = run.whole();
  const auto& plans = whole.once(&whole[layer], [&] {
    std::map<std::string, std::vector<const Properties*>> by_region{{Value().text(), {}}};
    for (const Properties& row : whole[layer])
      by_region[property_of(row, "region").text()].push_back(&row);
    return by_region;
  });
  const auto own = plans.find(region_of(run).text());
  return plan_of(own != plans.end() ? own->second : plans.at(Value().text()));
}

}  // namespace mapstage
