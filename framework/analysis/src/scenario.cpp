// Runs the pairs of a scenario as seeds, so that one pipeline reads the map once for them all.
#include "mapstage/scenario.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mapstage/expression.hpp"
#include "mapstage/names.hpp"
#include "mapstage/walks.hpp"

namespace mapstage {
namespace {

/// `walkable` as it was loaded. A road may clear or bridge obstacles, and so shorten the walks.
constexpr const char* loaded_ground = "loaded_walkable";

class ScenarioStage final : public Stage {
 public:
  ScenarioStage(Declaration& declaration, std::shared_ptr<const Scenario> scenario)
      : Stage(declaration), scenario_(std::move(scenario)) {
    const Size size = declaration.frame().size;
    // If the map could not be loaded, that is the one problem to report.
    if (declaration.layers().size() > 1 && scenario_->size.value_or(size) != size) {
      declaration.reject("", fmt::format("{} is for a map of {}×{} cells, but this one has {}×{}",
                                         scenario_->path, scenario_->size->width,
                                         scenario_->size->height, size.width, size.height));
    }
  }

  void run(Run& run) const override {
    const std::uint64_t index = run.map().seed().number() - 1;
    if (index >= scenario_->pairs.size()) run.fail("there is no pair with this number");
    const auto [start, goal] = scenario_->pairs[std::size_t(index)];
    if (start == goal) run.fail(fmt::format("the start is the goal, ({}, {})", goal.x, goal.y));
    for (const Cell cell : {start, goal}) {
      if (!run.frame().area().contains(cell) || !run[walkable_].test(cell))
        run.fail(fmt::format("the start or goal ({}, {}) is not walkable", cell.x, cell.y));
    }
    run[start_] = {{start}};
    run[goal_] = {{goal}};
    run[loaded_] = run[walkable_];
  }

 private:
  std::shared_ptr<const Scenario> scenario_;
  Reads<Mask> walkable_ = declare().reads<Mask>("walkable");
  Writes<Points> start_ = declare().changes<Points>("enemy_start");
  Writes<Points> goal_ = declare().changes<Points>("player_start");
  Writes<Mask> loaded_ = declare().creates<Mask>(loaded_ground);
};

using PairMeasure = double (*)(const MapContext& map, std::span<const Cell> route);

double loaded_walk(const MapContext& map, std::span<const Cell> route) {
  const std::optional<int> steps =
      map.scratch<ShortestWalk>().length(map.get<Mask>(loaded_ground), route.front(), route.back());
  return steps ? *steps : no_value;
}

double stretch(const MapContext& map, std::span<const Cell> route) {
  return double(route.size() - 1) / loaded_walk(map, route);
}

double obstacles_crossed(const MapContext& map, std::span<const Cell> route) {
  const auto& ground = map.get<Mask>(loaded_ground);
  return double(std::ranges::count_if(route, [&](Cell cell) { return !ground.test(cell); }));
}

}  // namespace

void Scenario::add_to(Registry& registry) const {
  const auto shared = std::make_shared<const Scenario>(*this);
  registry.add(StageType{{"scenario", 1, "Moves the spawns to the seed's pair of a .scen file."},
                         [shared](Declaration& declaration) -> std::unique_ptr<Stage> {
                           return std::make_unique<ScenarioStage>(declaration, shared);
                         }});
  const auto add = [&](std::string name, std::string summary, PairMeasure measure) {
    const auto of_pair = [shared, measure](const MapContext& made) {
      const Pair& pair = shared->pairs.at(std::size_t(made.seed().number() - 1));
      const auto& routes = made.get<Paths>("route");
      // A config may move the spawns again, or lay its road between other places.
      for (std::size_t i = 0; i < routes.size(); ++i) {
        if (!routes[i].empty() && routes[i].front() == pair.start && routes[i].back() == pair.goal)
          return measure(made, routes[i]);
      }
      return no_value;
    };
    registry.add(Metric{std::move(name),
                        std::move(summary),
                        {{"route", Kind::paths}, {loaded_ground, Kind::mask}},
                        of_pair});
  };
  add("shortest_walk", "Steps of the shortest four-way walk on the map as it was loaded.",
      loaded_walk);
  add("stretch", "The route's length over that of the shortest walk.", stretch);
  add("obstacles_crossed", "Cells of the route that were not walkable when the map was loaded.",
      obstacles_crossed);
}

void Scenario::add_to(Config& config, const Value::Table& changes) const {
  if (config.stages.empty() || !same_name(config.stages.front().use(), "load")) {
    throw ConfigError(
        "a scenario brings its own map: start the config with the stage load, or give no config");
  }
  StageConfig& load = config.stages.front();
  for (const char* key : {"rows", "enemy_start", "player_start"}) load.keys.erase(key);
  if (!find_named(changes, load.id() + ".file")) load.keys.at("file") = find_map(config.files);
  config.stages.insert(config.stages.begin() + 1, StageConfig{Value::Table{{"use", "scenario"}}});
}

}  // namespace mapstage
