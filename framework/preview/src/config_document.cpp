#include "config_document.hpp"

#include <yaml-cpp/emitter.h>

#include "mapstage/names.hpp"
#include "mapstage/pipeline.hpp"

namespace mapstage::preview {
namespace {

/// What to write in the config at `config_path` to name the same file as `name` does.
std::string name_from(const std::string& config_path, Value name) {
  namespace fs = std::filesystem;
  std::string path = FilePath::read(name);
  const auto is_builtin = [](const std::string& text) { return text.starts_with("builtin://"); };
  if (is_builtin(path) || is_builtin(config_path)) return path;
  if (path_from(config_path, name.text()) == path) return name.text();
  std::error_code error;
  const fs::path folder = fs::absolute(native_path(config_path), error).parent_path();
  return utf8_path(fs::proximate(fs::absolute(native_path(path), error), folder, error));
}

Value normalised(const Value& value, const Value& schema, const std::string& config_path) {
  if (const auto* text = value.get<std::string>(); text && !text->empty() && schema.find("x-file"))
    return name_from(config_path, value);
  if (value.get<Value::List>() && schema.find("items")) {
    Value::List items;
    for (const Value& item : value.items())
      items.push_back(normalised(item, schema["items"], config_path));
    return items;
  }
  if (value.get<Value::Table>() && schema["type"].text() == "object") {
    Value::Table entries;
    for (const Entry& declared : schema["properties"].entries()) {
      if (const Value& given = value[declared.name]; !given.is_null())
        entries.push_back({declared.name, normalised(given, declared.value, config_path)});
    }
    if (const Value& each = schema["additionalProperties"]; each.get<Value::Table>()) {
      for (const Entry& given : value.entries())
        entries.push_back({given.name, normalised(given.value, each, config_path)});
    }
    return entries;
  }
  // An option that is for another shape of value leaves it as it is.
  Value result = value;
  for (const Value& option : schema["anyOf"].items()) {
    Value next = normalised(result, option, config_path);
    if (!next.entries().empty() || result.entries().empty()) result = std::move(next);
  }
  return result;
}

Value stage_document(const StageConfig& stage, const Registry& registry,
                     const std::string& config_path) {
  const StageType* type = find_named(registry.stages(), stage.use());
  Value document = Value::Table{{"id", stage.id()}, {"use", type ? type->name : stage.use()}};
  if (type) {
    const Value settings = normalised(stage.keys, type->describe().settings, config_path);
    for (const Entry& entry : settings.entries()) document.at(entry.name) = entry.value;
  }
  for (const std::string_view key : common_keys) {
    if (!stage.keys[key].is_null()) document.at(key) = stage.keys[key];
  }
  return document;
}

/// Whether a value reads well between brackets on one line.
bool is_short(const Value& value) { return value.text().size() <= 60; }

void emit(YAML::Emitter& out, const Value& value, bool one_line) {
  if (value.get<Value::List>()) {
    out << (one_line ? YAML::Flow : YAML::Block) << YAML::BeginSeq;
    for (const Value& item : value.items()) emit(out, item, is_short(item));
    out << YAML::EndSeq;
  } else if (value.get<Value::Table>()) {
    out << (one_line ? YAML::Flow : YAML::Block) << YAML::BeginMap;
    for (const Entry& entry : value.entries()) {
      out << YAML::Key << entry.name << YAML::Value;
      emit(out, entry.value, is_short(entry.value));
    }
    out << YAML::EndMap;
  } else if (value.is_null()) {
    out << YAML::Null;
  } else {
    out << value.text();
  }
}

}  // namespace

Value config_document(const Config& config, const Registry& registry,
                      const std::string& config_path) {
  Value::List stages;
  for (const StageConfig& stage : config.stages)
    stages.push_back(stage_document(stage, registry, config_path));
  Value document = normalised(config.options, Pipeline::options_schema(), config_path);
  document.at("stages") = std::move(stages);
  return document;
}

void spell_out_swaps(Config& config, const Pipeline& pipeline, const Registry& registry) {
  const Value::List& resolved = pipeline.resolved()["stages"].items();
  for (std::size_t i = 0; i < std::min(config.stages.size(), resolved.size()); ++i) {
    StageConfig& stage = config.stages[i];
    if (stage.carried.empty()) continue;
    const Description type = registry.stage(stage.use()).describe(registry.meanings());
    for (const Entry& setting : type.settings["properties"].entries()) {
      const Value& used = resolved[i][setting.name];
      if ((used.get<std::string>() || used.get<bool>()) && !stage.keys.find(setting.name) &&
          used.text() != setting.value["default"].text()) {
        stage.keys.at(setting.name) = used;
      }
    }
  }
}

std::string config_yaml(const Value& document) {
  YAML::Emitter out;
  out << YAML::BeginMap;
  for (const Entry& entry : document.entries()) {
    out << YAML::Key << entry.name << YAML::Value;
    if (entry.name != "stages") {
      emit(out, entry.value, is_short(entry.value));
      continue;
    }
    out << YAML::BeginSeq;
    for (Value stage : entry.value.items()) {
      if (stage["id"].text() == lower_case(stage["use"].text())) stage.erase("id");
      emit(out, stage, document.find("extends") && is_short(stage));
    }
    out << YAML::EndSeq;
  }
  out << YAML::EndMap;
  return std::string(out.c_str()) + "\n";
}

}  // namespace mapstage::preview
