// Expressions in settings. Those that stand for numbers are found by the setting's schema and
// worked out before its type reads it, so every type has them, a plugin's own too.
#include <fmt/format.h>

#include <algorithm>

#include "mapstage/expression.hpp"
#include "mapstage/names.hpp"
#include "mapstage/setting_types.hpp"

namespace mapstage {
namespace {

/// What is plainly no expression is left to the setting's type, which says what it expects.
bool is_expression(const std::string& text, const Constants& constants) {
  if (text.empty() || parse_number(text)) return false;
  if (is_compound(text)) return true;
  if (text.find(',') != std::string::npos) return false;
  return !constants.params.entries().empty() || lower_case(text).starts_with("map.") ||
         text.find_first_of("+-*/%<>=") < text.size() - 1;
}

bool is_free_name(const std::string& name) {
  for (const std::string_view taken : {"x", "y", "true", "false"}) {
    if (same_name(name, taken)) return false;
  }
  try {
    const Expression parsed = parse_expression(name);
    return parsed.op == Op::name && parsed.text == name && name.find('.') == std::string::npos;
  } catch (const ConfigError&) {
    return false;
  }
}

void work_out(Value& value, const Value& schema, const Constants& constants) {
  const std::string text = value.text();
  double number =
      Scope(constants).bind(parse_expression(text, value.where), Sort::number).number + 0.0;
  if (schema["type"].text() == "integer") number = std::round(number) + 0.0;
  if (!std::isfinite(number)) {
    throw ConfigError(fmt::format("{} has no value: it divides by zero, or is too large", text),
                      value.where);
  }
  const std::optional<double> lowest = parse_number(schema["minimum"].text());
  const std::optional<double> highest = parse_number(schema["maximum"].text());
  if (lowest && highest && (number < *lowest || number > *highest)) {
    throw ConfigError(fmt::format("{} is {}, but must be from {} to {}: limit it with min or max",
                                  text, number, *lowest, *highest),
                      value.where);
  }
  value.data = number;
}

}  // namespace

Value ExpressionSetting::schema() {
  return Value::Table{{"title", "expression"},
                      {"type", Value::List{"string", "number", "boolean"}}};
}

Expression ExpressionSetting::read(Value& value) {
  return parse_expression(Text::read(value), value.where);
}

Value ParamsSetting::schema() { return MapOf{Scalar{}}.schema(); }

Value ParamsSetting::read(Value& value) {
  if (auto* params = value.get<Value::Table>()) {
    // A param is reckoned with, so 010 is ten and not a code.
    for (Entry& param : *params) {
      if (const auto number = parse_number(param.value.text())) param.value.data = *number;
    }
  }
  MapOf{Scalar{}}.read(value);
  for (const Entry& param : value.entries()) {
    if (is_free_name(param.name)) continue;
    throw ConfigError(fmt::format("{} cannot name a param: use letters, digits and _, start with a "
                                  "letter, and avoid x, y, and, or, not, true and false",
                                  param.name),
                      param.where.file ? param.where : param.value.where);
  }
  return value;
}

void work_out_numbers(Value& value, const Value& schema, const Constants& constants) {
  const Value::List& forms = schema["anyOf"].items();
  const auto takes_text = [](const Value& form) {
    return form["type"].text().find("string") != std::string::npos;
  };
  if (value.get<std::string>() && std::ranges::any_of(forms, takes_text)) return;
  for (const Value& form : forms) work_out_numbers(value, form, constants);

  if (auto* list = value.get<Value::List>()) {
    const Value* each = schema.find("items");
    for (std::size_t i = 0; each && i < list->size(); ++i)
      work_out_numbers((*list)[i], *each, constants);
  } else if (auto* table = value.get<Value::Table>()) {
    for (Entry& entry : *table) {
      const Value* own = schema["properties"].find(entry.name);
      work_out_numbers(entry.value, own ? *own : schema["additionalProperties"], constants);
    }
  } else if (const auto* text = value.get<std::string>()) {
    const std::string type = schema["type"].text();
    if ((type == "integer" || type == "number") && is_expression(*text, constants))
      work_out(value, schema, constants);
  }
}

}  // namespace mapstage
