// The grammar, for PEGTL. A rule that has begun never backs out, but reports what it misses. So the
// actions can build the tree on a stack as they go.
#include <fmt/format.h>

#include <algorithm>
#include <tao/pegtl.hpp>

#include "mapstage/names.hpp"
#include "mapstage/setting_types.hpp"
#include "words.hpp"

namespace mapstage {
namespace {

namespace peg = tao::pegtl;
using peg::one;
using peg::opt;
using peg::plus;
using peg::seq;
using peg::sor;
using peg::star;

enum class Part { value, bracket, quote, end };
template <Part Wanted>
struct Missing : peg::success {};
template <class Rule, Part Wanted = Part::value>
struct Needed : sor<Rule, Missing<Wanted>> {};

template <int Levels>
struct Descent : peg::success {};
template <class Rule>
struct Deeper : seq<Descent<1>, Rule, Descent<-1>> {};

struct Blanks : star<peg::space> {};
struct Letter
    : sor<peg::identifier_other,
          seq<peg::not_at<peg::utf8::one<U'≥', U'≤', U'≠'>>, peg::utf8::range<0xa1, 0x10ffff>>> {};
template <char... Letters>
struct Word : seq<peg::istring<Letters...>, peg::not_at<Letter>> {};
struct And : Word<'a', 'n', 'd'> {};
struct Or : Word<'o', 'r'> {};
struct Not : Word<'n', 'o', 't'> {};

/// Takes all that may be meant as a number, and leaves it to `parse_number` to judge.
struct Numeral : seq<peg::at<opt<one<'.'>>, peg::digit>,
                     sor<seq<peg::string<'0', 'x'>, star<Letter>>,
                         plus<sor<seq<one<'e', 'E'>, one<'+', '-'>>, Letter, one<'.'>>>>> {};
template <char Mark>
struct Quoted : seq<one<Mark>, star<peg::not_one<Mark>>, Needed<one<Mark>, Part::quote>> {};
struct Name : seq<peg::not_at<sor<And, Or, Not>>, peg::list<plus<Letter>, one<'.'>>> {};

struct Either;
struct Close : Needed<one<')'>, Part::bracket> {};
struct Argument : seq<Blanks, Needed<Either>> {};
struct Arguments : seq<one<'('>, Deeper<peg::list<Argument, one<','>>>, Close> {};
struct Bracketed : seq<one<'('>, Blanks, Deeper<Needed<Either>>, Close> {};
struct Atom
    : seq<sor<Numeral, Quoted<'\''>, Quoted<'"'>, Bracketed, seq<Name, Blanks, opt<Arguments>>>,
          Blanks> {};

template <Op Does, class Sign, class Operand>
struct Prefix : seq<Sign, Blanks, Deeper<Needed<Operand>>> {};
template <Op Does, class Sign, class Operand>
struct Infix : seq<Sign, Blanks, Needed<Operand>> {};

struct Signed : seq<opt<one<'+'>, Blanks>, sor<Prefix<Op::negate, one<'-'>, Signed>, Atom>> {};
struct Product
    : seq<Signed,
          star<sor<Infix<Op::multiply, one<'*'>, Signed>, Infix<Op::divide, one<'/'>, Signed>,
                   Infix<Op::remainder, one<'%'>, Signed>>>> {};
struct Sum
    : seq<Product,
          star<sor<Infix<Op::add, one<'+'>, Product>, Infix<Op::subtract, one<'-'>, Product>>>> {};
template <char First, char32_t Single>
struct OrEqual : sor<peg::string<First, '='>, peg::utf8::one<Single>> {};
struct Comparison
    : seq<Sum, opt<sor<Infix<Op::at_least, OrEqual<'>', U'≥'>, Sum>,
                       Infix<Op::at_most, OrEqual<'<', U'≤'>, Sum>,
                       Infix<Op::equal, OrEqual<'=', U'='>, Sum>,
                       Infix<Op::unequal, OrEqual<'!', U'≠'>, Sum>, Infix<Op::above, one<'>'>, Sum>,
                       Infix<Op::below, one<'<'>, Sum>>>> {};
struct Negation : sor<Prefix<Op::opposite, Not, Negation>, Comparison> {};
struct Both : seq<Negation, star<Infix<Op::all, And, Negation>>> {};
struct Either : seq<Both, star<Infix<Op::any, Or, Both>>> {};
struct Whole : seq<Blanks, Needed<Either>, Needed<peg::eof, Part::end>> {};

/// The mend for text that starts with `rest`, where `wanted` should be.
std::string_view mend_for(Part wanted, std::string_view rest) {
  if (rest.empty() && wanted == Part::bracket)
    return ": close the bracket and, if YAML cut the text at a comma, put it in quotes";
  if (rest.empty()) return "";
  if (rest[0] == '&') return ": write and";
  if (rest[0] == '|') return ": write or";
  if (rest[0] == '!' && !rest.starts_with("!=")) return ": write not";
  if (wanted == Part::value) return "";
  if (rest[0] == ')') return ": no bracket is open";
  if (rest[0] == ',') return ": write a decimal point in a number, and or between selections";
  if (rest.find_first_of("<>=!") == 0) return ": join two comparisons with and";
  return ": join the two parts with and, or, or a sign";
}

/// Bounds the stack that a walk of the tree takes. Each sign of a long sum adds a level.
constexpr int max_height = 64;

int height_of(const Expression& node) {
  int height = 0;
  for (const Expression& operand : node.operands) height = std::max(height, 1 + height_of(operand));
  return height;
}

class Builder {
 public:
  Builder(std::string_view text, const Location& where) : text_(text), where_(where) {}

  void leaf(Op op, std::string_view spelt) {
    Expression node{.op = op, .text = std::string(spelt), .where = place_of(spelt.data())};
    if (op == Op::text) node.text = spelt.substr(1, spelt.size() - 2);
    if (op == Op::number) {
      const std::optional<double> number = parse_number(spelt);
      if (!number && spelt.find_first_of(".+-") != std::string_view::npos) {
        throw ConfigError(fmt::format("{} is no number: write one as in 12, 0.5 or 1e6", spelt),
                          node.where);
      }
      // A name may start with a digit.
      node.op = number ? Op::number : Op::name;
      node.number = number.value_or(0);
    }
    stack_.push_back(std::move(node));
  }

  void prefix(Op op, const char* at) {
    Expression node{.op = op, .where = place_of(at)};
    node.operands.push_back(pop());
    stack_.push_back(std::move(node));
  }

  void infix(Op op) {
    Expression right = pop();
    if (stack_.back().op != op || (op != Op::all && op != Op::any)) {
      Expression node{.op = op, .where = stack_.back().where};
      node.operands.push_back(pop());
      stack_.push_back(std::move(node));
    }
    argument(std::move(right));
    if (height_of(stack_.back()) <= max_height) return;
    throw ConfigError(fmt::format("more than the limit of {} signs work on one another here: group "
                                  "some in brackets",
                                  max_height),
                      stack_.back().where);
  }

  void argument(Expression operand) { stack_.back().operands.push_back(std::move(operand)); }

  /// Turns the name that has taken the arguments into a function.
  void call() {
    Expression& node = stack_.back();
    const Function* function = find_named(functions, node.text);
    if (!function) {
      throw ConfigError(fmt::format("unknown function {}: {}", node.text,
                                    suggest(node.text, names_of(functions))),
                        node.where);
    }
    if (node.operands.size() < function->fewest || node.operands.size() > function->most) {
      throw ConfigError(
          fmt::format("{} takes {}{} in its brackets, not {}: write it as in {}", function->name,
                      function->fewest, function->most > function->fewest ? " or more" : "",
                      node.operands.size(), function->example),
          node.where);
    }
    node.op = function->op;
  }

  void descend(int levels, const char* at) {
    depth_ += levels;
    if (depth_ <= max_expression_depth) return;
    throw ConfigError(fmt::format("this is nested deeper than the limit of {} levels: give a part "
                                  "a name with the stage mask or field",
                                  max_expression_depth),
                      place_of(at));
  }

  [[noreturn]] void miss(Part wanted, const char* at) const {
    constexpr std::array names{"a name, a number or a bracket", "a closing bracket",
                               "a closing quote", "the end of the expression"};
    const std::string_view rest = text_.substr(std::size_t(at - text_.data()));
    const std::string_view word = rest.substr(0, rest.find_first_of(" \n"));
    throw ConfigError(fmt::format("expected {}, but got {}{}", names[std::size_t(wanted)],
                                  rest.empty() ? "nothing more" : word, mend_for(wanted, rest)),
                      place_of(at));
  }

  Expression pop() {
    Expression top = std::move(stack_.back());
    stack_.pop_back();
    return top;
  }

 private:
  Location place_of(const char* at) const {
    return where_.within(text_, std::size_t(at - text_.data()));
  }

  std::string_view text_;
  const Location& where_;
  std::vector<Expression> stack_;
  int depth_ = 0;
};

template <class Rule>
struct Action : peg::nothing<Rule> {};

template <Op Does>
struct Leaf {
  static void apply(const auto& in, Builder& tree) { tree.leaf(Does, in.string_view()); }
};
template <>
struct Action<Numeral> : Leaf<Op::number> {};
template <>
struct Action<Name> : Leaf<Op::name> {};
template <char Mark>
struct Action<Quoted<Mark>> : Leaf<Op::text> {};
template <>
struct Action<Argument> {
  static void apply0(Builder& tree) { tree.argument(tree.pop()); }
};
template <>
struct Action<Arguments> {
  static void apply0(Builder& tree) { tree.call(); }
};
template <Op Does, class Sign, class Operand>
struct Action<Prefix<Does, Sign, Operand>> {
  static void apply(const auto& in, Builder& tree) { tree.prefix(Does, in.begin()); }
};
template <Op Does, class Sign, class Operand>
struct Action<Infix<Does, Sign, Operand>> {
  static void apply0(Builder& tree) { tree.infix(Does); }
};
template <int Levels>
struct Action<Descent<Levels>> {
  static void apply(const auto& in, Builder& tree) { tree.descend(Levels, in.begin()); }
};
template <Part Wanted>
struct Action<Missing<Wanted>> {
  static void apply(const auto& in, Builder& tree) { tree.miss(Wanted, in.begin()); }
};

using Input = peg::memory_input<peg::tracking_mode::lazy>;

}  // namespace

Expression parse_expression(std::string_view text, const Location& where) {
  if (text.size() > max_expression_length) {
    throw ConfigError(fmt::format("the expression is longer than the limit of {} characters: give "
                                  "a part a name with the stage mask or field",
                                  max_expression_length),
                      where);
  }
  Builder tree(text, where);
  peg::parse<Whole, Action>(Input(text.data(), text.size(), ""), tree);
  return tree.pop();
}

bool is_compound(std::string_view text) {
  using Search = peg::until<sor<one<'('>, And, Or, Not>, sor<plus<Letter>, peg::any>>;
  return peg::parse<Search>(Input(text.data(), text.size(), ""));
}

}  // namespace mapstage
