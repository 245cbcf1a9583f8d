#include "readers.hpp"

#include <iomanip>
#include <sstream>

#include "mapstage/bench_guard.hpp"
#include "mapstage/drawing.hpp"
#include "mapstage/edits.hpp"
#include "mapstage/image.hpp"
#include "mapstage/json.hpp"
#include "mapstage/mapstage.hpp"
#include "mapstage/names.hpp"
#include "mapstage/reports.hpp"
#include "mapstage/tileset_files.hpp"

namespace mapstage::test {
namespace {

/// Larger maps only slow the fuzzer down.
constexpr std::int64_t most_cells = 3000;

const Registry& registry() {
  static const Registry all = builtin_registry();
  return all;
}

/// What maps are written with. The built-in art would take most of the fuzzer's time.
constexpr const char* small_art = R"(
tile_size: 8
atlases: [{image: art.png}]
tiles: {road: {autotile: sides, sheet: [0, 3], joins: [bridge]}}
fallback: {autotile: blob, sheet: [0, 0], blocked_alternative: 1})";

/// Serves `bytes` as `name`, and a file of the right kind under most other names.
FileReader only(const std::string& name, std::string_view bytes) {
  return with_builtin_files([=](const std::string& path, std::size_t limit) -> std::string {
    static const std::string image = encode_png(Image({128, 64}, {0, 99, 0, 255}));
    const std::string extension = extension_of(path);
    if (path == name) return std::string(bytes);
    if (path == "art.yaml") return small_art;
    if (path.starts_with("builtin/"))
      return with_builtin_files()("builtin://tilesets/" + path, limit);
    if (extension == "png") return image;
    if (extension == "map") return "type octile\nheight 3\nwidth 5\nmap\n..@..\n..T..\n.....\n";
    if (extension == "tsx") {
      return R"(<tileset tilewidth="8" tileheight="8"><image source="a.png"/>)"
             R"(<tile id="0" type="grass"/></tileset>)";
    }
    if (extension == "tx") {
      return R"(<template><tileset firstgid="1" source="a.tsx"/><object gid="2" width="8">)"
             R"(<properties><property name="a" value="b"/></properties></object></template>)";
    }
    return with_builtin_files()("builtin://" + path, limit);
  });
}

void write(const MapContext& map, const FileReader& files,
           std::initializer_list<const char*> formats) {
  if (map.frame().bounds.area() > most_cells) return;
  for (const char* format : formats)
    write_map(map, format, {.tileset = "art.yaml", .files = files});
}

void generate(const Config& config, std::initializer_list<const char*> formats) {
  const Pipeline pipeline(config, registry());
  if (pipeline.frame().bounds.area() > most_cells) return;
  int checkpoints = 0;
  MapContext map;
  pipeline.run(1, map, {.cancelled = [&] { return ++checkpoints > 200; }});
  write(map, config.files, formats);
}

/// One seed of a small benchmark, for conditions to judge.
const BenchResult& small_bench() {
  static const BenchResult result =
      run_bench(variants_of({.metrics = "turns,loops"}, registry()), {{1, 1}});
  return result;
}

/// A condition of --fail-if.
void read_guard(std::string_view text) {
  BenchGuard(std::array{std::string(text)}, small_bench(), {}).breaches(small_bench());
}

void read_baseline(const std::string& name, const FileReader& files) {
  const std::array<std::string, 1> conditions{
      "turns / baseline.turns < 0.9 or stage_road_p95_us > baseline.stage_road_p95_us"};
  BenchGuard(conditions, small_bench(), Baseline::read(name, files)).breaches(small_bench());
}

void read_scenario(const std::string& name, const FileReader& files) {
  const BenchPlan plan{.config = std::string(default_scenario_config),
                       .metrics = std::string(default_scenario_metrics),
                       .scenario = Scenario::read(name, files),
                       .files = files};
  bench_table(run_bench(variants_of(plan, registry()), {plan.scenario->seeds()}), 80);
}

/// What `Edits::save` would give for these changes, if they are in its order and spelling.
std::string check_of(const Value& changes) {
  std::uint64_t check = 0;
  for (Value keys : changes.items()) {
    const std::string cells = keys["cells"].text();
    keys.erase("cells");
    check = mix(mix(check ^ hash_text(keys.text())) ^ hash_text(cells));
  }
  std::ostringstream digits;
  digits << std::hex << std::setfill('0') << std::setw(16) << check;
  return digits.str();
}

/// The saved changes of a game, which are made to a map and then taken back.
void read_changes(const std::string& name, std::string_view bytes) {
  static const MapContext generated = Pipeline(load_config(default_config), registry()).run(1);
  Value saved = parse_json(bytes, name);
  // Without the right check, nearly every changed list would be refused before it is used.
  if (saved.find("changes")) saved.at("check") = check_of(saved["changes"]);
  Edits edits = Edits::load(saved, 0);
  MapContext map = generated;
  MapEditor editor(map, edits);
  editor.replace(Edits());
  editor.sweep_points();
}

/// Tries the text in each place where an expression can stand.
void read_expression(std::string_view text) {
  static const Config base = parse_config(R"(
params: {depth: 3, hard: true, theme: ice}
stages: [{use: parameters, size: [66, 12]}, {use: bsp, room_size: [3, 6]}, {use: noise}])");
  const std::string spelt = spelling_of(parse_expression(text));
  // Spaces may take it past the limit of length.
  if (spelt.size() <= max_expression_length && spelling_of(parse_expression(spelt)) != spelt)
    throw std::logic_error("its spelling means something else: " + spelt);

  const std::array uses{Config(base).set("noise.octaves", text),
                        Config(base).set("max_attempts", 1).set("require", text),
                        Config(base).add("mask", {{"where", text}}),
                        Config(base).add("field", {{"value", text}})};
  for (const Config& config : uses) {
    try {
      generate(config, {});
    } catch (const ConfigError& error) {
      if (&config == &uses.back() ||
          std::string_view(error.what()).find("it threw") != std::string_view::npos)
        throw;
    }
  }
}

void read(std::string_view kind, std::string_view bytes) {
  if (kind == "expression") return read_expression(bytes);
  if (kind == "guard") return read_guard(bytes);
  const std::string name =
      "input." + std::string(kind == "config" || kind == "tileset" ? "yaml" : kind);
  const FileReader files = only(name, bytes);
  if (kind == "config") {
    generate(load_config(name, files), {"json", "ascii"});
  } else if (kind == "scen") {
    read_scenario(name, files);
  } else if (kind == "baseline") {
    read_baseline(name, files);
  } else if (kind == "changes") {
    read_changes(name, bytes);
  } else if (kind == "json") {
    write(read_json_map(bytes, name).map, files, {"json", "ascii", "tmx", "tscn"});
  } else if (kind == "tileset" || kind == "tsx") {
    static const MapContext map = Pipeline(Config()
                                               .add("parameters", {{"size", Value::List{9, 5}}})
                                               .add("grass")
                                               .add("road_astar"),
                                           registry())
                                      .run(1);
    const Inputs inputs{files, registry().meanings(), registry().formats()};
    if (kind == "tsx") find_named(inputs.formats, kind)->read({name, inputs, {}});
    for (const char* format : {"tscn", "tmj"})
      write_map(map, format, {.tileset = name, .files = files});
  } else {
    const Value legend = Value::Table{{"#808080", Value::Table{{"cost", 2}, {"point", "marks"}}}};
    generate(Config{.files = files}.add("load", {{"file", name}, {"legend", legend}}),
             {"json", "tmx", "tmj"});
  }
}

}  // namespace

std::string read_as(std::string_view kind, std::string_view bytes) {
  try {
    read(kind, bytes);
    return "read";
  } catch (const ConfigError& error) {
    // The pipeline turns any exception into a message, but only intended ones are clear.
    constexpr std::string_view sign = "it threw";
    for (const Problem& problem : error.problems()) {
      if (problem.message.starts_with(sign) && bytes.find(sign) == std::string_view::npos) throw;
    }
    return error.what();
  } catch (const GenerationError& error) {
    return error.what();
  } catch (const OutputError& error) {
    return error.what();
  } catch (const Cancelled& error) {
    return error.what();
  }
}

}  // namespace mapstage::test
