#include "mapstage/selection.hpp"

#include <algorithm>

#include "mapstage/names.hpp"

namespace mapstage {
namespace {

/// A layer from Tiled may have any name, such as "Rock (2)", so an item is first tried as a name.
Expression read_item(Value& item, const Blueprint& so_far) {
  const std::string text = Text::read(item);
  const auto is_it = [&](const std::string& tile) { return same_name(tile, text); };
  const bool is_name = find_named(so_far.layers, text) ||
                       std::ranges::any_of(so_far.tiles, is_it) ||
                       (!is_compound(text) && text.find_first_of("<>=") == std::string::npos);
  return is_name ? Expression{.op = Op::text, .text = text, .where = item.where}
                 : parse_expression(text, item.where);
}

Expression any_of_names(Declaration& declare, const std::string& key,
                        const std::vector<std::string>& names) {
  Value list = Value::List(names.begin(), names.end());
  try {
    return SelectionSetting{declare.blueprint()}.read(list);
  } catch (const ConfigError& error) {
    declare.reject(key, error);
    return {.op = Op::any};
  }
}

}  // namespace

Selection::Selection(Declaration& declare, const std::string& key,
                     const std::vector<std::string>& names)
    : Selection(declare, key, any_of_names(declare, key, names)) {}

std::optional<Selection> declare_selection(Declaration& declare, const std::string& key,
                                           std::string_view help) {
  std::optional<Expression> test =
      declare.optional(key, SelectionSetting{declare.blueprint()}, help);
  if (!test) return std::nullopt;
  return Selection(declare, key, *std::move(test));
}

Value SelectionSetting::schema() {
  return Value::Table{{"title", "selection"},
                      {"anyOf", Value::List{ExpressionSetting::schema(), ListOf{Text{}}.schema()}}};
}

Expression SelectionSetting::read(Value& value) const {
  auto* items = value.get<Value::List>();
  if (!items) return ExpressionSetting::read(value);
  Expression any{.op = Op::any};
  for (Value& item : *items) any.operands.push_back(read_item(item, so_far));
  return any;
}

}  // namespace mapstage
