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

void check_count(std::size_t stages, const Location& where) {
  if (stages > max_stages)
    throw ConfigError(fmt::format("the config has more stages than the limit of {}", max_stages),
                      where);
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
void change_stage(Config& config, Value keys, std::vector<std::string>& changed,
                  const std::function<std::vector<StageConfig>(Value)>& members) {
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
  // A group's members go wherever it goes.
  const auto end_of = [&](std::size_t index) {
    const auto first = stages.begin() + std::ptrdiff_t(index);
    return std::find_if(first + 1, stages.end(), [&](const StageConfig& later) {
      return !is_in_group(later.id(), first->id());
    });
  };
  std::vector<StageConfig> moving;
  auto place = stages.end();
  const auto is_it = [&](const StageConfig& old) { return same_name(old.id(), id); };
  if (std::ranges::any_of(stages, is_it) || removed || stage.use().empty()) {
    const std::size_t index = config.index_of(id, keys.where);
    moving.assign(stages.begin() + std::ptrdiff_t(index), end_of(index));
    check_settings(moving[0].keys);
    place = stages.erase(stages.begin() + std::ptrdiff_t(index), end_of(index));
    // A swap comes first, so that the keys beside it count as written for the new stage.
    if (const Entry* use = find_named(keys.entries(), "use")) moving[0].set(*use);
    for (const Entry& entry : keys.entries()) moving[0].set(entry);
    if (moving[0].keys.find("stages") || moving[0].keys.find("config"))
      moving = members(moving[0].keys);
  } else {
    moving = members(keys);
    if (!group_of(id).empty()) place = end_of(config.index_of(group_of(id), keys.where));
  }
  if (removed) return;
  if (!after.is_null()) place = end_of(config.index_of(after.text(), after.where));
  if (!before.is_null())
    place = stages.begin() + std::ptrdiff_t(config.index_of(before.text(), before.where));
  stages.insert(place, moving.begin(), moving.end());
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
    Config config = from(parse_yaml(read(path, name), path), other_base);
    chain_.pop_back();
    return config;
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
    check_count(stages.items().size(), stages.where);

    Config config = base.is_null() ? Config{.files = files_} : load(base);
    std::vector<std::string> changed;
    const auto members = [&](Value keys) {
      return with_members(included(std::move(keys), config));
    };
    for (const Value& stage : stages.items()) {
      base.is_null() ? void(std::ranges::move(members(stage), std::back_inserter(config.stages)))
                     : change_stage(config, stage, changed, members);
      check_count(config.stages.size(), stages.where);
    }
    inherit(document, config.options, 1);
    // Meanings add up, name by name and key by key.
    if (document.find("meanings")) inherit(document.at("meanings"), config.options["meanings"], 2);
    if (document.find("params")) inherit(document.at("params"), config.options["params"], 1);
    config.options = std::move(document);
    return config;
  }

 private:
  /// A stage's keys, with the stages of each group's `config` written out. `outer` gets the
  /// meanings and params of those configs, where it has none of the name.
  Value included(Value keys, Config& outer) {
    if (!same_name(StageConfig{keys}.use(), "group")) return keys;
    Value::List members;
    if (const Value name = take(keys, "config"); !name.is_null()) {
      const Config inner = load(name);
      for (const StageConfig& stage : inner.stages) members.push_back(stage.keys);
      for (const char* key : {"meanings", "params"}) {
        if (!inner.options.find(key)) continue;
        if (!outer.options.find(key)) outer.options.at(key) = Value::Table{};
        inherit(outer.options.at(key), inner.options[key], 1);
      }
    }
    const Value own = keys["stages"];
    if (!own.is_null() && !own.get<Value::List>()) return keys;
    for (const Value& member : own.items()) {
      members.push_back(included(member, outer));
      check_count(++included_, own.where);
    }
    check_count(included_ += members.size() - own.items().size(), keys.where);
    keys.at("stages").data = std::move(members);
    return keys;
  }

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
  /// The configs being read, each named by the one before.
  std::vector<std::string> chain_;
  /// How many stages groups have brought so far, in all configs.
  std::size_t included_ = 0;
};

}  // namespace

std::optional<std::string> builtin_config_path(std::string_view name) {
  for (const std::string& builtin : builtin_configs()) {
    if (same_name(builtin, name)) return "builtin://" + builtin + ".yaml";
  }
  return std::nullopt;
}

Config load_config(std::string_view name, const FileReader& files) {
  return Loader(files).load(name);
}

Config load_changed_config(std::string_view name, const Value::Table& changes,
                           const FileReader& files) {
  const auto is_base = [](const Entry& change) { return same_name(change.name, "extends"); };
  const auto last = std::find_if(changes.rbegin(), changes.rend(), is_base);
  const Value base = last == changes.rend() ? Value() : last->value;
  Config config = !base.is_null() && builtin_config_path(name) ? Loader(files).load(base)
                                                               : Loader(files).load(name, base);
  for (const Entry& change : changes) {
    if (!is_base(change)) config.set(change.name, change.value);
  }
  return config;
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
