#include "mapstage/schema.hpp"

#include <fmt/format.h>

#include "assembler.hpp"

namespace mapstage {
namespace {

using List = Value::List;
using Table = Value::Table;

/// The keys that any entry of `stages` may have.
Value entry_keys() {
  Settings settings;
  const CommonKeys common(settings);
  settings.optional("before", Text{}, "With extends: puts this stage before the one with that id.");
  settings.optional("after", Text{}, "With extends: puts this stage after the one with that id.");
  settings.optional("remove", Flag{}, "With extends: drops the stage with this id.");
  return settings.schema()["properties"];
}

/// "If `use` is this stage, then only its settings are allowed."
Value stage_rule(const StageType& type, const Value& common) {
  Value then = type.describe().settings;
  then.erase("required");  // The config that this one extends may give them.
  then.at("description") = type.summary;
  for (const Entry& key : common.entries()) then.at("properties").at(key.name) = true;
  const Table uses_it{{"properties", Table{{"use", Table{{"const", type.name}}}}},
                      {"required", List{"use"}}};
  return Table{{"if", uses_it}, {"then", then}};
}

std::string joined(const List& items, std::string_view separator,
                   std::string (*text_of)(const Value&)) {
  std::string text;
  for (const Value& item : items)
    text += (text.empty() ? "" : std::string(separator)) + text_of(item);
  return text;
}

}  // namespace

Value config_schema(const Registry& registry) {
  Value keys = entry_keys();
  List names;
  List rules;
  for (const StageType& type : registry.stages()) {
    names.emplace_back(type.name);
    rules.push_back(stage_rule(type, keys));
  }
  keys.at("use").at("enum") = names;
  const List named{Table{{"required", List{"use"}}}, Table{{"required", List{"id"}}}};
  const Table stage{{"type", "object"}, {"properties", keys}, {"anyOf", named}, {"allOf", rules}};

  Value schema =
      Table{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "Mapstage config"}};
  const Value options = Pipeline::options_schema();
  for (const Entry& entry : options.entries()) schema.at(entry.name) = entry.value;
  Value& properties = schema.at("properties");
  properties.at("$schema") = Text::schema();
  properties.at("extends") =
      Table{{"type", "string"},
            {"description", "The config to start from: a file, or the name of a built-in one."}};
  properties.at("stages") = Table{
      {"type", "array"}, {"description", "The stages, in the order they run."}, {"items", stage}};
  return schema;
}

Value describe_stage(const StageType& type) {
  const Description description = type.describe();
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
