#include "config_changes.hpp"

#include <algorithm>
#include <set>

#include "config_document.hpp"
#include "mapstage/config_file.hpp"
#include "mapstage/names.hpp"

namespace mapstage::preview {
namespace {

using Stages = std::vector<const Value*>;

std::string id_of(const Value& stage) { return stage["id"].text(); }

/// YAML's "8" is the page's 8.
bool is_same(const Value& a, const Value& b) {
  const auto is_same_entry = [](const Entry& x, const Entry& y) {
    return x.name == y.name && is_same(x.value, y.value);
  };
  return a.is_null() == b.is_null() && a.text() == b.text() &&
         std::ranges::equal(a.items(), b.items(), is_same) &&
         std::ranges::equal(a.entries(), b.entries(), is_same_entry);
}

/// The keys that turn the table `old` into `now`. `extends` cannot drop a key, so one that is gone
/// gets its default from `declared`, or null. One that is not declared needs neither.
Value changed_keys(const Value& old, const Value& now, const Value& declared) {
  Value changes = Value::Table{};
  for (const Entry& entry : now.entries()) {
    if (!is_same(old[entry.name], entry.value)) changes.at(entry.name) = entry.value;
  }
  for (const Entry& entry : old.entries()) {
    if (!now.find(entry.name) && declared.find(entry.name))
      changes.at(entry.name) = declared[entry.name]["default"];
  }
  return changes;
}

Stages members_of(const Value& document, std::string_view group) {
  Stages members;
  for (const Value& stage : document["stages"].items()) {
    if (same_name(group_of(id_of(stage)), group)) members.push_back(&stage);
  }
  return members;
}

Stages::const_iterator find_stage(const Stages& stages, const Value& stage) {
  return std::ranges::find_if(
      stages, [&](const Value* other) { return same_name(id_of(*other), id_of(stage)); });
}

/// The most stages of `now` that are in the same order in `old`: a longest rising subsequence.
std::set<const Value*> unmoved(const Stages& old, const Stages& now) {
  // Item n is the run of n + 1 stages that ends earliest in `old`.
  std::vector<Stages> runs;
  const auto end_of = [&](const Stages& run) { return find_stage(old, *run.back()); };
  for (const Value* stage : now) {
    const auto place = find_stage(old, *stage);
    if (place == old.end()) continue;
    const auto slot = std::ranges::lower_bound(runs, place, {}, end_of);
    Stages run = slot == runs.begin() ? Stages() : *(slot - 1);
    run.push_back(stage);
    (slot == runs.end() ? runs.emplace_back() : *slot) = std::move(run);
  }
  return runs.empty() ? std::set<const Value*>() : std::set(runs.back().begin(), runs.back().end());
}

/// The entries of `stages` that turn one config document into another.
struct StageChanges {
  const Value& base;
  const Value& edited;
  const Registry& registry;
  Value::List entries{};

  /// Those for the members of a group, or for the top level, at any depth.
  void add(std::string_view group) {
    const Stages old = members_of(base, group);
    const Stages now = members_of(edited, group);
    for (const Value* stage : old) {
      if (find_stage(now, *stage) == now.end())
        entries.emplace_back(Value::Table{{"id", id_of(*stage)}, {"remove", true}});
    }
    const std::set<const Value*> staying = unmoved(old, now);
    const auto stays = [&](const Value* stage) { return staying.contains(stage); };
    for (auto stage = now.begin(); stage != now.end(); ++stage) {
      const auto was = find_stage(old, **stage);
      Value entry = was == old.end() ? **stage : entry_for(**was, **stage);
      // A new stage goes last by itself.
      const auto next = std::find_if(stage, now.end(), stays);
      if (next != stage && (was != old.end() || next != now.end())) {
        const bool is_first = stage == now.begin();
        entry.at(is_first ? "before" : "after") = id_of(is_first ? **next : **(stage - 1));
      }
      if (entry.entries().size() > 1) entries.push_back(entry);
      add(id_of(**stage));
    }
  }

  Value entry_for(const Value& old, const Value& now) const {
    Value declared =
        registry.stage(now["use"].text()).describe(registry.meanings()).settings["properties"];
    for (const std::string_view key : common_keys) declared.at(key);
    Value entry = changed_keys(old, now, declared);
    Value::Table& keys = *entry.get<Value::Table>();
    keys.insert(keys.begin(), {"id", id_of(now)});
    return entry;
  }
};

/// What a config beside it writes after `extends`.
std::string name_to_extend(const std::string& path) {
  const std::filesystem::path file = native_path(path);
  if (path.starts_with("builtin://")) return utf8_path(file.stem());
  const std::string name = utf8_path(file.filename());
  return builtin_config_path(name) ? "./" + name : name;
}

Value changes_between(const Value& base, const Value& edited, const Registry& registry) {
  Value changes = changed_keys(base, edited, Pipeline::options_schema()["properties"]);
  changes.erase("stages");
  // These add up, name by name.
  for (const char* key : {"params", "meanings"}) {
    if (changes.find(key)) changes.at(key) = changed_keys(base[key], edited[key], {});
  }
  StageChanges stages{base, edited, registry};
  stages.add("");
  if (!stages.entries.empty()) changes.at("stages") = stages.entries;
  return changes;
}

/// The stages with every default written out, and the top-level keys in any order.
Value meaning_of(const Config& config, const Registry& registry, const std::string& config_path) {
  Config whole = config;
  whole.stages.clear();
  const Pipeline pipeline(config, registry);
  for (const Value& stage : pipeline.resolved()["stages"].items()) whole.stages.push_back({stage});
  Value document = config_document(whole, registry, config_path);
  for (const char* key : {"params", "meanings"}) {
    if (auto* table = document.at(key).get<Value::Table>())
      std::ranges::sort(*table, {}, &Entry::name);
  }
  return document;
}

}  // namespace

std::string changes_yaml(const Value& edited, const std::string& config_path,
                         const Registry& registry, const FileReader& files) {
  const std::string whole = config_yaml(edited);
  const auto read = [&](const std::string& yaml) {
    return meaning_of(parse_config(yaml, path_from(config_path, "(changes)"), files), registry,
                      config_path);
  };
  try {
    // The file itself, since what --set did to it is a change too.
    const Config base = load_config(config_path, files);
    Value changes = changes_between(config_document(base, registry, config_path), edited, registry);
    Value::Table& keys = *changes.get<Value::Table>();
    keys.insert(keys.begin(), {"extends", name_to_extend(config_path)});
    std::string yaml = config_yaml(changes);
    if (is_same(read(yaml), read(whole))) return yaml;
  } catch (const ConfigError&) {  // NOLINT(bugprone-empty-catch)
  }
  return "# `extends` cannot express these changes, so this is the whole config.\n" + whole;
}

}  // namespace mapstage::preview
