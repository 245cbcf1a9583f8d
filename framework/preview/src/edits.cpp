#include "edits.hpp"

#include <fmt/format.h>

#include <algorithm>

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

class Editor {
 public:
  explicit Editor(Config& config) : config_(config), stages_(config.stages) {}

  /// False if the edit does not fit the config.
  bool apply(const Value& edit) {
    if (const Value* path = edit.find("set")) return set(path->text(), edit["to"]);
    if (const Value* path = edit.find("unset")) return set(path->text(), {});
    if (const Value* id = edit.find("remove")) return !take(id->text()).empty();
    if (const Value* id = edit.find("add")) {
      if (find(id->text()) != stages_.end()) return false;
      StageConfig stage{Value::Table{{"id", *id}, {"use", edit["use"]}}};
      stage.keys.where = edit.where;
      return insert({stage}, edit["before"]);
    }
    if (const Value* id = edit.find("move")) return insert(take(id->text()), edit["before"]);
    throw_expected("an edit: set, unset, add, remove or move", edit);
  }

 private:
  std::vector<StageConfig>::iterator find(std::string_view id) {
    return std::find_if(stages_.begin(), stages_.end(),
                        [&](const StageConfig& stage) { return same_name(stage.id(), id); });
  }

  /// A null value drops the key.
  bool set(const std::string& path, const Value& value) {
    const bool in_stage = path.find('.') != std::string::npos;
    // The id of a group's member has dots of its own.
    std::string_view id = group_of(path);
    while (!group_of(id).empty() && find(id) == stages_.end()) id = group_of(id);
    const auto stage = find(id);
    if (in_stage && stage == stages_.end()) return false;
    if (value.is_null()) {
      in_stage ? stage->keys.erase(path.substr(id.size() + 1)) : config_.options.erase(path);
    } else {
      config_.set(path, value);
    }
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
    stages_.insert(before.is_null() ? stages_.end() : find(before.text()), stages.begin(),
                   stages.end());
    return !stages.empty();
  }

  Config& config_;
  std::vector<StageConfig>& stages_;
};

}  // namespace

bool is_edit(const Location& where) { return where.file && where.file->ends_with(edits_file); }

Value::List apply_edits(Config& config, const Value& edits, const std::string& config_path) {
  if (edits.items().size() > max_edits) {
    throw ConfigError(
        fmt::format("there are more edits than the limit of {}: download the config, and preview "
                    "that",
                    max_edits));
  }
  Value placed = edits;
  place(placed, Location::in(path_from(config_path, edits_file), 1));
  Editor editor(config);
  Value::List skipped;
  for (std::size_t index = 0; index < placed.items().size(); ++index) {
    if (!editor.apply(placed.items()[index])) skipped.emplace_back(index);
  }
  return skipped;
}

}  // namespace mapstage::preview
