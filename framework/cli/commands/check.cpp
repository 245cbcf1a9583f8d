#include <fmt/format.h>

#include "common_options.hpp"
#include "console.hpp"
#include "mapstage/reports.hpp"
#include "mapstage/tileset_files.hpp"
#include "mapstage/warnings.hpp"
#include "progress.hpp"

namespace mapstage::cli {
namespace {

/// Only Godot can read res://, or knows the terrains of a TileSet that a description names. So
/// what may be right there is no error here.
void check_tileset(const WriteOptions& options) {
  if (options.tileset.empty()) return;
  if (options.tileset.find("://") == std::string::npos)
    tileset_description(options.tileset, with_builtin_files());
  try {
    tileset_of(options);
  } catch (const ConfigError& error) {
    tell(fmt::format("warning: this program cannot draw or export with the tileset: {}",
                     error.what()));
  }
}

int check(const Arguments& arguments) {
  const std::optional<SeedRange> range = seeds_from(arguments);
  const SeedRange seeds = range.value_or(SeedRange{});
  const int jobs = jobs_from(arguments);
  const Registry registry = registry_from(arguments);
  const Pipeline pipeline = windowed(arguments, Pipeline(config_from(arguments), registry));
  check_tileset(WriteOptions::of(pipeline));
  for (const std::string& warning : warnings_of(pipeline, registry, WriteOptions::of(pipeline)))
    tell("warning: " + warning);
  const std::string name = *arguments.get("CONFIG");
  const CheckResult result =
      range ? check_seeds(pipeline, WatchedSurvey(seeds, jobs).survey()) : CheckResult{};
  if (result.failures.total() > 0) {
    print(fmt::format("{} fails on {} of {} seeds:\n", name, result.failures.total(),
                      result.checked));
    for (const std::string& line : failure_lines(result.failures)) print(line + "\n");
  } else if (!result.cancelled) {
    const Size size = pipeline.frame().size;
    const std::string cells = fmt::format("{}×{} cells", size.width, size.height);
    const bool endless = pipeline.is_endless();
    const std::string obeyed = fmt::format(", and {} of every seed obeys the rules",
                                           endless ? "a window of " + cells : "the map");
    print(fmt::format("{} is fine: {} stages make {} layers {}{}\n", name, pipeline.steps().size(),
                      pipeline.layers().size(), endless ? "of an endless world" : "on " + cells,
                      range ? obeyed : ""));
  }
  if (!result.cancelled) return result.failures.total() > 0 ? 1 : 0;
  tell(fmt::format("interrupted: go on with --seeds {}..{}", seeds.first + result.checked,
                   seeds.last));
  return interrupted_status;
}

}  // namespace

void add_check(std::vector<Command>& commands) {
  commands.push_back(
      {"check",
       "Report every mistake in a config and, with --seeds, in its maps.",
       {{"CONFIG", true}},
       with_config_options(
           {{"seeds", "A..B",
             "Make these maps, and check the rules of a right map after each stage."},
            jobs_option()}),
       {{"mapstage check classic --set towers.count=12", "Check a config with a changed setting"},
        {"mapstage check dungeon --seeds 1..1000", "Check a thousand maps, stage by stage"}},
       check});
}

}  // namespace mapstage::cli
