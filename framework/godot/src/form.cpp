#include "form.hpp"

#include <algorithm>

#include "mapstage/json.hpp"
#include "mapstage/names.hpp"

namespace mapstage::godot {
namespace {

using List = Value::List;
using Table = Value::Table;

bool is_scalar(const Value& value) { return !value.get<List>() && !value.get<Table>(); }
bool is_pair(const Value& schema) { return schema["maxItems"].text() == "2"; }
bool has_type(const Value& schema, std::string_view type) { return schema["type"].text() == type; }

bool is_interval(const Value& schema) {
  const List& forms = schema["anyOf"].items();
  return forms.size() == 2 && std::ranges::any_of(forms, is_pair) &&
         std::ranges::any_of(forms, [](const Value& form) { return has_type(form, "integer"); });
}

bool has_shape(const Value& value, const Value& form) {
  if (value.get<List>()) {
    const List& items = value.items();
    return has_type(form, "array") &&
           (!is_pair(form) || (items.size() == 2 && std::ranges::all_of(items, is_scalar)));
  }
  if (!value.get<Table>()) return !has_type(form, "array") && !has_type(form, "object");
  const Value* known = form.find("properties");
  return has_type(form, "object") &&
         (!known || std::ranges::all_of(value.entries(), [&](const Entry& entry) {
           return known->find(entry.name) != nullptr;
         }));
}

/// Of the shapes that a setting may have, that of this value, or else the first.
const Value& form_for(const Value& value, const Value& schema) {
  const List& forms = schema["anyOf"].items();
  if (forms.empty()) return schema;
  const auto fits = [&](const Value& form) { return has_shape(value, form); };
  const auto found = value.is_null() ? forms.end() : std::ranges::find_if(forms, fits);
  return form_for(value, found == forms.end() ? forms.front() : *found);
}

Value typed(Value value, const Value& schema) {
  const Value& form = form_for(value, schema);
  if (auto* list = value.get<List>()) {
    for (Value& item : *list) item = typed(item, form["items"]);
  } else if (auto* table = value.get<Table>()) {
    for (Entry& entry : *table) {
      const Entry* declared = find_named(form["properties"].entries(), entry.name);
      if (declared) entry.name = declared->name;
      entry.value = typed(entry.value, declared ? declared->value : form["additionalProperties"]);
    }
  }
  if (value.is_null() || !is_scalar(value)) return value;
  try {
    constexpr double most = 0x1p53;
    if (form.find("x-file")) return FilePath::read(value);
    if (has_type(form, "boolean")) return Flag::read(value);
    if (has_type(form, "number")) return Number{-most, most}.read(value);
    if (has_type(form, "integer")) return Integer{INT32_MIN, INT32_MAX}.read(value);
  } catch (const ConfigError&) {
    return value.text();  // An expression or a mistake, which the pipeline tells apart.
  }
  for (const Value& word : form["enum"].items()) {
    if (same_name(word.text(), value.text())) return word;
  }
  return form["title"].text() == Scalar::schema()["title"].text() ? Scalar::read(value)
                                                                  : Value(value.text());
}

/// Whether a control for this shape can show the value.
bool is_shown_by(const Value& value, const Value& form) {
  if (value.is_null()) return true;
  if (!has_shape(value, form)) return false;
  if (is_pair(form)) {
    return std::ranges::all_of(value.items(),
                               [](const Value& item) { return item.get<std::int64_t>(); });
  }
  return !value.get<std::string>() ||
         !(has_type(form, "integer") || has_type(form, "number") || has_type(form, "boolean"));
}

std::string kind_of(const Value& value, const Value& base, const Value& schema) {
  const Value& form = form_for(value, schema);
  // What the config works out stays text while a number is typed in its place.
  if (!is_shown_by(value, form) || !is_shown_by(base, form_for(base, schema))) return "text";
  if (is_interval(schema)) return "interval";
  if (is_pair(form)) return "pair";
  if (has_type(form, "array")) return form["items"].find("properties") ? "items" : "list";
  if (has_type(form, "object")) return "table";
  if (has_type(form, "boolean")) return "flag";
  if (has_type(form, "integer") || has_type(form, "number")) return form["type"].text();
  if (form.find("enum")) return "choice";
  return form.find("x-file") ? "file" : "text";
}

/// The schemas of a stage's settings. Some defaults depend on its other keys, or on the world.
Value settings_of(const StageType& type, const Value& keys, bool is_endless,
                  const Meanings& meanings) {
  Value settings = type.describe(meanings).settings["properties"];
  Blueprint blueprint{.meanings = meanings};
  if (is_endless) blueprint.frame = Frame().window({0, 0, 1, 1});
  const FileReader no_files = [](const std::string& path, std::size_t) -> std::string {
    throw ConfigError(path + " is not read for a form");
  };
  try {
    Declaration declaration(keys, blueprint, no_files, {});
    type.make(declaration);
    for (const Entry& setting : declaration.schema()["properties"].entries()) {
      if (settings.find(setting.name)) settings.at(setting.name) = setting.value;
    }
  } catch (const std::exception&) {
    // It cannot be set up alone, so its usual defaults must do.
  }
  // Every stage takes this, and would be cluttered by it.
  if (keys.find("within") && !settings.find("within")) {
    settings.at("within") =
        Table{{"type", "string"}, {"description", "The only cells that the stage may change."}};
  }
  return settings;
}

class Fields {
 public:
  void add_params(const Value& base, const Value& given) {
    for (const Entry& param : given.entries()) {
      const Value value = typed(param.value, Scalar::schema());
      const Value was = typed(base[param.name], Scalar::schema());
      const char* type = value.get<double>() || was.get<double>() ? "number"
                         : value.get<std::int64_t>()              ? "integer"
                         : value.get<bool>()                      ? "boolean"
                                                                  : "string";
      const Value schema =
          Table{{"type", type}, {"description", "A value that the config's expressions use."}};
      add("params." + param.name, {}, typed(value, schema), typed(was, schema), schema);
    }
  }

  void add_stage(const StageConfig& base, const StageConfig& given, bool is_endless,
                 const Registry& registry) {
    const StageType* type = find_named(registry.stages(), given.use());
    const StageType* was = find_named(registry.stages(), base.use());
    const bool is_group = same_name(base.use(), "group");
    if (!is_group) {
      all.emplace_back(Table{{"key", given.id() + ".use"},
                             {"path", List{}},
                             {"kind", "use"},
                             {"value", type ? type->name : given.use()},
                             {"base", was ? was->name : base.use()},
                             {"schema", Table{{"description", type ? type->summary : ""}}}});
    }
    if (!type) return;
    const Value settings = settings_of(*type, given.keys, is_endless, registry.meanings());
    for (const auto& [name, schema, where] : settings.entries()) {
      // A group's members are fixed once its config is read.
      if (is_group && (name == "stages" || name == "config")) continue;
      add(given.id() + '.' + name, {}, typed(or_default(given.keys[name], schema), schema),
          typed(or_default(base.keys[name], schema), schema), schema);
    }
  }

  List all;

 private:
  static const Value& or_default(const Value& value, const Value& schema) {
    return value.is_null() ? schema["default"] : value;
  }

  static List longer(List path, Value step) {
    path.push_back(std::move(step));
    return path;
  }

  void add(const std::string& key, const List& path, const Value& value, const Value& base,
           const Value& schema) {
    std::string kind = kind_of(value, base, schema);
    Value form = form_for(value, schema);
    if (kind == "interval") form = form_for(List{0, 0}, schema);
    form.at("description") = schema["description"];
    const bool has_parts =
        (kind == "table" && form.find("properties")) || (kind == "text" && value.get<List>());
    if (!path.empty() && path.back().get<std::int64_t>() && kind == "table") kind = "item";
    if (has_parts && kind != "item") kind = "parts";
    Value brief = form;
    brief.erase("properties");
    if (kind == "items") brief.erase("items");
    all.emplace_back(Table{{"key", key},
                           {"path", path},
                           {"kind", kind},
                           {"value", value},
                           {"base", base},
                           {"schema", brief}});
    if (has_parts || kind == "items") add_parts(key, path, value, base, form);
  }

  void add_parts(const std::string& key, const List& path, const Value& value, const Value& base,
                 const Value& form) {
    for (std::size_t index = 0; index < value.items().size(); ++index) {
      Value each = form["items"];
      each.at("description") = form["description"];
      add(key, longer(path, index), value.items()[index],
          index < base.items().size() ? base.items()[index] : Value(), each);
    }
    for (const auto& [name, schema, where] : form["properties"].entries()) {
      const Value fallback = typed(schema["default"], schema);
      add(key, longer(path, name), value[name].is_null() ? fallback : value[name],
          base[name].is_null() ? fallback : base[name], schema);
    }
  }
};

}  // namespace

List form_of(const Config& base, const Config& given, const Registry& registry,
             const std::function<bool(const std::string&)>& is_known) {
  const bool is_endless =
      !given.stages.empty() && same_name(given.stages.front().keys["size"].text(), "endless");
  List sections;
  const auto add = [&](const Value& was, const Value& is,
                       const std::function<void(Fields&)>& fill) {
    const std::string stamp = to_json(List{was, is, is_endless});
    Value& section = sections.emplace_back(Table{{"stamp", stamp}});
    if (is_known(stamp)) return;
    Fields fields;
    fill(fields);
    section.at("fields") = std::move(fields.all);
  };
  add(base.options["params"], given.options["params"],
      [&](Fields& fields) { fields.add_params(base.options["params"], given.options["params"]); });
  // An override changes stages, but adds and removes none.
  for (std::size_t index = 0; index < given.stages.size(); ++index) {
    add(base.stages[index].keys, given.stages[index].keys, [&](Fields& fields) {
      fields.add_stage(base.stages[index], given.stages[index], is_endless, registry);
    });
  }
  return sections;
}

}  // namespace mapstage::godot
