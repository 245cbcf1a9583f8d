// Pipelines drawn at random from the stages' declarations give a right map or a clear error.
// $MIXTURES says how many to try, or which ones, as in 70..70. A failure shows its config, cut
// down to the stages that matter.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>

#include "mapstage/batch.hpp"
#include "mapstage/footprints.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/rules.hpp"
#include "mapstage/shapes.hpp"
#include "stages/keep/kept.hpp"
#include "support/catch.hpp"
#include "support/maps.hpp"
#include "support/right_map.hpp"
#include "support/watched.hpp"

namespace mapstage::test {
namespace {

using Words = std::vector<std::string>;

/// Settings for the stages that cannot run on their defaults. Any other joins by being registered.
const std::map<std::string, Words> needed_settings{
    {"load",
     {"file: battle.json", "file: battle.tmx", "file: caves.json", "file: caves.tmx",
      "file: dungeon.json", "file: dungeon.tmx",
      ("legend: {$: {point: chests}}, rows: ['E..^....#.......^...', '.o....~~#..^....$...',"
       " '....^.~~....o...##..', '..........^.....##..', '.##..^......~.......',"
       " '.##.$...o...~..^...P', '....................']")}},
    {"group", {"each: 'x % 9 < 7 and y % 8 < 6'", "within: 'x > 5'", "each: rooms", "min_size: 1"}},
    {"plan_random", {"rooms: 3", "rooms: 6, loops: 1"}},
    {"plan_graph",
     {"rooms: {a: start, b: room, c: boss}, links: [[a, b, c]]",
      "rooms: {a: start, b: room, c: boss, d: shop}, links: [[a, b, c, a], [b, d]]"}},
    {"rooms",
     {"templates: [{rows: ['...', '...', '...']}]",
      ("legend: {$: {point: loot}}, templates: [{rows: ['##D##', '#o.$#', 'D...D', '#~.^#', "
       "'##D##']},"
       " {roles: [start], rows: ['...', '.P.', '...']}]")}},
    {"towers", {"count: 1, min_player_distance: 0", "count: 4, min_player_distance: 200"}},
    {"mask", {"layer: chosen, where: 'x > y'"}},
    {"field", {"layer: height, value: 'x * 30 + y'"}},
    {"prefab",
     {"pieces: [{rows: ['#.', 'o^']}]",
      "legend: {$: {point: loot}}, pieces: [{rows: ['#D#', '#$#', '###']}, {rows: ['~~', ':o']}]",
      "legend: {B: barn, F: fern}, pieces: [{rows: ['BBB.FF', 'BBB.FF'], mirror: true}]"}},
    {"wfc",
     {"window: 2, wrap: true, rows: ['......', '.##.f.', '.##...', '....^.', '.o....']",
      ("window: 2, wrap: true, legend: {B: barn, F: fern},"
       " rows: ['........', '.BBB.FF.', '.BBB.FF.', '........', '..##....']")}}};

const Words meaning_tables{
    "{}",
    "{}",
    "{lava: {blocks: true}, swamp: {cost: 6}, barn: {role: thing, blocks: true}}",
    "{barn: {role: thing, blocks: true, size: [3, 2]}, fern: {role: thing}, lava: {blocks: true}}",
    ("{barn: {role: thing, blocks: true, size: [3, 2]}, fern: {role: thing, size: [2, 2]},"
     " tower: {size: [2, 3]}, stone: {size: [2, 2]}, tree: {size: [1, 2]}}"),
    ("{tree: {blocks: true}, water: {blocks: false, cost: 9}, stone: {size: [2, 2]},"
     " tower: {blocks: false}}")};
const Words open_tiles{"grass", "sand", "floor", "swamp"};
const Words wall_tiles{"wall", "water", "mountain", "lava"};
const Words thing_tiles{"stone", "tree", "chest", "barn", "fern", "none"};
const Words selections{
    "'x < 14'", "'x > 3 and y > 2 and x + y < 30'", "'chance(0.5)'", "'x % 9 < 7 and y % 8 < 6'",
    "walkable", "'not near(player_start, 4)'",      "rooms"};
const Words layer_names{"ground", "grass", "items", "tree", "height", "rooms", "road", "extra"};

/// Our own output, for `load`.
const Files& stored_maps() {
  static const Files files = [] {
    Files all;
    for (const auto& [name, yaml] :
         Files{{"battle",
                "{extends: battle_tank, stages: [{id: parameters, size: [28, 14], "
                "cell_size: 8}, {id: towers, count: 2, min_player_distance: 0}]}"},
               {"caves",
                "{extends: caves, stages: [{id: parameters, size: [26, 18], cell_size: 8}]}"},
               {"dungeon",
                "stages: [{use: parameters, size: [26, 18], cell_size: 8}, {use: bsp}]"}}) {
      const MapContext map = pipeline_from(yaml).run(1);
      for (const std::string format : {"json", "tmx"}) {
        const Written written = write_map(map, format);
        all[fmt::format("{}.{}", name, format)] = written.bytes;
        for (const Sidecar& sidecar : written.sidecars) all[sidecar.name] = sidecar.bytes;
      }
    }
    return all;
  }();
  return files;
}

struct Catalogue {
  Registry watched;
  std::vector<std::pair<std::string, Description>> starters, others;

  Catalogue() {
    watched.meanings() = registry().meanings();
    for (const Format& format : registry().formats()) watched.add(format);
    for (const StageType& type : registry().stages()) {
      // It is no stage to mix in, and must be of its own type.
      if (type.name == "keep") {
        watched.add(type);
        continue;
      }
      watched.add(StageType{type, [&type](Declaration& declaration) {
                              return std::make_unique<Watched>(declaration, type);
                            }});
      const Description description = type.describe(registry().meanings());
      (description.starts_map ? starters : others).emplace_back(type.name, description);
    }
  }
};

const Catalogue& catalogue() {
  static const Catalogue all;
  return all;
}

struct Mixture {
  std::string meanings;
  Words stages;
  std::vector<Kept> kept{};
  /// The cells that those lock, if they do.
  Rect lock{};

  std::string yaml() const {
    return fmt::format("meanings: {}\nkeep: {}\nstages:\n  - {}\n", meanings, yaml_of(kept),
                       fmt::join(stages, "\n  - "));
  }
  Pipeline pipeline() const {
    const FileReader files = [](const std::string& path, std::size_t /*limit*/) {
      if (!stored_maps().contains(path)) throw ConfigError("cannot read " + path);
      return stored_maps().at(path);
    };
    return {parse_config(yaml(), "mixture.yaml", files), catalogue().watched};
  }
};

class Mixer {
 public:
  explicit Mixer(std::uint64_t seed) : random_(mix(seed)) {}

  /// Adds stages at random, and keeps those that are accepted.
  Mixture mixture() {
    Mixture mixture{any(meaning_tables), {}};
    std::string group;
    for (int tried = 0, tries = random_.between(4, 16); tried < tries; ++tried) {
      const auto& [name, description] = next_stage(mixture);
      // What is loaded has stones of one cell.
      if (name == "load" && contains(mixture.meanings, "stone")) continue;
      if (!has_inputs(description) && random_.chance(0.9)) continue;
      if (random_.chance(0.2)) group.clear();
      const std::string id = fmt::format("{}s{}", group, tried);
      mixture.stages.push_back(stage(id, name, description));
      try {
        layers_ = mixture.pipeline().layers();
        if (name == "group") group = id + ".";
      } catch (const ConfigError& error) {
        // The mixture ends here, and is judged by this error.
        if (contains(error.what(), "threw")) break;
        mixture.stages.pop_back();
      }
    }
    return mixture;
  }

 private:
  template <class Item>
  const Item& any(const std::vector<Item>& items) {
    return items[random_.below(items.size())];
  }

  /// The stages of a dungeon would seldom follow each other by chance.
  const std::pair<std::string, Description>& next_stage(const Mixture& mixture) {
    if (mixture.stages.empty()) return any(catalogue().starters);
    for (const auto& [last, next] :
         {std::pair{"use: plan_", "rooms"}, {"use: rooms", "locks"}, {"use: bsp", "locks"}}) {
      if (contains(mixture.stages.back(), last) && random_.chance(0.5))
        return *std::ranges::find(catalogue().others, next,
                                  &std::pair<std::string, Description>::first);
    }
    return any(catalogue().others);
  }

  /// Most layers keep their names. Those that do not are renamed alike in every stage.
  const std::string& renamed(const std::string& layer) {
    if (!names_.contains(layer)) names_[layer] = random_.chance(renaming_) ? "my_" + layer : layer;
    return names_[layer];
  }
  bool exists(const std::string& layer) const {
    return std::ranges::find(layers_, layer, &LayerSpec::name) != layers_.end();
  }
  bool has_inputs(const Description& description) {
    return std::ranges::all_of(description.layers, [&](const LayerUse& use) {
      return use.is_optional() || use.may_create() || exists(use.name) || exists(renamed(use.name));
    });
  }

  std::string stage(const std::string& id, const std::string& name, const Description& described) {
    std::string keys = fmt::format("id: {}, use: {}", id, name);
    if (needed_settings.contains(name)) keys += ", " + any(needed_settings.at(name));
    if (name != "group" && !described.starts_map && random_.chance(0.1))
      keys += ", within: " + any(selections);
    const auto& settings = described.settings["properties"].entries();
    for (const Entry& setting : settings) {
      if (contains(keys, " " + setting.name + ":")) continue;
      // Small maps are quick, and crowd what is on them.
      const bool is_size = described.starts_map && setting.name == "size";
      if (!is_size && !random_.chance(std::min(0.4, 1.5 / double(settings.size())))) continue;
      const std::string value = is_size ? pair(8, 36) : value_for(setting.name, setting.value);
      if (!value.empty()) keys += fmt::format(", {}: {}", setting.name, value);
    }
    Files renames;
    for (const LayerUse& use : described.layers) {
      std::string bound = renamed(use.name);
      if (!use.may_create() && !exists(bound)) bound = use.name;
      if (random_.chance(0.02)) bound = random_.chance(0.5) ? use.name : any(layer_names);
      // That lets a stage be used twice.
      if (use.access == Access::creates && exists(bound) && random_.chance(0.6)) bound += "_" + id;
      if (bound != use.name) renames[use.name] = use.name + ": " + bound;
    }
    std::string list;
    for (const auto& [layer, rename] : renames) list += (list.empty() ? "" : ", ") + rename;
    return "{" + keys + (list.empty() ? "" : ", layers: {" + list + "}") + "}";
  }

  std::string pair(int low, int high) {
    const int first = random_.between(low, high);
    return fmt::format("[{}, {}]", first, random_.between(low, high));
  }

  /// A schema does not say what its text names, so that is told by the default and the key.
  std::string word_for(const std::string& key, const Value& usual) {
    if (key == "layer" || key == "points") return renamed(any(layer_names));
    const Meaning* meaning = registry().meanings().find(usual.text());
    if (!meaning) return any(any(std::vector{open_tiles, wall_tiles, layer_names}));
    if (meaning->role == Role::thing) return any(thing_tiles);
    return any(meaning->blocks ? wall_tiles : open_tiles);
  }

  /// YAML for a value that fits the schema and is not far above its default, or nothing.
  std::string value_for(const std::string& key, const Value& schema) {
    const auto number = [&](const char* field) {
      return std::strtod(schema[field].text().c_str(), nullptr);
    };
    const std::string type = schema["type"].text();
    if (schema["title"].text() == "selection") return any(selections);
    if (schema.find("enum")) return any(schema["enum"].items()).text();
    if (schema.find("anyOf")) return value_for(key, any(schema["anyOf"].items()));
    if (type == "boolean") return random_.chance(0.5) ? "true" : "false";
    if (type == "string") return word_for(key, schema["default"]);
    if (type == "integer" || type == "number") {
      const double low = std::max(number("minimum"), 0.0);
      const double high = std::min(number("maximum"), std::max(low, number("default")) + 3);
      return type == "integer" ? std::to_string(random_.between(int(low), int(high)))
                               : fmt::format("{:.2f}", low + random_.fraction() * (high - low));
    }
    Words parts;
    if (type == "array") {
      for (int i = schema.find("minItems") ? int(number("minItems")) : random_.between(1, 2); i > 0;
           --i)
        parts.push_back(value_for(key, schema["items"]));
      return fmt::format("[{}]", fmt::join(parts, ", "));
    }
    if (const Value& each = schema["additionalProperties"]; each.find("type")) {
      const std::string name = word_for("", {});
      return fmt::format("{{{}: {}}}", name, value_for("", each));
    }
    for (const Entry& field : schema["properties"].entries()) {
      const bool is_required = contains(schema["required"].text(), field.name);
      if (is_required || random_.chance(0.2))
        parts.push_back(field.name + ": " + value_for(field.name, field.value));
    }
    return parts.empty() ? "" : fmt::format("{{{}}}", fmt::join(parts, ", "));
  }

  Random random_;
  double renaming_ = random_.chance(0.5) ? 0 : 0.4;
  Files names_;
  std::vector<LayerSpec> layers_;
};

struct Outcome {
  /// Empty for a right map or a clear error.
  std::string fault{};
  /// The stages that made the map, if there is one.
  Words stages{};
};

Outcome outcome_of(const Mixture& mixture, std::uint64_t seed) {
  try {
    const Pipeline pipeline = mixture.pipeline();
    MapContext map = pipeline.run(seed);
    Outcome outcome{fault_of(map, promised_by(pipeline))};
    if (outcome.fault.empty() && mixture.lock.empty())
      outcome.fault = lost_paint(map, mixture.kept);
    if (!mixture.lock.empty() && yaml_of(locked(map, mixture.lock)) != yaml_of(mixture.kept))
      outcome.fault = "the lock shows " + yaml_of(locked(map, mixture.lock));
    const std::string checked =
        error_of<GenerationError>([&] { run_checked(pipeline, seed, map); });
    if (outcome.fault.empty() && checked != "no error")
      outcome.fault = "only run_checked objects: " + checked;
    for (const Step& step : pipeline.steps()) outcome.stages.push_back(step.about.name);
    return outcome;
  } catch (const ConfigError& error) {
    return {contains(error.what(), "threw") ? error.what() : ""};
  } catch (const GenerationError& error) {
    return {contains(error.what(), "threw") || error.cause().empty() ? error.what() : ""};
  }
}

/// Without each stage that the fault does not need.
Mixture shrunk(Mixture mixture, std::uint64_t seed) {
  for (std::size_t i = mixture.stages.size(); i-- > 1;) {
    Mixture shorter = mixture;
    shorter.stages.erase(shorter.stages.begin() + std::ptrdiff_t(i));
    if (!outcome_of(shorter, seed).fault.empty()) mixture = shorter;
  }
  return mixture;
}

SeedRange wanted_mixtures() {
  const char* given = std::getenv("MIXTURES");
  const std::string text = given ? given : "600";
  return SeedRange::parse(contains(text, "..") ? text : "1.." + text);
}

}  // namespace

TEST_CASE("any pipeline that is accepted gives a right map or a clear error", "[mixture]") {
  const SeedRange seeds = wanted_mixtures();
  std::uint64_t maps = 0;
  std::map<std::string, std::uint64_t> uses;
  seeds.for_each([&](std::uint64_t seed) {
    const Mixture mixture = Mixer(seed).mixture();
    const Outcome outcome = outcome_of(mixture, seed);
    maps += outcome.stages.size() > 2 ? 1 : 0;
    for (const std::string& stage : outcome.stages) ++uses[stage];
    if (outcome.fault.empty()) return;
    const Mixture least = shrunk(mixture, seed);
    FAIL_CHECK(outcome_of(least, seed).fault << "\nseed: " << seed << "\n" << least.yaml());
  });
  if (seeds.count() < 600) return;
  INFO(fmt::format("{} maps of three or more stages; uses: {}", maps, uses));
  CHECK(maps > seeds.count() / 3);
  for (const StageType& type : registry().stages()) {
    INFO(type.name << " is in too few maps: does it need a line in needed_settings?");
    CHECK((uses[type.name] >= seeds.count() / 300 || type.name == "keep"));
  }
}

TEST_CASE("any pipeline keeps painted and locked cells, or gives a clear error",
          "[mixture][keep]") {
  std::uint64_t plain_maps = 0;
  std::uint64_t maps = 0;
  wanted_mixtures().for_each([&](std::uint64_t seed) {
    Mixture mixture = Mixer(seed).mixture();
    MapContext plain;
    if (error_of<std::runtime_error>([&] { mixture.pipeline().run(seed, plain); }) != "no error")
      return;
    Random random(seed);
    mixture.kept = random_painting(random, plain.frame().size, plain.meanings());
    const Size size = plain.frame().size;
    const Rect lock{random.between(0, size.width - 3), random.between(0, size.height - 3), 3, 3};
    // A lock must not cut a large thing, or a door from its frame, and does not keep a void.
    const auto ground = std::ranges::find(plain.layers(), Role::ground, &Layer::role);
    if (random.chance(0.3) && !any_in(large_things(plain) |= door_cells(plain), lock) &&
        ground != plain.layers().end() && !any_in(cells_of(plain, *ground), lock, false)) {
      mixture.kept = locked(plain, mixture.lock = lock);
      ++seed;
    }
    const Outcome outcome = outcome_of(mixture, seed);
    ++plain_maps;
    maps += outcome.stages.empty() ? 0 : 1;
    if (outcome.fault.empty()) return;
    const Mixture least = shrunk(mixture, seed);
    FAIL_CHECK(outcome_of(least, seed).fault << "\nseed: " << seed << "\n" << least.yaml());
  });
  CHECK(maps >= plain_maps * 4 / 5);
}

}  // namespace mapstage::test
