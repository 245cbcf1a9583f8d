#include <fmt/format.h>

#include <algorithm>

#include "common_options.hpp"
#include "console.hpp"
#include "help.hpp"
#include "mapstage/json.hpp"
#include "mapstage/schema.hpp"

namespace mapstage::cli {
namespace {

struct SettingRow {
  std::string key;
  std::string type;
  std::string fallback;
  std::string help;
};

/// The settings of a table's schema, with those of nested tables under dotted keys.
void collect_rows(const Value& schema, const std::string& prefix, std::vector<SettingRow>& rows) {
  const Value::List& required = schema["required"].items();
  for (const Entry& setting : schema["properties"].entries()) {
    const Value& own = setting.value;
    const bool needed = std::any_of(required.begin(), required.end(),
                                    [&](const Value& key) { return key.text() == setting.name; });
    const std::string key = prefix + setting.name;
    rows.push_back({key, describe_type(own),
                    needed                ? "required"
                    : own.find("default") ? own["default"].text()
                                          : "optional",
                    own["description"].text()});
    collect_rows(own, key + ".", rows);
    collect_rows(own["items"], key + "[].", rows);
    collect_rows(own["additionalProperties"], key + ".*.", rows);
  }
}

std::vector<SettingRow> rows_of(const Description& description) {
  std::vector<SettingRow> rows;
  collect_rows(description.settings, "", rows);
  return rows;
}

/// For each kind of access that the stage has: its name, and the layers, each between `quote`s.
std::vector<std::pair<std::string_view, std::string>> layers_of(const Description& description,
                                                                std::string_view quote) {
  std::vector<std::pair<std::string_view, std::string>> groups;
  for (const std::string_view access : access_names) {
    std::string layers;
    for (const LayerUse& use : description.layers) {
      if (access_names[std::size_t(use.access)] != access) continue;
      layers += fmt::format("{0}{1}{2}{1} ({3})", layers.empty() ? "" : ", ", quote, use.name,
                            kind_name(use.kind));
    }
    if (!layers.empty()) groups.emplace_back(access, layers);
  }
  return groups;
}

std::string as_text(const StageType& type, const Meanings& meanings) {
  const Description description = type.describe(meanings);
  const std::vector<SettingRow> rows = rows_of(description);
  std::string text = fmt::format("{} (revision {})\n{}\n{}", type.name, type.revision, type.summary,
                                 rows.empty() ? "" : "\nSettings:\n");
  for (const SettingRow& row : rows)
    text += help_row(row.key + ": " + row.fallback, fmt::format("{} ({})", row.help, row.type));
  text += "\nLayers:\n";
  for (const auto& [access, layers] : layers_of(description, "")) text += help_row(access, layers);
  return text;
}

std::string as_markdown(const StageType& type, const Meanings& meanings) {
  const Description description = type.describe(meanings);
  const std::vector<SettingRow> rows = rows_of(description);
  std::string text =
      fmt::format("\n## {}\n\n{} Revision {}.\n\n", type.name, type.summary, type.revision);
  if (!rows.empty()) text += "| Setting | Default | Type | Effect |\n|---|---|---|---|\n";
  for (const SettingRow& row : rows) {
    const bool word = row.fallback == "required" || row.fallback == "optional";
    text += fmt::format("| `{0}` | {1}{2}{1} | {3} | {4} |\n", row.key, word ? "" : "`",
                        escaped(row.fallback, "|"), escaped(row.type, "|"), escaped(row.help, "|"));
  }
  if (!rows.empty()) text += "\n";
  for (const auto& [access, layers] : layers_of(description, "`"))
    text += fmt::format("- It {}: {}\n", access, layers);
  return text;
}

Option text_format_option() { return format_option("The format", {"text", "json", "markdown"}); }

int stages(const Arguments& arguments) {
  const Registry registry = registry_from(arguments);
  const std::optional<std::string> name = arguments.get("NAME");
  if (arguments.has("schema")) {
    if (name || arguments.has("format"))
      throw ConfigError("--schema describes a whole config: give it no NAME or --format");
    std::map<std::string, Config> bases;
    for (const std::string& base : builtin_configs()) bases[base] = load_config(base);
    print(to_json(config_schema(registry, bases), 1) + "\n");
    return 0;
  }
  const std::string format = arguments.choice(text_format_option());
  const std::vector<StageType> types =
      name ? std::vector{registry.stage(*name)} : registry.stages();
  if (format == "json") {
    Value::List all;
    for (const StageType& type : types) all.push_back(describe_stage(type, registry.meanings()));
    print(to_json(name ? all.front() : all, 1) + "\n");
  } else if (format == "markdown") {
    print("# Stage reference\n\nThis is the output of `mapstage stages --format markdown`.\n");
    for (const StageType& type : types) print(as_markdown(type, registry.meanings()));
  } else if (name) {
    print(as_text(types.front(), registry.meanings()));
  } else {
    for (const StageType& type : types) print(help_row(type.name, type.summary));
    print("\n`mapstage stages NAME` shows a stage's settings and layers.\n");
  }
  return 0;
}

}  // namespace

void add_stages(std::vector<Command>& commands) {
  commands.push_back(
      {"stages",
       "List the stages, or explain one.",
       {{"NAME"}},
       with_registry_options({text_format_option(),
                              {"schema", "", "Print the JSON Schema of a config, for editors."}}),
       {{"mapstage stages towers", "Show a stage's settings and layers"},
        {"mapstage stages --schema > config.schema.json",
         "Get completion and checks in your editor"}},
       stages});
}

}  // namespace mapstage::cli
