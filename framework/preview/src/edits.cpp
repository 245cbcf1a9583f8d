#include "edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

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
    if (const Value* id = edit.find("remove")) return take(id->text()).has_value();
    if (const Value* id = edit.find("add")) {
      if (find(id->text()) != stages_.end()) return false;
      StageConfig stage{Value::Table{{"id", *id}, {"use", edit["use"]}}};
      stage.keys.where = edit.where;
      return insert(std::move(stage), edit["before"]);
    }
    if (const Value* id = edit.find("move")) {
      std::optional<StageConfig> stage = take(id->text());
      return stage && insert(std::move(*stage), edit["before"]);
    }
    throw_expected("an edit: set, unset, add, remove or move", edit);
  }

 private:
  std::vector<StageConfig>::iterator find(std::string_view id) {
    return std::find_if(stages_.begin(), stages_.end(),
                        [&](const StageConfig& stage) { return same_name(stage.id(), id); });
  }

  /// A null value drops the key.
  bool set(const std::string& path, const Value& value) {
    const std::size_t dot = path.find('.');
    const bool in_stage = dot != std::string::npos;
    const auto stage = find(path.substr(0, dot));
    if (in_stage && stage == stages_.end()) return false;
    if (value.is_null()) {
      in_stage ? stage->keys.erase(path.substr(dot + 1)) : config_.options.erase(path);
    } else {
      config_.set(path, value);
    }
    return true;
  }

  std::optional<StageConfig> take(std::string_view id) {
    const auto found = find(id);
    if (found == stages_.end()) return std::nullopt;
    StageConfig stage = std::move(*found);
    stages_.erase(found);
    return stage;
  }

  bool insert(StageConfig stage, const Value& before) {
    stages_.insert(before.is_null() ? stages_.end() : find(before.text()), std::move(stage));
    return true;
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
