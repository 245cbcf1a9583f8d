#include "mapstage/schema.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "assembler.hpp"

namespace mapstage {
namespace {

using List = Value::List;
using Table = Value::Table;

/// The keys that any entry of `stages` may have.
Value entry_keys() {
  Settings settings;
  const CommonKeys common(settings);
  settings.optional("within", Text{}, "A selection: the only cells that the stage may change.");
  settings.optional("before", Text{}, "With extends: puts this stage before the one with that id.");
  settings.optional("after", Text{}, "With extends: puts this stage after the one with that id.");
  settings.optional("remove", Flag{}, "With extends: drops the stage with this id.");
  return settings.schema()["properties"];
}

/// Lets text stand wherever a number may.
void allow_expressions(Value& schema) {
  if (const std::string type = schema["type"].text(); type == "integer" || type == "number")
    schema.at("type") = List{type, "string"};
  if (auto* list = schema.get<List>()) std::ranges::for_each(*list, allow_expressions);
  if (auto* table = schema.get<Table>())
    std::ranges::for_each(*table, allow_expressions, &Entry::value);
}

/// An entry of `stages` that has only this stage's settings.
Value stage_schema(const StageType& type, const Value& common) {
  Value schema = type.describe().settings;
  allow_expressions(schema);
  schema.erase("required");  // The config that this one extends may give them.
  schema.at("description") = type.summary;
  for (const Entry& key : common.entries()) schema.at("properties").at(key.name) = true;
  return schema;
}

Value defined(const std::string& name) { return Table{{"$ref", "#/definitions/" + name}}; }

Value with_key(const char* key, Value schema) {
  return Table{{"properties", Table{{key, std::move(schema)}}}};
}

Value one_of(const std::set<std::string>& words) {
  return Table{{"enum", List(words.begin(), words.end())}};
}

/// "If `key` is one of `words`, then `then` holds."
Value rule(const char* key, const std::set<std::string>& words, Value then) {
  Value condition = with_key(key, one_of(words));
  condition.at("required") = List{key};
  return Table{{"if", condition}, {"then", std::move(then)}};
}

/// A config whose entries without `use`, which change a stage of its base, keep all these rules.
Value with_changes(List rules) {
  const Table entry{{"if", Table{{"required", List{"use"}}}},
                    {"else", Table{{"allOf", std::move(rules)}}}};
  return with_key("stages", Table{{"items", entry}});
}

/// What is known of an entry that has only an id. Under a known base, that is all. Under a file the
/// id may be any stage's, even a plugin's, so only a usual id is held to the keys that some stage
/// has.
List change_rules(const Value& definitions, const std::map<std::string, Config>& bases) {
  List rules;
  std::set<std::string> usual_ids;
  for (const auto& [name, base] : bases) {
    std::map<std::string, std::set<std::string>> ids_by_stage;
    std::set<std::string> ids;
    for (const StageConfig& stage : base.stages) {
      ids_by_stage[stage.use()].insert(stage.id());
      ids.insert(stage.id());
    }
    List changes{with_key("id", one_of(ids))};
    for (const auto& [use, its_ids] : ids_by_stage) {
      if (definitions.find(use)) changes.push_back(rule("id", its_ids, defined(use)));
    }
    rules.push_back(rule("extends", {name}, with_changes(changes)));
    usual_ids.merge(ids);
  }
  std::set<std::string> keys;
  for (const Entry& stage : definitions.entries()) {
    usual_ids.insert(stage.name);
    for (const Entry& key : stage.value["properties"].entries()) keys.insert(key.name);
  }
  rules.push_back(
      with_changes(List(1, rule("id", usual_ids, Table{{"propertyNames", one_of(keys)}}))));
  return rules;
}

std::string joined(const List& items, std::string_view separator,
                   std::string (*text_of)(const Value&)) {
  std::string text;
  for (const Value& item : items)
    text += (text.empty() ? "" : std::string(separator)) + text_of(item);
  return text;
}

}  // namespace

Value config_schema(const Registry& registry, const std::map<std::string, Config>& bases) {
  Value keys = entry_keys();
  List names;
  List rules;
  Value definitions = Table{};
  for (const StageType& type : registry.stages()) {
    names.emplace_back(type.name);
    definitions.at(type.name) = stage_schema(type, keys);
    rules.push_back(rule("use", {type.name}, defined(type.name)));
  }
  keys.at("use").at("enum") = names;
  const List named{Table{{"required", List{"use"}}}, Table{{"required", List{"id"}}}};
  const Table stage{{"type", "object"}, {"properties", keys}, {"anyOf", named}, {"allOf", rules}};

  Value schema =
      Table{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "Mapstage config"}};
  const Value options = Pipeline::options_schema();
  for (const Entry& entry : options.entries()) schema.at(entry.name) = entry.value;
  Value& properties = schema.at("properties");
  if (const Value* keep = definitions.find("keep"))
    properties.at("keep") = (*keep)["properties"]["cells"];
  properties.at("$schema") = Text::schema();
  properties.at("extends") =
      Table{{"type", "string"},
            {"description", "The config to start from: a file, or the name of a built-in one."}};
  properties.at("stages") = Table{
      {"type", "array"}, {"description", "The stages, in the order they run."}, {"items", stage}};
  schema.at("allOf") = change_rules(definitions, bases);
  schema.at("definitions") = definitions;
  return schema;
}

Value describe_stage(const StageType& type, const Meanings& meanings) {
  const Description description = type.describe(meanings);
  List layers;
  for (const LayerUse& use : description.layers) {
    layers.emplace_back(Table{{"name", use.name},
                              {"kind", kind_name(use.kind)},
                              {"access", access_names[std::size_t(use.access)]}});
  }
  return Table{{"name", type.name},
               {"revision", type.revision},
               {"summary", type.summary},
               {"starts_map", description.starts_map},
               {"settings", description.settings},
               {"layers", layers}};
}

std::string describe_type(const Value& schema) {
  if (const Value* title = schema.find("title")) return title->text();
  if (const Value* words = schema.find("enum")) {
    return "one of " + joined(words->items(), ", ", [](const Value& word) { return word.text(); });
  }
  if (const Value* options = schema.find("anyOf"))
    return joined(options->items(), "; or ", describe_type);
  const std::string type = schema["type"].text();
  if (type == "integer" || type == "number") {
    const Value* unit = schema.find("x-unit");
    return fmt::format("{}, {} to {}{}", type == "integer" ? "whole number" : "number",
                       schema["minimum"].text(), schema["maximum"].text(),
                       unit ? " " + unit->text() : "");
  }
  if (type == "boolean") return "true or false";
  if (type == "array")
    return (schema["maxItems"].text() == "2" ? "pair of " : "list of ") +
           describe_type(schema["items"]);
  if (type == "object") {
    if (!schema.find("properties"))
      return "names, each with " + describe_type(schema["additionalProperties"]);
    return "table";
  }
  return schema.find("x-file") ? "file" : "text";
}

}  // namespace mapstage
