#include "common_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>
#include <sstream>

#include "mapstage/names.hpp"
#include "mapstage/parallel.hpp"
#include "mapstage/plugins.hpp"

namespace mapstage::cli {
namespace {

/// The entries of MAPSTAGE_PLUGIN_PATH, which is written as PATH is. An empty entry names nothing,
/// so that a stray separator never loads code from the current folder.
std::vector<std::string> plugin_path() {
#ifdef _WIN32
  const auto* variable = _wgetenv(L"MAPSTAGE_PLUGIN_PATH");
  const char separator = ';';
#else
  const auto* variable = std::getenv("MAPSTAGE_PLUGIN_PATH");
  const char separator = ':';
#endif
  std::vector<std::string> entries;
  std::istringstream list(variable ? utf8_path(variable) : "");
  for (std::string entry; std::getline(list, entry, separator);) {
    if (!entry.empty()) entries.push_back(entry);
  }
  return entries;
}

}  // namespace

std::vector<Option> with_registry_options(std::vector<Option> own) {
  own.push_back({"plugin", "LIBRARY",
                 "Load a plugin, or a folder of them, as well as those in MAPSTAGE_PLUGIN_PATH.",
                 true});
  return own;
}

Registry registry_from(const Arguments& arguments) {
  std::vector<std::string> paths = plugin_path();
  for (const std::string& path : arguments.all("plugin")) paths.push_back(path);
  for (const std::string& path : paths) note_input(path);
  Registry registry = builtin_registry();
  load_plugins(registry, paths);
  return registry;
}

std::vector<Option> with_config_options(std::vector<Option> own) {
  own.push_back({"set", "ID.KEY=VALUE",
                 "Change a setting; VALUE is YAML. ID.use=NAME swaps the algorithm.", true});
  own.push_back(
      {"window", "X,Y,WIDTH,HEIGHT",
       "The cells of an endless world to make. The default is a window round the player's start."});
  own.push_back(tileset_option());
  return with_registry_options(std::move(own));
}

std::string config_name(const Arguments& arguments) {
  return arguments.get("CONFIG").value_or(std::string(default_config));
}

Value::Table changes_from(const Arguments& arguments) {
  Value::Table changes;
  for (const std::string& assignment : arguments.all("set"))
    changes.push_back(parse_override(assignment));
  if (const auto tileset = arguments.get("tileset")) changes.push_back({"tileset", *tileset});
  return changes;
}

Config config_from(const Arguments& arguments, const FileReader& files) {
  return load_changed_config(config_name(arguments), changes_from(arguments), files);
}

WriteOptions write_options_of(const Pipeline& pipeline) {
  note_input(pipeline.tileset());
  return WriteOptions::of(pipeline, with_builtin_files(read_input));
}

Option tileset_option() {
  return {"tileset", "FILE",
          "The tileset description that turns meanings into art, or a built-in one: battle_tank, "
          "builtin or isometric."};
}

std::optional<Rect> window_from(const Arguments& arguments) {
  const auto numbers = arguments.integers("window", ',', 4, "X,Y,WIDTH,HEIGHT, as in -40,0,80,45");
  if (!numbers) return std::nullopt;
  return Rect{(*numbers)[0], (*numbers)[1], (*numbers)[2], (*numbers)[3]};
}

Pipeline windowed(const Arguments& arguments, const Pipeline& pipeline) {
  const std::optional<Rect> window = window_from(arguments);
  try {
    return window ? pipeline.with_window(*window) : pipeline;
  } catch (const ConfigError& error) {
    throw ConfigError(error.problems().front().message, Location::in("--window"));
  }
}

Option format_option(std::string_view lead, std::vector<std::string> names) {
  return {"format",
          "FORMAT",
          fmt::format("{}: {}. The default is {}.", lead, fmt::join(names, ", "), names.front()),
          false,
          'f',
          std::move(names)};
}

std::optional<SeedRange> seeds_from(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.get("seeds");
  return text ? std::optional(SeedRange::parse(*text)) : std::nullopt;
}

Option jobs_option() {
  return {"jobs", "N", "How many threads to use. The default is one for each core.", false, 'j'};
}

int jobs_from(const Arguments& arguments) {
  return arguments.integer("jobs", 1, 1024).value_or(thread_limit());
}

}  // namespace mapstage::cli
