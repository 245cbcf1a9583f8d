#include "mapstage/condition.hpp"

#include <fmt/format.h>

#include "mapstage/ambiguity.hpp"
#include "mapstage/names.hpp"

namespace mapstage {
namespace {

class MetricScope final : public Scope {
 public:
  MetricScope(const Registry& registry, const Constants& constants, std::vector<Metric>& named)
      : Scope(constants), registry_(registry), named_(named) {}

 private:
  std::optional<Expression> find(const Expression& name, Sort /*wanted*/) override {
    const Metric* metric = find_named(registry_.metrics(), name.text);
    if (!metric) return std::nullopt;
    if (!find_named(named_, name.text)) named_.push_back(*metric);
    const auto slot = std::size_t(find_named(named_, name.text) - named_.data());
    return Expression{.op = Op::variable, .text = metric->name, .slot = slot};
  }

  Expression unknown(const Expression& name, Sort /*wanted*/) override {
    std::vector<std::string> known = names_of(registry_.metrics());
    for (const Entry& constant : constants()) known.push_back(constant.name);
    const std::string mend = suggest(name.text, known);
    throw ConfigError(named_.empty() ? fmt::format("unknown metric {}: {}", name.text, mend)
                                     : fmt::format("expected a number, a metric or a param, but "
                                                   "got {}: {}",
                                                   name.text, mend),
                      name.where);
  }

  const Registry& registry_;
  std::vector<Metric>& named_;
};

/// A mistake in a single comparison is answered with the form that it should have.
Expression parse_test(std::string_view text, const Location& where) {
  if (is_compound(text) || text.size() > max_expression_length)
    return parse_expression(text, where);
  Value value(text.substr(text.find_last_of("<>= ") + 1));
  value.where = where;
  try {
    Expression test = parse_expression(text, where);
    if (is_comparison(test.op)) return test;
  } catch (const ConfigError&) {
    // It has a message for a decimal comma.
    if (value.text().find(',') != std::string::npos) Number{-1e18, 1e18}.read(value);
  }
  value.data = std::string(text);
  throw_expected("a metric, one of >= <= > < == != and a number, as in route_length >= 90", value);
}

}  // namespace

Condition Condition::parse(std::string_view text, const Registry& registry, const Location& where,
                           const Constants& constants) {
  const Expression test = parse_test(text, where);
  refuse_ambiguous_names(test, constants, [&](const std::string& name) {
    return find_named(registry.metrics(), name) != nullptr;
  });
  Condition condition;
  condition.test = MetricScope(registry, constants, condition.metrics).bind(test, Sort::truth);
  return condition;
}

}  // namespace mapstage
