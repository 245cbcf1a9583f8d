// Every registered stage, at the limits that its schema states and on tiny maps: a right map or a
// clear error. A new stage is covered as soon as it is registered.
#include "mapstage/names.hpp"
#include "mapstage/rules.hpp"
#include "support/plain.hpp"
#include "support/watched.hpp"

namespace mapstage::test {
namespace {

/// What a stage needs before it can run at all.
const std::map<std::string, std::string> needed_settings{
    {"load", "rows: ['E.#..', '..#..', '....P']"},
    {"prefab", "pieces: [{rows: ['o.', 'oo']}]"},
    {"plan_graph", "rooms: {a: start, b: boss}, links: [[a, b]]"},
    {"wfc", "rows: ['......', '.##...', '.##...', '......', '......']"}};

/// Stages to follow `parameters`. Each stage is swept after those of these that it accepts.
const std::vector<std::string> openings{
    "", "{id: a, use: noise}, {id: b, use: grass}, {id: c, use: safe_area, radius: 1},",
    "{id: a, use: cellular, edge: 0, fill: 0.3}, {id: b, use: connect}, {id: c, use: border},",
    "{id: a, use: grass}, {id: b, use: road_astar, waypoints: 0}, {id: c, use: free_cells},"};

/// The opening of a stage that accepts none of those.
const std::map<std::string, std::string> own_openings{
    {"rooms", "{id: a, use: plan_random, rooms: 2},"},
    {"locks",
     "{id: a, use: bsp, room_size: [3, 4]}, {id: b, use: spawns}, {id: c, use: free_cells},"}};

const Registry& watched_registry() {
  static const Registry watched = [] {
    Registry all = builtin_formats();
    all.meanings() = registry().meanings();
    for (const StageType& type : registry().stages()) {
      all.add(StageType{type, [&type](Declaration& declaration) -> std::unique_ptr<Stage> {
                          return std::make_unique<Watched>(declaration, type);
                        }});
    }
    return all;
  }();
  return watched;
}

/// The values at the ends of what a schema allows. Free text and nested tables have none.
Value::List extremes(const Value& schema) {
  if (schema.find("enum")) return schema["enum"].items();
  if (schema.find("minimum")) return {schema["minimum"], schema["maximum"]};
  if (schema["type"].text() == "boolean") return {true, false};
  Value::List values;
  for (const Value& form : schema["anyOf"].items()) {
    for (const Value& value : extremes(form)) values.push_back(value);
  }
  if (schema["type"].text() == "array") {
    const Value::List items = extremes(schema["items"]);
    if (!schema.find("minItems")) values.emplace_back(Value::List{});
    for (const Value& a : items) {
      for (const Value& b : items) values.emplace_back(Value::List{a, b});
    }
  }
  for (const Value& value : schema.find("additionalProperties")
                                ? extremes(schema["additionalProperties"])
                                : Value::List{})
    values.emplace_back(Value::Table{{"walkable", value}});
  return values;
}

/// The defaults, each setting alone at each limit, and some mixtures of limits.
std::vector<Value::Table> trials_for(const Value& schema) {
  std::vector<Value::Table> trials(1);
  std::vector<Value::Table> mixtures(8);
  Random random(1);
  for (const Entry& setting : schema["properties"].entries()) {
    const Value::List values = extremes(setting.value);
    for (const Value& value : values) trials.push_back({{setting.name, value}});
    for (Value::Table& mixture : mixtures) {
      if (!values.empty() && random.chance(0.5))
        mixture.push_back({setting.name, values[random.below(values.size())]});
    }
  }
  trials.insert(trials.end(), mixtures.begin(), mixtures.end());
  return trials;
}

Config config_for(const StageType& type, Size size, const std::string& before) {
  const auto needed = needed_settings.find(type.name);
  const std::string start = fmt::format(
      "{{id: start, use: parameters, size: [{}, {}], enemy_start: [0, 0], player_start: [{}, "
      "{}]}},",
      size.width, size.height, size.width - 1, size.height - 1);
  return parse_config(fmt::format("stages: [{}{{id: swept, use: {}, {}}}]",
                                  type.describe().starts_map ? "" : start + before, type.name,
                                  needed == needed_settings.end() ? "" : needed->second),
                      "sweep.yaml", with_builtin_files(reader_of({})));
}

/// Whether the trial gave a map. Terrain may be in pieces, so `connect` follows where it can.
bool gives_right_map(Config config, std::uint64_t seed) {
  try {
    Pipeline pipeline(config, watched_registry());
    const Value settings = pipeline.resolved()["stages"].items().back();
    const bool playable = find_named(pipeline.layers(), "walkable") != nullptr;
    if (playable && !find_named(pipeline.layers(), "free"))
      pipeline = Pipeline(config.add("connect", {{"id", "last"}}), watched_registry());
    const MapContext map = pipeline.run(seed);

    // The checker knows a clean road only at a width of one.
    Expected expected{.clean =
                          settings["clean"].text() != "false" && settings["width"].text() == "1"};
    if (settings.find("blocks")) std::erase(expected.blocking, settings["tile"].text());
    if (settings["blocks"].text() == "true") expected.blocking.push_back(settings["tile"].text());
    expected.blocking.emplace_back("river");
    // The checker wants one clean road, and a road may run beside its image.
    if (map.find_layer("seam") && map.find_layer("route")) {
      CHECK(obeys_rules(pipeline, map));
    } else if (playable && map.frame().bounds.area() < 100'000) {
      CHECK_CONTAINS("<" + broken_rule(map, expected) + ">", "<>");
    }
    return true;
  } catch (const std::runtime_error& error) {
    INFO(error.what());
    CHECK(
        (dynamic_cast<const ConfigError*>(&error) || dynamic_cast<const GenerationError*>(&error)));
    CHECK_FALSE(contains(error.what(), "it threw"));
    return false;
  }
}

}  // namespace

TEST_CASE("every stage gives a right map or a clear error at its limits and on tiny maps") {
  for (const StageType& type : registry().stages()) {
    const Description description = type.describe();
    const std::vector<Value::Table> trials = trials_for(description.settings);
    std::uint64_t maps = 0;
    const bool has_own = own_openings.contains(type.name);
    for (const std::string& before : has_own ? std::vector{own_openings.at(type.name)} : openings) {
      if (error_of([&] { Pipeline(config_for(type, {20, 14}, before), registry()); }) != "no error")
        continue;
      for (const Size size : {Size{2, 1}, {1, 2}, {3, 3}, {64, 2}, {7, 6}, {20, 14}}) {
        const Config plain = config_for(type, size, before);
        for (const Value::Table& trial : trials) {
          INFO(type.name << " " << Value(trial).text() << " at " << size.width << "x" << size.height
                         << " with seed " << maps << " after " << before);
          Config config = plain;
          for (const Entry& entry : trial) config.stages.back().set(entry);
          maps += gives_right_map(config, maps) ? 1 : 0;
        }
      }
      if (description.starts_map) break;
    }
    INFO(type.name << " never gave a map: add what it needs to needed_settings");
    CHECK(maps > 0);
  }
}

}  // namespace mapstage::test
