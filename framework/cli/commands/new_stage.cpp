#include <fmt/format.h>

#define BOOST_DLL_USE_STD_FS
#include <boost/algorithm/string/replace.hpp>
#include <boost/dll/runtime_symbol_info.hpp>

#include "command.hpp"
#include "console.hpp"
#include "mapstage/mapstage.hpp"
#include "mapstage/names.hpp"
#include "mapstage/save.hpp"

namespace mapstage::cli {
namespace {

namespace fs = std::filesystem;

// The stage's name appears only in text and after a prefix or before a suffix, so that no name can
// collide with a word of C++, a target of CMake or a stage's id in the config.

constexpr std::string_view source_template = R"source(#include <mapstage/placing.hpp>
#include <mapstage/plugins.hpp>

using namespace mapstage;

namespace {

class @Name@Stage final : public Stage {
 public:
  // Raise the revision whenever the same settings and seed start to give a different map.
  static About about() { return {"@name@", 1, "Scatters things over the free ground."}; }

  explicit @Name@Stage(Declaration& declaration) : Stage(declaration) {
    // The meaning says whether the tile blocks, unless the config does.
    Symbol symbol = symbol_for(declaration.meanings(), "@name@");
    symbol.blocks = blocks_.value_or(symbol.blocks);
    brush_ = thing_brush(declaration, symbol, "@name@_tiles");
  }

  // Draw from run.random() alone, so that a seed always gives the same map.
  void run(Run& run) const override {
    const Ground ground(run, ground_);
    const Painter painter(run, brush_);
    Picker picker(ground.free(), run.random());
    for (int placed = 0; placed < count_; ++placed) {
      const auto cell = picker.pick([&](Cell free) { return ground.allows(free, brush_); });
      if (!cell) run.fail("there is room for only " + std::to_string(placed) + ": lower count");
      painter.put(*cell);
    }
  }

 private:
  // Help, validation and the schema all come from these declarations.
  int count_ = declare().setting("count", Integer{0, 100000}, 12, "How many to place.");
  std::optional<bool> blocks_ = declare().optional("blocks", Flag{}, "Whether they block their cells.");
  Ground::Layers ground_{declare()};
  Brush brush_;
};

}  // namespace

// A program of your own can compile this file and call this, in place of loading the plugin.
void add_@name@(Registry& registry) { registry.add<@Name@Stage>(); }

MAPSTAGE_PLUGIN(add_@name@)
)source";

constexpr std::string_view config_template = R"(# The battle map, with the new stage at its end.
extends: battle_tank
stages:
  - {id: "@id@", use: "@name@", count: 12}
)";

constexpr std::string_view cmake_template = R"(cmake_minimum_required(VERSION 3.22)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug or Release")
project(@name@_plugin LANGUAGES CXX)

find_package(mapstage @version@ REQUIRED COMPONENTS plugins)
mapstage_add_plugin(@name@_plugin @name@.cpp)
set_target_properties(@name@_plugin PROPERTIES OUTPUT_NAME @name@)

enable_testing()
set(config ${PROJECT_SOURCE_DIR}/@name@.yaml --plugin $<TARGET_FILE:@name@_plugin>)
add_test(NAME every_map_is_right COMMAND mapstage::cli check ${config} --seeds 1..1000)
add_test(NAME a_full_map_is_refused
  COMMAND mapstage::cli generate ${config} --seed 1 --set @id@.count=100000)
set_tests_properties(a_full_map_is_refused PROPERTIES PASS_REGULAR_EXPRESSION "room for only")
)";

void check_name(const std::string& name) {
  const std::string lower = lower_case(name);
  if (name.empty() || name.size() > 64 || lower.front() < 'a' ||
      lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos) {
    throw ConfigError(fmt::format(
        "\"{}\" cannot name a stage: use up to 64 letters, digits and _, starting with a letter",
        name));
  }
  const Registry registry = builtin_registry();
  if (find_named(registry.stages(), name))
    throw ConfigError(fmt::format("{} is a built-in stage: choose another name", name));
}

/// "lava_pools" gives "LavaPools".
std::string class_name(std::string_view name) {
  std::string result;
  char before = '_';
  for (const char c : name) {
    if (c != '_') result += before == '_' && c >= 'a' ? char(c - 'a' + 'A') : c;
    before = c;
  }
  return result;
}

/// The stage's name, unless the battle map has a step of that id, which it would then replace.
std::string id_for(const std::string& name) {
  for (const StageConfig& stage : load_config(default_config).stages) {
    if (same_name(stage.id(), name)) return name + "_2";
  }
  return name;
}

std::string fill_in(std::string_view pattern, const std::string& name) {
  std::string text(pattern);
  boost::replace_all(text, "@name@", name);
  boost::replace_all(text, "@Name@", class_name(name));
  boost::replace_all(text, "@id@", id_for(name));
  boost::replace_all(text, "@version@", version().substr(0, version().rfind('.')));
  return text;
}

/// As one word of a shell's command.
std::string shell_word(const fs::path& path) {
  std::string text = utf8_path(path);
#ifdef _WIN32
  return '"' + text + '"';
#else
  if (text.find_first_of(" \t\n\"'`$&|;<>()[]{}*?!#~\\") == std::string::npos) return text;
  return "'" + boost::replace_all_copy(text, "'", R"('\'')") + "'";
#endif
}

int new_stage(const Arguments& arguments) {
  const std::string name = *arguments.get("NAME");
  check_name(name);
  const fs::path folder = native_path(arguments.get("DIR").value_or(name));
  const std::array<std::pair<fs::path, std::string_view>, 3> files{
      {{folder / "CMakeLists.txt", cmake_template},
       {folder / (name + ".cpp"), source_template},
       {folder / (name + ".yaml"), config_template}}};
  for (const auto& [path, pattern] : files) {
    std::error_code ignored;
    if (!fs::exists(fs::symlink_status(path, ignored))) continue;
    throw ConfigError(fmt::format(
        "{} exists already, so nothing was written: choose another folder", utf8_path(path)));
  }
  for (const auto& [path, pattern] : files) save_file(utf8_path(path), fill_in(pattern, name));

  const fs::path program = boost::dll::program_location();
  tell(
      fmt::format("Wrote the plugin {0}. To build, test and run it:\n\n"
                  "  cd {1}\n"
                  "  cmake -B build -DCMAKE_PREFIX_PATH={2}\n"
                  "  cmake --build build\n"
                  "  ctest --test-dir build\n"
                  "  {3} generate {0}.yaml --plugin build/{0}",
                  name, shell_word(folder), shell_word(program.parent_path().parent_path()),
                  shell_word(program)));
  return 0;
}

}  // namespace

void add_new_stage(std::vector<Command>& commands) {
  commands.push_back(
      {"new-stage",
       "Start a plugin: write a working stage with its CMakeLists.txt, config and tests.",
       {{"NAME", true}, {"DIR"}},
       {},
       {{"mapstage new-stage flowers", "Write the plugin into the new folder flowers"}},
       new_stage});
}

}  // namespace mapstage::cli
