#include "mapstage/bench_guard.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "mapstage/ambiguity.hpp"
#include "mapstage/json.hpp"
#include "mapstage/names.hpp"
#include "values.hpp"

namespace mapstage {
namespace {

constexpr std::string_view baseline_prefix = "baseline.";

bool is_of_baseline(const std::string& name) {
  return lower_case(name).starts_with(baseline_prefix);
}

/// A metric's name alone stands for its mean.
const Entry* find_figure(const Value::Table& figures, const std::string& name) {
  const Entry* figure = find_named(figures, name);
  return figure ? figure : find_named(figures, name + "_mean");
}

std::string suggest_figure(const std::string& name, const Value::Table& figures) {
  std::vector<std::string> names = names_of(figures);
  for (std::string& each : names) {
    if (each.ends_with("_mean")) each.erase(each.rfind('_'));
  }
  // The whole list is long, so only a near miss is offered the rarer figures.
  if (std::string near = suggest(name, names); near.ends_with('?')) return near;
  std::erase_if(names, [](const std::string& each) {
    constexpr std::array rare{"_sd", "_min", "_median", "_p95", "_max", "_count"};
    return each.starts_with("stage_") ||
           std::ranges::any_of(rare, [&](const char* end) { return each.ends_with(end); });
  });
  return suggest(name, names);
}

/// The baseline's entry for a variant.
const Value& counterpart(const Baseline& baseline, const Variant& variant) {
  // One config of several may be run again alone, and then its name leaves the config out.
  const std::string with_config =
      variant.config + (variant.settings.empty() ? "" : " " + variant.name());
  std::vector<std::string> names;
  for (const Value& old : baseline.report["variants"].items()) {
    names.push_back(old["name"].text());
    if (names.back() == variant.name() || names.back() == with_config) return old;
  }
  throw ConfigError(fmt::format("the baseline has no variant named \"{}\", but only \"{}\"",
                                variant.name(), fmt::join(names, "\", \"")),
                    Location::in(baseline.path));
}

class FigureScope final : public Scope {
 public:
  /// `named` gets the figures that the expression names, each once.
  FigureScope(const VariantResult& planned, const std::optional<Baseline>& baseline,
              Value::Table& named)
      : Scope(planned.variant.pipeline.constants()),
        variant_(planned.variant),
        baseline_(baseline),
        own_(report::figures_of(report::variant_value(planned))),
        named_(named) {
    if (variant_.varied_steps.empty())
      std::erase_if(own_, [](const Entry& figure) { return figure.name.starts_with("varied_"); });
  }

  Expression bind_condition(const Expression& parsed) {
    refuse_ambiguous_names(parsed, variant_.pipeline.constants(), [&](const std::string& name) {
      return find_figure(own_, name) != nullptr;
    });
    return bind(parsed, Sort::truth);
  }

 private:
  std::optional<Expression> find(const Expression& name, Sort /*wanted*/) override {
    if (!find_named(named_, name.text))
      named_.push_back({name.text, is_of_baseline(name.text) ? old_value(name) : own_value(name)});
    const auto slot = std::size_t(find_named(named_, name.text) - named_.data());
    return Expression{.op = Op::variable, .text = name.text, .slot = slot};
  }

  Value own_value(const Expression& name) const {
    if (const Entry* figure = find_figure(own_, name.text)) return figure->value;
    throw ConfigError(fmt::format("{} is not measured for the variant {}: {}", name.text,
                                  variant_.name(), suggest_figure(name.text, own_)),
                      name.where);
  }

  Value old_value(const Expression& name) const {
    if (!baseline_) {
      throw ConfigError(fmt::format("{} needs an earlier report: add --baseline FILE", name.text),
                        name.where);
    }
    const Value::Table old = report::figures_of(counterpart(*baseline_, variant_));
    const std::string wanted = name.text.substr(baseline_prefix.size());
    const Entry* figure = find_figure(old, wanted);
    if (figure && !std::isnan(*figure->value.get<double>())) return figure->value;
    throw ConfigError(
        fmt::format("{} has no value of {} for the variant {}: {}", baseline_->path, wanted,
                    variant_.name(), figure ? "record it again" : suggest_figure(wanted, old)),
        name.where);
  }

  const Variant& variant_;
  const std::optional<Baseline>& baseline_;
  Value::Table own_;
  Value::Table& named_;
};

/// Whether the result hangs on something that has no value, such as a division by zero. A
/// comparison with that is false, which here would let a build pass.
bool is_undecided(const Expression& node, std::span<const double> values) {
  bool undecided = false;
  for (const Expression& operand : node.operands) {
    if (is_undecided(operand, values)) {
      undecided = true;
    } else if (node.op == (evaluate(operand, values) != 0 ? Op::any : Op::all)) {
      return false;
    }
  }
  return undecided || std::isnan(evaluate(node, values));
}

}  // namespace

Baseline Baseline::read(const std::string& path, const FileReader& files) {
  Value report = parse_json(files(path, max_baseline_bytes), path);
  const Value::List& ends = report["seeds"].items();
  if (report["variants"].items().empty() || ends.size() != 2) {
    throw ConfigError(
        "this is no report of a benchmark: write one with mapstage bench -o FILE.json",
        Location::in(path));
  }
  try {
    const SeedRange seeds = SeedRange::parse(ends[0].text() + ".." + ends[1].text());
    return {path, seeds, std::move(report)};
  } catch (const ConfigError& error) {
    throw ConfigError(error.what(), Location::in(path));
  }
}

BenchGuard::BenchGuard(std::span<const std::string> conditions, const BenchResult& planned,
                       const std::optional<Baseline>& baseline, const Location& where) {
  for (const std::string& text : conditions) {
    const Expression parsed = parse_expression(text, where);
    for (std::size_t i = 0; i < planned.variants.size(); ++i) {
      Value::Table named;
      Expression bound = FigureScope(planned.variants[i], baseline, named).bind_condition(parsed);
      if (std::ranges::all_of(named, is_of_baseline, &Entry::name))
        throw ConfigError(text + " names no figure of this run, as failed > 0 does", where);
      tests_.push_back({i, std::move(bound), std::move(named)});
    }
  }
  if (baseline) warn_of_changes(planned, *baseline);
}

void BenchGuard::warn_of_changes(const BenchResult& planned, const Baseline& baseline) {
  const auto compares = [&](std::string_view ending) {
    return std::ranges::any_of(tests_, [&](const Test& test) {
      return std::ranges::any_of(test.figures, [&](const Entry& figure) {
        return is_of_baseline(figure.name) && lower_case(figure.name).ends_with(ending);
      });
    });
  };
  if (!compares("")) {
    throw ConfigError(
        "no condition uses the baseline: add one, as in --fail-if 'failed > baseline.failed'");
  }
  if (baseline.seeds.first != planned.seeds.first || baseline.seeds.last != planned.seeds.last) {
    warnings_.push_back(fmt::format("{} has other seeds, {}..{}", baseline.path,
                                    baseline.seeds.first, baseline.seeds.last));
  }
  const auto warn_of = [&](const char* key, const std::string& now) {
    if (const Value& then = baseline.report[key]; !then.is_null() && then.text() != now) {
      warnings_.push_back(fmt::format("the times of {} are with {} {}, and these with {}",
                                      baseline.path, key, then.text(), now));
    }
  };
  if (compares("_us")) {
    warn_of("cpu", planned.cpu);
    warn_of("jobs", std::to_string(planned.jobs));
  }
  // Every run in which nothing varies has the same name, so the wrong file would match too.
  for (const VariantResult& each : planned.variants) {
    const Value now = report::variant_value(each);
    const Value& old = counterpart(baseline, each.variant);
    for (const char* key : {"config", "scenario", "window"}) {
      if (!old.find(key) || to_json(old[key]) == to_json(now[key])) continue;
      const std::string warning = fmt::format("{} has the {} {}, and this run {}", baseline.path,
                                              key, to_json(old[key]), to_json(now[key]));
      if (std::ranges::count(warnings_, warning) == 0) warnings_.push_back(warning);
    }
  }
  if (baseline.report["interrupted"].text() == "true")
    warnings_.push_back(baseline.path + " is of a run that was interrupted");
  if (const std::size_t all = baseline.report["variants"].items().size();
      all > planned.variants.size()) {
    warnings_.push_back(fmt::format("this run has only {} of the {} variants of {}",
                                    planned.variants.size(), all, baseline.path));
  }
}

std::vector<std::string> BenchGuard::breaches(const BenchResult& result) const {
  std::vector<std::string> lines;
  for (const Test& test : tests_) {
    const VariantResult& variant = result.variants.at(test.variant);
    const Value::Table own = report::figures_of(report::variant_value(variant));
    std::vector<double> values;
    std::vector<std::string> facts;
    for (const Entry& named : test.figures) {
      const Entry* figure = is_of_baseline(named.name) ? &named : find_figure(own, named.name);
      const double value = values.emplace_back(*figure->value.get<double>());
      facts.push_back(std::isnan(value) ? named.name + " has no value"
                                        : fmt::format("{} is {:.7g}", named.name, value));
    }
    const bool undecided = is_undecided(test.condition, values);
    if (!undecided && evaluate(test.condition, values) == 0) continue;
    lines.push_back(
        fmt::format("{}: {} {}: {}", variant.variant.name(), spelling_of(test.condition),
                    undecided ? "cannot be worked out" : "is true", fmt::join(facts, ", ")));
  }
  return lines;
}

}  // namespace mapstage
