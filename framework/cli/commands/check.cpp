#include <fmt/format.h>

#include "common_options.hpp"
#include "console.hpp"
#include "mapstage/tileset_files.hpp"

namespace mapstage::cli {
namespace {

/// Only Godot can read res://, or knows the terrains of a TileSet that a description names. So
/// what may be right there is no error here.
void check_tileset(const WriteOptions& options) {
  if (options.tileset.empty()) return;
  if (options.tileset.find("://") == std::string::npos)
    tileset_description(options.tileset, options.files);
  try {
    tileset_of(options);
  } catch (const ConfigError& error) {
    tell(fmt::format("warning: this program cannot draw or export with the tileset: {}",
                     error.what()));
  }
}

int check(const Arguments& arguments) {
  const Pipeline pipeline(config_from(arguments), registry_from(arguments));
  check_tileset(WriteOptions::of(pipeline));
  const Size size = pipeline.frame().size;
  print(fmt::format("{} is fine: {} stages make {} layers on {}×{} cells\n",
                    *arguments.get("CONFIG"), pipeline.steps().size(), pipeline.layers().size(),
                    size.width, size.height));
  return 0;
}

}  // namespace

void add_check(std::vector<Command>& commands) {
  commands.push_back(
      {"check",
       "Report every mistake in a config, without making a map.",
       {{"CONFIG", true}},
       with_config_options({}),
       {{"mapstage check classic --set towers.count=12", "Check a config with a changed setting"}},
       check});
}

}  // namespace mapstage::cli
