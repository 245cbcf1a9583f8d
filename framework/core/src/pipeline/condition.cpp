#include "mapstage/condition.hpp"

#include <fmt/format.h>

#include <cmath>

namespace mapstage {
namespace {

struct Operator {
  std::string_view sign;
  Comparison comparison;
};

/// The first six are in the order of `Comparison`; the rest are other spellings.
constexpr std::array<Operator, 10> operators{{{">=", Comparison::at_least},
                                              {"<=", Comparison::at_most},
                                              {"==", Comparison::equal},
                                              {"!=", Comparison::unequal},
                                              {">", Comparison::above},
                                              {"<", Comparison::below},
                                              {"=", Comparison::equal},
                                              {"≥", Comparison::at_least},
                                              {"≤", Comparison::at_most},
                                              {"≠", Comparison::unequal}}};

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view spaces = " \t\n";
  text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
  return text.substr(0, text.find_last_not_of(spaces) + 1);
}

}  // namespace

Condition Condition::parse(std::string_view text, const Registry& registry, const Location& where) {
  const auto value_here = [&](std::string_view part) {
    Value value(part);
    value.where = where;
    return value;
  };
  for (const Operator& candidate : operators) {
    const std::size_t at = text.find(candidate.sign);
    if (at == std::string_view::npos) continue;
    const std::string_view name = trimmed(text.substr(0, at));
    const std::string_view number = trimmed(text.substr(at + candidate.sign.size()));
    if (name.empty() || name.find_first_of("<>=") != std::string_view::npos || number.empty() ||
        number.find_first_of("<>=") != std::string_view::npos) {
      break;
    }
    Value bound = value_here(number);
    return {registry.metric(name, where), candidate.comparison, Number{-1e18, 1e18}.read(bound)};
  }
  throw_expected("a metric, one of >= <= > < == != and a number, as in route_length >= 90",
                 value_here(text));
}

bool Condition::holds(double value) const {
  switch (comparison) {
    case Comparison::at_least:
      return value >= bound;
    case Comparison::at_most:
      return value <= bound;
    case Comparison::equal:
      return value == bound;
    case Comparison::unequal:
      return value != bound && !std::isnan(value);
    case Comparison::above:
      return value > bound;
    case Comparison::below:
      return value < bound;
  }
  return false;
}

std::string Condition::text() const {
  return fmt::format("{} {} {}", metric.name, operators[std::size_t(comparison)].sign, bound);
}

}  // namespace mapstage
