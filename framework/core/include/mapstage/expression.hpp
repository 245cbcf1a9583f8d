// The language of selections, fields, numeric settings and conditions: see docs/expressions.md.
//
// Text is parsed to a tree, whose names are then bound in a scope. Numbers are doubles under the
// operations that IEEE 754 defines exactly, so they have the same bits everywhere. NaN is "no
// value": arithmetic passes it on, and it meets no comparison.
#pragma once

#include <cmath>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mapstage/geometry.hpp"
#include "mapstage/value.hpp"

namespace mapstage {

/// In bytes.
inline constexpr std::size_t max_expression_length = 1000;
/// In brackets, calls and signs within each other.
inline constexpr int max_expression_depth = 32;

inline constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

/// What a node of an expression does. They are grouped by what they give.
enum class Op {
  /// Gone once the expression is bound.
  name,
  text,

  // Numbers.
  number,
  add,
  subtract,
  multiply,
  divide,
  remainder,
  negate,
  least,
  greatest,
  magnitude,
  /// The item `slot` of the values that `evaluate` is given.
  variable,
  x,
  y,
  /// The layer in `slot`.
  field,
  /// The property `text` of the regions or points in `slot`. With an operand, 1 where it is that
  /// text and 0 where it is another.
  property,
  walk,
  distance,

  // Truths. In arithmetic they count as 1 and 0.
  flag,
  at_least,
  at_most,
  equal,
  unequal,
  above,
  below,
  all,
  any,
  opposite,
  /// The cells where the meaning `text` is seen.
  meaning,
  /// The cells that the layer in `slot` marks.
  layer,
  grown,
  shrunk,
  shifted,
  /// `slot` tells it from the stage's other chances.
  chance
};

enum class Sort { text, number, truth };

constexpr Sort sort_of(Op op) {
  return op >= Op::flag ? Sort::truth : op >= Op::number ? Sort::number : Sort::text;
}
constexpr bool is_comparison(Op op) { return op >= Op::at_least && op <= Op::below; }

struct Expression {
  Op op = Op::flag;
  std::vector<Expression> operands{};
  double number = 0;
  std::string text{};
  /// What a name was bound to.
  std::uint64_t slot = 0;
  Location where{};
};

/// Throws ConfigError at the place of the mistake. `where` is the place of the text.
Expression parse_expression(std::string_view text, const Location& where = {});

/// Whether the text has a bracket or one of the words `and`, `or` and `not`.
bool is_compound(std::string_view text);

/// The expression in its usual spelling, with no needless brackets.
std::string spelling_of(const Expression& expression);

/// The names that have one value for a whole pipeline.
struct Constants {
  /// The config's `params`.
  Value params{};
  /// Gives `map.width` and the like, once a stage has started the map.
  std::optional<Frame> frame{};

  Value::Table all() const;
};

/// What names stand for. This one knows only constants.
class Scope {
 public:
  explicit Scope(const Constants& constants) : constants_(constants.all()) {}
  virtual ~Scope() = default;

  /// Resolves names, checks sorts and works out what is constant. Throws ConfigError.
  Expression bind(Expression expression, Sort wanted);

 protected:
  /// What a name, or a call of `layer`, stands for if it is no constant.
  virtual std::optional<Expression> find(const Expression& name, Sort wanted);
  /// The last word on a name that was not found: it throws, unless the name may turn up later.
  virtual Expression unknown(const Expression& name, Sort wanted);
  /// Admits a call of a function of cells, such as `near`, or throws.
  virtual void admit(Expression& call);

  const Value::Table& constants() const { return constants_; }

 private:
  Expression bound(Expression expression, Sort wanted);
  Expression resolved(const Expression& name, Sort wanted);
  Expression compared(Expression comparison);

  Value::Table constants_;
};

/// The value of a bound expression that has nothing of cells in it.
double evaluate(const Expression& expression, std::span<const double> variables = {});

/// Calls `use` with the function of two doubles that `op` stands for. One of a single operand
/// ignores the second. A loop within `use` is compiled for each, with no branch on `op`.
template <class Use>
auto with_operation(Op op, Use use) {
  switch (op) {
    case Op::add:
      return use([](double a, double b) { return a + b; });
    case Op::subtract:
      return use([](double a, double b) { return a - b; });
    case Op::multiply:
      return use([](double a, double b) { return a * b; });
    case Op::divide:
      return use([](double a, double b) { return a / (b == 0 ? no_value : b); });
    case Op::remainder:
      return use([](double a, double b) {
        const double rest = std::fmod(a, b);
        return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
      });
    case Op::negate:
      return use([](double a, double /*b*/) { return -a; });
    case Op::least:
      return use([](double a, double b) { return a < b || std::isnan(a) ? a : b; });
    case Op::greatest:
      return use([](double a, double b) { return a > b || std::isnan(a) ? a : b; });
    case Op::magnitude:
      return use([](double a, double /*b*/) { return std::abs(a); });
    case Op::at_least:
      return use([](double a, double b) { return a >= b ? 1.0 : 0.0; });
    case Op::at_most:
      return use([](double a, double b) { return a <= b ? 1.0 : 0.0; });
    case Op::equal:
      return use([](double a, double b) { return a == b ? 1.0 : 0.0; });
    case Op::unequal:
      return use([](double a, double b) { return a < b || a > b ? 1.0 : 0.0; });
    case Op::above:
      return use([](double a, double b) { return a > b ? 1.0 : 0.0; });
    case Op::below:
      return use([](double a, double b) { return a < b ? 1.0 : 0.0; });
    default:
      return use([](double /*a*/, double /*b*/) { return no_value; });
  }
}

/// The setting type of an expression. It is parsed, but not yet bound.
struct ExpressionSetting {
  static Value schema();
  static Expression read(Value& value);
};

/// The setting type of `params`.
struct ParamsSetting {
  static Value schema();
  static Value read(Value& value);
};

/// Replaces by its value each expression that stands where `schema` wants a number.
void work_out_numbers(Value& value, const Value& schema, const Constants& constants);

}  // namespace mapstage
