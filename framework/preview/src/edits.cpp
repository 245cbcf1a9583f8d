#include "edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "config_document.hpp"
#include "mapstage/names.hpp"
#include "mapstage/setting_types.hpp"

namespace mapstage::preview {
namespace {

/// Edits count as the first line of a file of this name beside the config, so that FilePath reads
/// the names in them as it would in the config.
constexpr std::string_view edits_file = "(preview)";

void place(Value& value, const Location& where) {
  value.where = where;
  if (auto* list = value.get<Value::List>()) {
    for (Value& item : *list) place(item, where);
  } else if (auto* table = value.get<Value::Table>()) {
    for (Entry& entry : *table) {
      entry.where = where;
      place(entry.value, where);
    }
  }
}

int row_of(const Value& table) {
  Value row = table["row"];
  return Integer{0, 1'000'000}.read(row);
}

/// What one step of an edit's `at` leads to, or null. A missing key is added.
Value* step_into(Value& value, const Value& step) {
  if (!step.get<Value::Table>()) {
    if (!value.is_null() && !value.get<Value::Table>()) return nullptr;
    return &value.at(step.text());
  }
  auto* rows = value.get<Value::List>();
  if (!rows) return nullptr;
  const auto fits = [&](const Value& row) {
    return std::ranges::all_of(step.entries(), [&](const Entry& known) {
      return known.name == "row" || row[known.name].text() == known.value.text();
    });
  };
  const int wanted = row_of(step);
  const auto distance = [&](const Value* row) { return std::abs(row - rows->data() - wanted); };
  Value* found = nullptr;
  for (Value& row : *rows) {
    if (fits(row) && (!found || distance(&row) < distance(found))) found = &row;
  }
  const bool is_named = step.entries().size() > 1;
  return found && (is_named || distance(found) == 0) ? found : nullptr;
}

bool insert_row(Value& list, int index, Value row) {
  auto* rows = list.get<Value::List>();
  if (rows) rows->insert(rows->begin() + std::min(index, int(rows->size())), std::move(row));
  return rows != nullptr;
}

/// Applies an edit to a setting's value, which is null if it is not given.
bool change_value(Value& setting, const Value& edit) {
  constexpr std::size_t deepest = 16;
  const Value::List& steps = edit["at"].items();
  if (steps.size() > deepest) throw_expected("a shorter way into a setting", edit["at"]);
  Value* parent = nullptr;
  Value* target = &setting;
  for (const Value& step : steps) {
    parent = target;
    if (!(target = step_into(*parent, step))) return false;
  }
  if (edit.find("insert")) return insert_row(*target, row_of(edit), edit["to"]);
  if (!edit["to"].is_null()) {
    *target = edit["to"];
    return true;
  }
  const Value taken = std::exchange(*target, {});
  if (auto* rows = parent ? parent->get<Value::List>() : nullptr) {
    rows->erase(rows->begin() + (target - rows->data()));
  } else if (parent) {
    parent->erase(steps.back().text());
  }
  return !edit.find("shift") || (parent && insert_row(*parent, row_of(edit), taken));
}

class Editor {
 public:
  Editor(Config& config, const Registry& registry)
      : config_(config), stages_(config.stages), registry_(registry) {}

  /// False if the edit does not fit the config, which then stays as it was.
  bool apply(const Value& edit) {
    for (const char* verb : {"set", "unset", "insert", "shift"}) {
      if (const Value* path = edit.find(verb)) return change(path->text(), edit);
    }
    if (const Value* id = edit.find("remove")) return !take(id->text()).empty();
    const Value& before = edit["before"];
    if (const Value* id = edit.find("add")) {
      if (has(id->text()) || !has_place(id->text(), before)) return false;
      StageConfig stage{Value::Table{{"id", *id}, {"use", edit["use"]}}};
      stage.keys.where = edit.where;
      return insert({stage}, before);
    }
    if (const Value* id = edit.find("move"))
      return has_place(id->text(), before) && insert(take(id->text()), before);
    throw_expected("an edit: set, unset, insert, shift, add, remove or move", edit);
  }

 private:
  std::vector<StageConfig>::iterator find(std::string_view id) {
    return std::find_if(stages_.begin(), stages_.end(),
                        [&](const StageConfig& stage) { return same_name(stage.id(), id); });
  }

  bool has(std::string_view id) { return find(id) != stages_.end(); }

  bool has_place(std::string_view id, const Value& before) {
    return before.is_null() ? group_of(id).empty() || has(group_of(id)) : has(before.text());
  }

  /// A setting that was made for another algorithm is left over from a swap that is gone.
  bool takes(const StageConfig& stage, std::string_view key) const {
    if (same_name(key, "use") || std::ranges::count(common_keys, key) > 0) return true;
    const StageType* type = find_named(registry_.stages(), stage.use());
    return type && type->describe().settings["properties"].find(key);
  }

  bool change(const std::string& path, const Value& edit) {
    const std::string_view id = group_of(path);
    const std::string key = id.empty() ? path : path.substr(id.size() + 1);
    Value* table = &config_.options;
    if (id == "params" && config_.options[id].find(key)) {
      table = &config_.options.at(id);
    } else if (!id.empty()) {
      if (!has(id) || !takes(*find(id), key)) return false;
      table = &find(id)->keys;
    }
    Value value = (*table)[key];
    if (!change_value(value, edit)) return false;
    value.is_null() ? table->erase(key) : void(config_.set(path, value));
    return true;
  }

  /// A stage and, if it is a group, its members.
  std::vector<StageConfig> take(std::string_view id) {
    const auto first =
        std::stable_partition(stages_.begin(), stages_.end(), [&](const StageConfig& stage) {
          return !same_name(stage.id(), id) && !is_in_group(stage.id(), id);
        });
    std::vector<StageConfig> taken(first, stages_.end());
    stages_.erase(first, stages_.end());
    return taken;
  }

  bool insert(const std::vector<StageConfig>& stages, const Value& before) {
    if (stages.empty()) return false;
    auto next = stages_.end();
    if (const std::string group(group_of(stages[0].id())); !before.is_null()) {
      next = find(before.text());
    } else if (has(group)) {
      next = std::find_if(find(group) + 1, next, [&](const StageConfig& later) {
        return !is_in_group(later.id(), group);
      });
    }
    stages_.insert(next, stages.begin(), stages.end());
    return true;
  }

  Config& config_;
  std::vector<StageConfig>& stages_;
  const Registry& registry_;
};

}  // namespace

bool is_edit(const Location& where) { return where.file && where.file->ends_with(edits_file); }

Value::List apply_edits(Config& config, const Value& edits, const Registry& registry,
                        const std::string& config_path) {
  if (edits.items().size() > max_edits) {
    throw ConfigError(
        fmt::format("there are more edits than the limit of {}: download the config, and preview "
                    "that",
                    max_edits));
  }
  Value placed = edits;
  place(placed, Location::in(path_from(config_path, edits_file), 1));
  Editor editor(config, registry);
  Value::List skipped;
  for (std::size_t index = 0; index < placed.items().size(); ++index) {
    if (!editor.apply(placed.items()[index])) skipped.emplace_back(index);
  }
  return skipped;
}

}  // namespace mapstage::preview
