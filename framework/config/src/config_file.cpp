#include "mapstage/config_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "mapstage/names.hpp"
#include "mapstage/setting_types.hpp"
#include "mapstage/yaml.hpp"

namespace mapstage {
namespace {

constexpr std::size_t max_extends = 16;
constexpr std::size_t max_settings = 256;

/// Bounds the work of merging, in which keys add up from config to config.
void check_settings(const Value& table) {
  if (table.entries().size() > max_settings) {
    throw ConfigError(
        fmt::format("there are more settings here than the limit of {}", max_settings),
        table.where);
  }
}

/// Removes a key from a table and returns its value.
Value take(Value& table, std::string_view key) {
  Value value = table[key];
  bool seen = false;
  for (const Entry& entry : table.entries()) {
    if (same_name(entry.name, key) && std::exchange(seen, true)) {
      throw ConfigError(fmt::format("the key {} is given twice: keep one", entry.name),
                        entry.where);
    }
  }
  table.erase(key);
  return value;
}

/// Gives a table the keys of `base` that it lacks, and so on for tables within, `levels` in all.
void inherit(Value& table, const Value& base, int levels) {
  auto* entries = table.get<Value::Table>();
  if (!entries || levels == 0) return;
  for (const Entry& inherited : base.entries()) {
    Entry* own = find_named(*entries, inherited.name);
    own ? inherit(own->value, inherited.value, levels - 1) : entries->push_back(inherited);
  }
}

/// Applies one entry of an extending config: it changes, moves, removes or adds a stage.
void change_stage(Config& config, Value keys, std::vector<std::string>& changed) {
  check_settings(keys);
  Value remove = take(keys, "remove");
  const Value before = take(keys, "before");
  const Value after = take(keys, "after");
  if (!before.is_null() && !after.is_null())
    throw ConfigError("give before or after, not both", after.where);
  const bool removed = !remove.is_null() && Flag::read(remove);

  StageConfig stage{keys};
  const std::string id = stage.id();
  if (id.empty()) throw_expected("a stage with an id to change, or a `use` to add", keys);
  if (std::find(changed.begin(), changed.end(), lower_case(id)) != changed.end()) {
    throw ConfigError(
        fmt::format("an earlier entry has the id {}: join the two, or give this one its own id",
                    id),
        keys.where);
  }
  changed.push_back(lower_case(id));

  auto& stages = config.stages;
  auto place = std::find_if(stages.begin(), stages.end(),
                            [&](const StageConfig& old) { return same_name(old.id(), id); });
  if (place != stages.end() || removed || stage.use().empty()) {
    place = stages.begin() + std::ptrdiff_t(config.index_of(id, keys.where));
    stage = *place;
    check_settings(stage.keys);
    place = stages.erase(place);
    // A swap comes first, so that the keys beside it count as written for the new stage.
    if (const Entry* use = find_named(keys.entries(), "use")) stage.set(*use);
    for (const Entry& entry : keys.entries()) stage.set(entry);
  }
  if (removed) return;
  if (const Value& anchor = before.is_null() ? after : before; !anchor.is_null()) {
    place = stages.begin() + std::ptrdiff_t(config.index_of(anchor.text(), anchor.where)) +
            (before.is_null() ? 1 : 0);
  }
  stages.insert(place, std::move(stage));
}

class Loader {
 public:
  explicit Loader(const FileReader& files) : files_(with_builtin_files(files)) {}

  Config load(Value name, const Value& other_base = {}) {
    const std::string path = path_of(name);
    if (std::find(chain_.begin(), chain_.end(), path) != chain_.end()) {
      throw ConfigError(
          fmt::format("extends goes round in a cycle: {} ends up extending itself", path),
          name.where);
    }
    if (chain_.size() == max_extends) {
      throw ConfigError(
          fmt::format("extends goes past the limit of {} configs: is there a cycle?", max_extends),
          name.where);
    }
    chain_.push_back(path);
    return from(parse_yaml(read(path, name), path), other_base);
  }

  Config from(Value document, const Value& other_base = {}) {
    if (document.is_null())
      throw ConfigError("the config is empty: list its stages under `stages:`", document.where);
    if (!document.get<Value::Table>())
      throw_expected("a config, which has `stages:` and a list under it", document);
    check_settings(document);
    document.erase("$schema");
    const Value own_base = take(document, "extends");
    const Value& base = other_base.is_null() ? own_base : other_base;
    const Value stages = take(document, "stages");
    if (!stages.is_null() && !stages.get<Value::List>())
      throw_expected("a list of stages, each starting with a dash", stages);
    if (stages.items().size() > max_stages) {
      throw ConfigError(fmt::format("the config has more stages than the limit of {}", max_stages),
                        stages.where);
    }

    Config config = base.is_null() ? Config{.files = files_} : load(base);
    std::vector<std::string> changed;
    for (const Value& stage : stages.items()) {
      base.is_null() ? config.stages.push_back({stage}) : change_stage(config, stage, changed);
    }
    inherit(document, config.options, 1);
    // Meanings add up, name by name and key by key.
    if (document.find("meanings")) inherit(document.at("meanings"), config.options["meanings"], 2);
    if (document.find("params")) inherit(document.at("params"), config.options["params"], 1);
    config.options = std::move(document);
    return config;
  }

 private:
  static std::string path_of(Value& name) {
    return builtin_config_path(Text::read(name)).value_or(FilePath::read(name));
  }

  std::string read(const std::string& path, const Value& name) const {
    try {
      return files_(path, max_yaml_bytes);
    } catch (const ConfigError& error) {
      const std::string text = name.text();
      const bool bare = text.find_first_of("/\\") == std::string::npos;
      const std::string hint =
          ". For a built-in config, " + suggest(text.substr(0, text.find('.')), builtin_configs());
      throw ConfigError(error.what() + (bare ? hint : ""), name.where);
    }
  }

  FileReader files_;
  /// The configs being read, each extended by the one before.
  std::vector<std::string> chain_;
};

}  // namespace

std::optional<std::string> builtin_config_path(std::string_view name) {
  for (const std::string& builtin : builtin_configs()) {
    if (same_name(builtin, name)) return "builtin://" + builtin + ".yaml";
  }
  return std::nullopt;
}

Config load_config(std::string_view name, const FileReader& files, const Value& base) {
  if (!base.is_null() && builtin_config_path(name)) return Loader(files).load(base);
  return Loader(files).load(name, base);
}

Config parse_config(std::string_view yaml, const std::string& path, const FileReader& files) {
  return config_from(parse_yaml(yaml, path), files);
}

Config config_from(const Value& document, const FileReader& files) {
  return Loader(files).from(document);
}

Entry parse_override(std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos || equals == 0) {
    throw ConfigError(
        fmt::format("{} sets nothing: write ID.KEY=VALUE, as in towers.count=4", assignment));
  }
  return {std::string(assignment.substr(0, equals)),
          parse_yaml_argument(assignment.substr(equals + 1), std::string(assignment))};
}

void apply_override(Config& config, std::string_view assignment) {
  const Entry change = parse_override(assignment);
  config.set(change.name, change.value);
}

}  // namespace mapstage
