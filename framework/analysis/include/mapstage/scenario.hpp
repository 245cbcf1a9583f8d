// A Moving AI .scen file: pairs of a start and a goal on one map.
// The format is that of https://movingai.com/benchmarks/formats.html.
#pragma once

#include <optional>

#include "mapstage/batch.hpp"
#include "mapstage/config.hpp"
#include "mapstage/registry.hpp"

namespace mapstage {

inline constexpr std::size_t max_scenario_bytes = 64 * mebibyte;
/// Loads the map, and lays a road with no waypoints.
inline constexpr std::string_view default_scenario_config = "builtin://samples/scenario.yaml";
inline constexpr std::string_view default_scenario_metrics =
    "route_length,shortest_walk,stretch,obstacles_crossed,turns";

struct Scenario {
  struct Pair {
    Cell start;
    Cell goal;
  };

  std::string path;
  /// As the file spells it.
  std::string map{};
  /// Files with no `version` line do not give it.
  std::optional<Size> size{};
  /// Seed 1 runs the first. The file's optimal lengths are not kept: they allow diagonal steps.
  std::vector<Pair> pairs{};

  /// Throws ConfigError.
  static Scenario read(const std::string& path, const FileReader& files = read_disk_file);

  SeedRange seeds() const { return {1, pairs.size()}; }

  /// The path at which the map can be read. Throws ConfigError.
  std::string find_map(const FileReader& files) const;

  /// Adds the stage `scenario`, and the metrics `shortest_walk`, `stretch` and `obstacles_crossed`.
  void add_to(Registry& registry) const;
  /// Puts that stage after the config's `load`, to move the spawns to each seed's pair. `load` gets
  /// the scenario's map, unless `changes` gave it a file. Throws ConfigError.
  void add_to(Config& config, const Value::Table& changes) const;
};

}  // namespace mapstage
