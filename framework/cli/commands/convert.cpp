#include "common_options.hpp"
#include "mapstage/json.hpp"
#include "mapstage/parallel.hpp"
#include "outputs.hpp"

namespace mapstage::cli {
namespace {

/// --tileset, or else the one that the map was made with, sought from the map's folder.
std::string tileset_for(const Arguments& arguments, const Value& config, const std::string& path) {
  if (const auto given = arguments.get("tileset")) return *given;
  return config["tileset"].is_null() ? "" : path_from(path, config["tileset"].text());
}

int convert(const Arguments& arguments) {
  const std::string path = *arguments.get("MAP");
  if (extension_of(path) == "tmx" || extension_of(path) == "tmj") {
    throw ConfigError(path +
                      " is a Tiled map, and convert reads our JSON: generate from a config whose "
                      "one stage is {use: load, file: " +
                      path + "}");
  }
  const ThreadLimit threads(jobs_from(arguments));
  const StoredMap stored = read_json_map(read_input(path, max_map_bytes), path);
  const std::string hint =
      ". The map's config names this tileset: give --tileset with its path, or --tileset builtin";
  const FileReader files = with_builtin_files([&](const std::string& file, std::size_t limit) {
    try {
      return read_input(file, limit);
    } catch (const ConfigError& error) {
      throw ConfigError(error.what() + (arguments.has("tileset") ? "" : hint));
    }
  });
  const std::string tileset = tileset_for(arguments, stored.config, path);
  note_input(tileset);
  Outputs outputs(arguments, registry_from(arguments),
                  {.config = stored.config, .tileset = tileset, .files = files});
  Outputs::Pending pending;
  outputs.encode({.map = stored.map, .metrics = stored.metrics}, pending);
  outputs.deliver(pending);
  outputs.finish();
  return 0;
}

}  // namespace

void add_convert(std::vector<Command>& commands) {
  commands.push_back({"convert",
                      "Write a stored JSON map in another format.",
                      {{"MAP", true}},
                      with_registry_options(
                          {output_option(), map_format_option(), tileset_option(), jobs_option()}),
                      {{"mapstage convert level.json -o level.png", "Draw a stored map"}},
                      convert});
}

}  // namespace mapstage::cli
