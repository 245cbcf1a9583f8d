// Binds the names of an expression, checks its sorts, and works out what is constant.
#include <fmt/format.h>

#include <algorithm>

#include "mapstage/names.hpp"
#include "words.hpp"

namespace mapstage {
namespace {

bool is_constant(const Expression& node) { return node.op == Op::number || node.op == Op::flag; }

bool is_of_cells(Op op) { return op == Op::walk || op == Op::distance || op >= Op::layer; }

Expression constant_of(const Value& value) {
  if (const auto* flag = value.get<bool>()) return {.op = Op::flag, .number = *flag ? 1.0 : 0.0};
  if (const auto* whole = value.get<std::int64_t>())
    return {.op = Op::number, .number = double(*whole)};
  if (const auto* number = value.get<double>()) return {.op = Op::number, .number = *number};
  return {.op = Op::text, .text = value.text()};
}

Sort operand_sort(Op op, std::size_t index) {
  if (op == Op::all || op == Op::any || op == Op::opposite) return Sort::truth;
  return is_of_cells(op) && op != Op::chance && index == 0 ? Sort::truth : Sort::number;
}

/// Checks the distance of `near` or `inside`, or an offset of `at`, and makes it whole.
void check_cells(Expression& operand, const Function& function) {
  const int lowest = function.op == Op::shifted ? -max_map_side : 0;
  operand.number = std::round(operand.number);
  if (operand.op == Op::number && operand.number >= lowest && operand.number <= max_map_side)
    return;
  throw ConfigError(fmt::format("expected a number from {} to {} that is the same for every cell, "
                                "as in {}",
                                lowest, max_map_side, function.example),
                    operand.where);
}

void check_chance(const Expression& operand) {
  // A share that is worked out may leave the range, and then means never or always.
  if (operand.op != Op::number || operand.number <= 1) return;
  throw ConfigError(fmt::format("a chance is from 0 to 1: for {}%, write {}", operand.number,
                                operand.number / 100),
                    operand.where);
}

Expression folded(Expression node) {
  if (!std::ranges::all_of(node.operands, is_constant)) return node;
  return {.op = sort_of(node.op) == Sort::truth ? Op::flag : Op::number,
          .number = evaluate(node),
          .where = node.where};
}

}  // namespace

Value::Table Constants::all() const {
  Value::Table all = params.entries();
  if (!frame) return all;
  if (!frame->endless) {
    all.push_back({"map.width", frame->size.width});
    all.push_back({"map.height", frame->size.height});
    all.push_back({"map.area", frame->area().area()});
  }
  all.push_back({"map.cell_size", frame->cell_size});
  return all;
}

Expression Scope::bind(Expression expression, Sort wanted) {
  const std::string name = expression.op == Op::name ? expression.text : "";
  Expression node = bound(std::move(expression), wanted);
  // A bare property, such as rooms.locked, selects where it is true.
  if (node.op == Op::property && wanted == Sort::truth)
    return {.op = Op::unequal, .operands = {node, {.op = Op::number}}, .where = node.where};
  if (sort_of(node.op) >= wanted) return node;
  const std::string spelt = name.empty() ? spelling_of(node) : name;
  throw ConfigError(
      node.op == Op::text
          ? fmt::format("{} is text, which can only be compared, as in rooms.role == 'boss'", spelt)
          : fmt::format("{0} is a number, which is neither true nor false: compare it, as in "
                        "{0} > 10",
                        spelt),
      node.where);
}

Expression Scope::bound(Expression node, Sort wanted) {
  if (is_of_cells(node.op)) admit(node);
  if (node.op == Op::name || node.op == Op::layer || (node.op == Op::text && wanted == Sort::truth))
    return resolved(node, wanted);
  if (node.op == Op::number || node.op == Op::text) return node;
  if (is_comparison(node.op)) return compared(std::move(node));
  if (node.op == Op::chance) check_chance(node.operands[0]);
  for (std::size_t i = 0; i < node.operands.size(); ++i)
    node.operands[i] = bind(std::move(node.operands[i]), operand_sort(node.op, i));
  if (!is_of_cells(node.op)) return folded(std::move(node));
  for (Expression& operand : std::span(node.operands).subspan(1))
    check_cells(operand, *function_of(node.op));
  return node;
}

Expression Scope::resolved(const Expression& name, Sort wanted) {
  std::optional<Expression> found;
  if (name.op == Op::name) {
    if (const Entry* constant = find_named(constants_, name.text))
      found = constant_of(constant->value);
    if (same_name(name.text, "true") || same_name(name.text, "false"))
      found = constant_of(same_name(name.text, "true"));
  }
  // So a param may be named after the tile that it measures: `water and chance(water)`.
  if (!found || (wanted == Sort::truth && found->op != Op::flag)) {
    if (std::optional<Expression> other = find(name, wanted)) found = std::move(other);
  }
  // Of the measures of a map, an endless world has only the size of a cell.
  if (!found && name.text.starts_with("map.") && find_named(constants_, "map.cell_size") &&
      !find_named(constants_, "map.area")) {
    throw ConfigError(fmt::format("an endless world has no {}: use a number or a param", name.text),
                      name.where);
  }
  if (!found) found = unknown(name, wanted);
  found->where = name.where;
  return *std::move(found);
}

Expression Scope::compared(Expression comparison) {
  for (Expression& operand : comparison.operands) {
    operand = bound(std::move(operand), Sort::number);
    if (sort_of(operand.op) != Sort::truth || operand.op == Op::flag) continue;
    throw ConfigError(fmt::format("{} is true or false, and cannot be compared: use it alone, or "
                                  "put text in quotes, as in rooms.role == 'boss'",
                                  spelling_of(operand)),
                      operand.where);
  }
  Expression& left = comparison.operands[0];
  Expression& right = comparison.operands[1];
  if (left.op != Op::text && right.op != Op::text) return folded(std::move(comparison));

  if (right.op != Op::text) std::swap(left, right);
  const bool is_equality = comparison.op == Op::equal || comparison.op == Op::unequal;
  if (!is_equality || (left.op != Op::text && left.op != Op::property)) {
    throw ConfigError(fmt::format("{} is text: compare it by == or != with a property or a param",
                                  spelling_of(right)),
                      right.where);
  }
  if (left.op == Op::text) {
    left = constant_of(same_name(left.text, right.text));
  } else {
    left.operands.push_back(right);
  }
  right = constant_of(true);
  return folded(std::move(comparison));
}

std::optional<Expression> Scope::find(const Expression& /*name*/, Sort /*wanted*/) {
  return std::nullopt;
}

Expression Scope::unknown(const Expression& name, Sort /*wanted*/) {
  const bool too_early = name.text.starts_with("map.") && !find_named(constants_, "map.area");
  throw ConfigError(
      too_early ? fmt::format("{} is not known before the map has a size: use a param", name.text)
                : fmt::format("{} is no param or measure of the map: {}", name.text,
                              suggest(name.text, names_of(constants_))),
      name.where);
}

void Scope::admit(Expression& call) {
  throw ConfigError(fmt::format("{} differs from cell to cell, but one value is needed here",
                                function_of(call.op)->name),
                    call.where);
}

double evaluate(const Expression& expression, std::span<const double> variables) {
  const auto value = [&](const Expression& operand) { return evaluate(operand, variables); };
  const auto holds = [&](const Expression& operand) { return value(operand) != 0; };
  const std::vector<Expression>& operands = expression.operands;
  if (is_constant(expression)) return expression.number;
  if (expression.op == Op::variable) return variables[expression.slot];
  if (expression.op == Op::all) return std::ranges::all_of(operands, holds) ? 1 : 0;
  if (expression.op == Op::any) return std::ranges::any_of(operands, holds) ? 1 : 0;
  if (expression.op == Op::opposite) return holds(operands[0]) ? 0 : 1;

  const auto apply = [&](double a, double b) {
    return with_operation(expression.op, [=](auto operation) { return operation(a, b); });
  };
  double result = value(operands[0]);
  if (operands.size() == 1) return apply(result, 0);
  for (const Expression& operand : std::span(operands).subspan(1))
    result = apply(result, value(operand));
  return result;
}

}  // namespace mapstage
