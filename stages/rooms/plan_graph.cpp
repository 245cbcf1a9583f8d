#include <fmt/format.h>

#include <algorithm>

#include "mapstage/names.hpp"
#include "mapstage/registry.hpp"
#include "rooms/support/build_order.hpp"
#include "rooms/support/casting.hpp"

namespace mapstage::stages {
namespace {

using namespace rooms;

/// The setting type of the name of a room that is listed. Gives its number.
struct RoomName {
  const RoomGraph& plan;
  const std::map<std::string, int>& numbers;

  static Value schema() { return Text::schema(); }
  int read(Value& value) const {
    const std::string name = Text::read(value);
    if (const auto found = numbers.find(lower_case(name)); found != numbers.end())
      return found->second;
    throw ConfigError(
        fmt::format("rooms lists no {}: {}", name, suggest(name, names_of(plan.rooms))),
        value.where);
  }
};

class PlanGraph final : public Stage {
 public:
  static About about() {
    return {"plan_graph", 1,
            "A plan for the stage rooms that you write out: rooms and their links."};
  }

  explicit PlanGraph(Declaration& declaration) : Stage(declaration) {
    declare_rooms();
    const RoomName room{graph_, numbers_};
    const auto chains = declaration.setting(
        "links", ListOf<ListOf<RoomName>>{{room}}, Value::List{},
        "Lists of rooms, in which each is linked to the next, as in [[gate, hall, lair], [hall, "
        "shop]].");
    const std::optional<int> goal = declaration.optional(
        "goal", room,
        "The room at which the main path ends. Left out, it is the boss's, or else the deepest.");
    if (!declaration.ok() || graph_.rooms.empty()) return;
    try {
      for (const std::vector<int>& chain : chains) add_links(chain);
      graph_.start = graph_.find(start_role).value_or(0);
      graph_.goal =
          goal.value_or(graph_.find(boss_role).value_or(graph_.farthest_from(graph_.start)));
      Random any(0);
      const BuildOrder possible(graph_, any);
      declaration.notes<PlanNotes>(plan_.slot)->sample = [graph = graph_](auto /*specs*/) {
        return graph;
      };
    } catch (const ConfigError& error) {
      declaration.reject("links", error);
    }
  }

  void run(Run& run) const override { write_plan(run, plan_, graph_); }

 private:
  void declare_rooms() {
    const auto listed = declare().required(
        "rooms", MapOf{Text{}},
        "Each room's name and role, as in {gate: start, hall: room, lair: boss}. The player starts "
        "in the one with the role start, or else in the first.");
    if (!listed) return;
    if (listed->empty() || listed->size() > max_planned_rooms) {
      return declare().reject("rooms", fmt::format("rooms: list at least one, and no more than the "
                                                   "limit of {}",
                                                   max_planned_rooms));
    }
    for (const auto& [name, role] : *listed) {
      if (!numbers_.try_emplace(lower_case(name), graph_.add({role, name})).second)
        declare().reject("rooms", fmt::format("the room {} is listed twice: rename one", name));
    }
  }

  void add_links(std::span<const int> chain) {
    if (chain.size() < 2) throw ConfigError("a link needs two rooms, as in [gate, hall]");
    for (std::size_t i = 1; i < chain.size(); ++i) {
      const int from = chain[i - 1];
      if (from == chain[i])
        throw ConfigError(graph_.label(from) + " has a link to itself: remove it");
      // Chains may overlap.
      if (std::ranges::count(graph_.links[from], chain[i]) == 0) graph_.link(from, chain[i]);
    }
  }

  RoomGraph graph_;
  /// By name, in lower case.
  std::map<std::string, int> numbers_;
  Writes<Records> plan_ = declare().creates<Records>("plan", Role::helper);
};

}  // namespace

void add_plan_graph(Registry& registry) { registry.add<PlanGraph>(); }

}  // namespace mapstage::stages
