// Configs from files.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mapstage/config.hpp"
#include "mapstage/meanings.hpp"

namespace mapstage {

/// Used when no config is given.
inline constexpr std::string_view default_config = "battle_tank";

/// A reader that also serves the project's configs/ folder, compiled in, as "builtin://NAME".
FileReader with_builtin_files(FileReader others = read_disk_file);

/// Those of configs/meanings/builtin.yaml.
const Meanings& builtin_meanings();

/// The names of the built-in configs, such as "battle_tank".
std::vector<std::string> builtin_configs();
/// "builtin://NAME.yaml", if `name` is one of those in any letter case.
std::optional<std::string> builtin_config_path(std::string_view name);

/// Reads a config and those that it extends. `name` is a path, or the name of a built-in config.
/// Throws ConfigError. The stages are checked later, by Pipeline.
Config load_config(std::string_view name, const FileReader& files = read_disk_file);

/// The same with changes, each as for `Config::set`. A change of `extends` takes the place of the
/// file's own, or of a built-in config.
Config load_changed_config(std::string_view name, const Value::Table& changes,
                           const FileReader& files = read_disk_file);

/// The same for YAML in memory. `path` is for messages, and is where named files are sought from.
Config parse_config(std::string_view yaml, const std::string& path = "config",
                    const FileReader& files = read_disk_file);

/// The same for a document that is already parsed.
Config config_from(const Value& document, const FileReader& files = read_disk_file);

/// Reads "ID.KEY=VALUE", where VALUE is YAML. Throws ConfigError.
Entry parse_override(std::string_view assignment);

/// Reads and applies it. Throws ConfigError.
void apply_override(Config& config, std::string_view assignment);

}  // namespace mapstage
