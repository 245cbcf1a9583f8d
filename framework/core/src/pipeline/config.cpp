#include "mapstage/config.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mapstage/names.hpp"
#include "mapstage/setting_types.hpp"

namespace mapstage {
namespace {

/// Splits "a.b.c" into "a" and "b.c".
std::pair<std::string_view, std::string_view> split_path(std::string_view path) {
  const std::size_t dot = path.find('.');
  return {path.substr(0, dot), dot == std::string_view::npos ? "" : path.substr(dot + 1)};
}

/// A copy of `table` with `value` at `path`.
Value with(Value table, std::string_view path, const Value& value) {
  constexpr std::ptrdiff_t deepest = 16;
  if (std::count(path.begin(), path.end(), '.') > deepest) {
    throw ConfigError(fmt::format("a key is nested deeper than the limit of {} levels", deepest),
                      value.where);
  }
  Value* target = &table;
  while (!path.empty()) {
    const auto [key, rest] = split_path(path);
    target->where = value.where;
    target = &target->at(key);
    path = rest;
  }
  *target = value;
  return table;
}

bool has_stage(const std::vector<StageConfig>& stages, std::string_view id) {
  return std::ranges::any_of(stages,
                             [&](const StageConfig& stage) { return same_name(stage.id(), id); });
}

/// Where a file lists the params, another name is a slip, which would silently change nothing.
void check_param(const Value& params, std::string_view name, const Location& where) {
  const auto is_in_file = [](const Entry& param) { return param.where.line > 0; };
  if (params.find(name) || std::ranges::none_of(params.entries(), is_in_file)) return;
  throw ConfigError(fmt::format("the config has no param {}: {}", name,
                                suggest(name, names_of(params.entries()))),
                    where);
}

}  // namespace

std::string_view group_of(std::string_view id) {
  const std::size_t dot = id.rfind('.');
  return id.substr(0, dot == std::string_view::npos ? 0 : dot);
}

bool is_in_group(std::string_view id, std::string_view group) {
  return id.size() > group.size() && id[group.size()] == '.' &&
         same_name(id.substr(0, group.size()), group);
}

std::vector<StageConfig> with_members(Value keys) {
  std::vector<StageConfig> all{{std::move(keys)}};
  if (!same_name(all[0].use(), "group")) return all;
  const Value members = all[0].keys["stages"];
  all[0].keys.erase("stages");
  if (!members.is_null() && !members.get<Value::List>())
    throw_expected("a list of stages, each starting with a dash", members);
  for (Value member : members.items()) {
    if (!member.get<Value::Table>()) throw_expected("a stage, as in `- use: grass`", member);
    const std::string id = all[0].id() + '.' + StageConfig{member}.id();
    member.at("id").data = id;
    std::ranges::move(with_members(std::move(member)), std::back_inserter(all));
  }
  return all;
}

std::string StageConfig::use() const { return keys["use"].is_null() ? "" : keys["use"].text(); }

std::string StageConfig::id() const {
  return keys["id"].is_null() ? lower_case(use()) : keys["id"].text();
}

void StageConfig::set(const Entry& entry) {
  if (same_name(entry.name, "use") && !same_name(entry.value.text(), use())) {
    const std::string kept_id = id();
    keys.at("id").data = kept_id;
    keys.erase("revision");
    for (const Entry& old : keys.entries()) carried.push_back({old.name, use()});
  }
  // `use` stays among them, and tells what the stage was swapped from.
  if (!same_name(entry.name, "use"))
    std::erase_if(carried, [&](const Carried& old) { return same_name(old.key, entry.name); });
  keys.at(entry.name) = entry.value;
  find_named(*keys.get<Value::Table>(), entry.name)->where = entry.where;
}

Config& Config::add(std::string_view use, Value::Table keys) {
  keys.insert(keys.begin(), {"use", use});
  std::ranges::move(with_members(std::move(keys)), std::back_inserter(stages));
  return *this;
}

Config& Config::set(std::string_view path, Value value) {
  const auto [id, key_path] = split_path(path);
  if (same_name(path, "extends"))
    throw ConfigError("extends cannot change once a config is read: edit the file", value.where);
  if (key_path.empty()) {
    options.erase(id);
    options.at(id) = std::move(value);
  } else if (same_name(id, "meanings") && !has_stage(stages, id)) {
    options.at(id) = with(options[id], key_path, value);
  } else if (same_name(id, "params") && (options.find(id) || !has_stage(stages, id))) {
    check_param(options[id], key_path, value.where);
    options.at(id) = with(options[id], key_path, value);
  } else {
    // The longest id that the path starts with is that of the stage.
    std::string_view owner = group_of(path);
    while (owner.size() > id.size() && !has_stage(stages, owner)) owner = group_of(owner);
    const std::string_view rest = path.substr(owner.size() + 1);
    if (same_name(stages[index_of(owner, value.where)].use(), "group") && !group_of(rest).empty())
      owner = group_of(path);
    StageConfig& stage = stages[index_of(owner, value.where)];
    const auto [key, nested] = split_path(rest);
    stage.set({std::string(key), with(stage.keys[key], nested, value), value.where});
  }
  return *this;
}

std::string Config::tileset() const {
  Value path = options["tileset"];
  return path.is_null() ? "" : FilePath::read(path);
}

std::size_t Config::index_of(std::string_view id, const Location& where) const {
  std::vector<std::string> ids;
  for (const StageConfig& stage : stages) {
    if (same_name(stage.id(), id)) return ids.size();
    ids.push_back(stage.id());
  }
  for (const StageConfig& stage : stages) {
    if (same_name(stage.use(), id)) {
      throw ConfigError(
          fmt::format("no stage has the id {}: did you mean {}, which uses it?", id, stage.id()),
          where);
    }
  }
  throw ConfigError(fmt::format("no stage has the id {}: {}", id, suggest(id, ids)), where);
}

}  // namespace mapstage
