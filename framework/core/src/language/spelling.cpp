// Writes an expression back as text.
#include <fmt/format.h>

#include "words.hpp"

namespace mapstage {
namespace {

struct Sign {
  Op op;
  std::string_view text;
  /// A higher one binds more tightly.
  int rank;
};

constexpr std::array<Sign, 15> signs{{{Op::any, " or ", 1},
                                      {Op::all, " and ", 2},
                                      {Op::opposite, "not ", 3},
                                      {Op::at_least, " >= ", 4},
                                      {Op::at_most, " <= ", 4},
                                      {Op::equal, " == ", 4},
                                      {Op::unequal, " != ", 4},
                                      {Op::above, " > ", 4},
                                      {Op::below, " < ", 4},
                                      {Op::add, " + ", 5},
                                      {Op::subtract, " - ", 5},
                                      {Op::multiply, " * ", 6},
                                      {Op::divide, " / ", 6},
                                      {Op::remainder, " % ", 6},
                                      {Op::negate, "-", 7}}};

std::string leaf_spelling(const Expression& leaf) {
  if (leaf.op == Op::number) return fmt::format("{}", leaf.number);
  if (leaf.op == Op::flag) return leaf.number != 0 ? "true" : "false";
  if (leaf.op != Op::text) return leaf.text;
  return fmt::format("{0}{1}{0}", leaf.text.find('\'') == std::string::npos ? '\'' : '"',
                     leaf.text);
}

/// In brackets if it binds less tightly than `lowest`.
std::string spelt(const Expression& node, int lowest) {
  const auto sign = std::ranges::find(signs, node.op, &Sign::op);
  const Function* function = function_of(node.op);
  if (sign == signs.end() && (!function || node.operands.empty())) return leaf_spelling(node);

  std::string text;
  if (function) {
    for (const Expression& operand : node.operands)
      text += (text.empty() ? "" : ", ") + spelt(operand, 0);
    return fmt::format("{}({})", function->name, text);
  }
  const bool is_prefix = node.operands.size() == 1;
  for (const Expression& operand : node.operands) {
    const bool first = &operand == node.operands.data();
    if (!first || is_prefix) text += sign->text;
    text += spelt(operand, sign->rank + (first && !is_comparison(node.op) ? 0 : 1));
  }
  return sign->rank < lowest ? "(" + text + ")" : text;
}

}  // namespace

std::string spelling_of(const Expression& expression) { return spelt(expression, 0); }

}  // namespace mapstage
