#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "common_options.hpp"
#include "console.hpp"
#include "mapstage/bench_guard.hpp"
#include "mapstage/names.hpp"
#include "mapstage/reports.hpp"
#include "mapstage/tileset_files.hpp"
#include "progress.hpp"
#include "report_outputs.hpp"

namespace mapstage::cli {
namespace {

/// The width of a table that goes to no terminal.
constexpr int unseen_columns = 160;

BenchPlan plan_from(const Arguments& arguments) {
  BenchPlan plan{.changes = changes_from(arguments), .files = read_input};
  if (const auto path = arguments.get("scen")) {
    plan.scenario = Scenario::read(*path, read_input);
    plan.config = default_scenario_config;
    plan.metrics = default_scenario_metrics;
  }
  const std::vector<std::string> configs = arguments.all("CONFIG");
  if (configs.size() == 1) plan.config = configs.front();
  if (configs.size() > 1) plan.variations.push_back({"config", {configs.begin(), configs.end()}});
  for (const std::string& text : arguments.all("vary"))
    plan.variations.push_back(Variation::parse(text));
  const auto is_config = [](const Variation& each) { return same_name(each.key, "config"); };
  if (configs.size() == 1 && std::ranges::any_of(plan.variations, is_config))
    throw ConfigError(fmt::format(
        "--vary config would leave out {}: list all the configs in one place", plan.config));
  plan.metrics =
      arguments.get("metrics").value_or(plan.metrics) + "," + arguments.get("axes").value_or("");
  return plan;
}

/// Among several configs, --window is for those that are endless.
void apply_window(const Arguments& arguments, std::vector<Variant>& variants) {
  const auto is_endless = [](const Variant& variant) { return variant.pipeline.is_endless(); };
  const bool any_endless = std::ranges::any_of(variants, is_endless);
  for (Variant& variant : variants) {
    if (is_endless(variant) || !any_endless)
      variant.pipeline = windowed(arguments, variant.pipeline);
  }
}

SeedRange bench_seeds(const Arguments& arguments, const BenchPlan& plan,
                      const std::optional<Baseline>& baseline, std::span<const Variant> variants) {
  SeedRange seeds = plan.scenario ? plan.scenario->seeds() : default_bench_seeds(variants);
  if (baseline) seeds = baseline->seeds;
  seeds = seeds_from(arguments).value_or(seeds);
  if (plan.scenario && (seeds.first == 0 || seeds.last > plan.scenario->pairs.size())) {
    throw ConfigError(fmt::format("each seed is a pair of {}: give --seeds within 1..{}",
                                  plan.scenario->path, plan.scenario->pairs.size()));
  }
  return seeds;
}

std::vector<std::string> axes_from(const Arguments& arguments, const std::vector<Metric>& metrics) {
  std::vector<std::string> axes;
  if (!arguments.has("axes")) return axes;
  boost::split(axes, *arguments.get("axes"), [](char c) { return c == ','; });
  for (std::string& axis : axes) {
    const Metric* metric = find_named(metrics, boost::trim_copy(axis));
    if (!metric || axes.size() != 2)
      throw ConfigError("--axes takes two metrics, as in route_length,turns");
    axis = metric->name;
  }
  return axes;
}

int bench(const Arguments& arguments) {
  const int jobs = jobs_from(arguments);
  const BenchPlan plan = plan_from(arguments);
  std::vector<Variant> variants = variants_of(plan, registry_from(arguments));
  apply_window(arguments, variants);
  std::optional<Baseline> baseline;
  if (const auto path = arguments.get("baseline")) baseline = Baseline::read(*path, read_input);
  const SeedRange seeds = bench_seeds(arguments, plan, baseline, variants);

  BenchResult result(variants, {seeds, jobs});
  const BenchGuard guard(arguments.all("fail-if"), result, baseline, Location::in("--fail-if"));
  const PageOptions page{.axes = axes_from(arguments, result.metrics())};
  for (const Variant& variant : variants) note_input(variant.pipeline.tileset());
  const auto load_tilesets = [&] {
    for (const Variant& variant : variants) picture_tileset_of(write_options_of(variant.pipeline));
  };
  const int columns = output_columns() > 0 ? output_columns() : unseen_columns;
  ReportOutputs outputs(
      arguments, {{"table", "txt", [&](const TextSink& to) { to(bench_table(result, columns)); }},
                  {"json", "json", [&](const TextSink& to) { to(bench_json(result)); }},
                  {"csv", "csv", [&](const TextSink& to) { to(bench_csv(result)); }},
                  {"raw", "", [&](const TextSink& to) { bench_raw_csv(result, to); }},
                  {"html", "html", [&](const TextSink& to) { to(bench_html(result, page)); }, true,
                   load_tilesets}});
  for (const std::string& warning : guard.warnings()) tell("warning: " + warning);

  result = run_bench(variants, WatchedSurvey(seeds, jobs, double(variants.size())).survey());
  outputs.write();
  if (result.cancelled) {
    tell(fmt::format("interrupted after seed {}", result.seeds.last));
    return interrupted_status;
  }
  std::vector<std::string> faults = guard.breaches(result);
  for (const VariantResult& each : result.variants) {
    if (each.maps() == 0) faults.push_back(each.variant.name() + ": every seed failed");
  }
  if (!faults.empty()) throw std::runtime_error(fmt::format("{}", fmt::join(faults, "\n")));
  return 0;
}

}  // namespace

void add_bench(std::vector<Command>& commands) {
  commands.push_back(
      {"bench",
       "Compare configs, algorithms or settings on the same seeds, or see where the time goes.",
       {{.name = "CONFIG", .repeats = true}},
       with_config_options(
           {{"vary", "ID.KEY=V1,V2",
             "Try each of these values, which are YAML. Several make a grid.", true},
            {"seeds", "A..B",
             "The default is 1..1000, or fewer for large maps, or those of the baseline."},
            {"metrics", "NAMES", "Measure only these metrics, separated by commas."},
            {"scen", "FILE",
             "Lay a road for each start and goal of a Moving AI .scen file. Seed 1 is its first "
             "pair."},
            {"fail-if", "CONDITION",
             "Exit with status 1 if this is true of any variant, as in 'failed > 0' or "
             "'pipeline_median_us > 2 * baseline.pipeline_median_us'.",
             true},
            {"baseline", "FILE", "An earlier JSON report, whose figures --fail-if can name."},
            format_option("The format of standard output", {"table", "json", "csv", "raw", "html"}),
            {"output", "FILE", "Also write a report to FILE: .html, .json, .csv or .txt.", true,
             'o'},
            {"raw", "FILE", "Also write a row for each seed and variant to FILE, as CSV."},
            {"axes", "X,Y", "The two metrics of the HTML report's heat maps."},
            jobs_option()}),
       {{"mapstage bench", "See where the battle map's time goes"},
        {"mapstage bench --vary road.waypoints=3,5,8 -o roads.html",
         "Compare three settings, with pictures"},
        {"mapstage bench caves dungeon --raw seeds.csv",
         "Compare two configs, and keep each seed's figures"},
        {"mapstage bench --vary 'parameters.size=[45,22],[90,44]' --vary towers.count=4,8",
         "Compare a grid of four variants"},
        {"mapstage bench -o old.json", "Record a baseline"},
        {"mapstage bench --baseline old.json --fail-if 'route_length < 0.9 * "
         "baseline.route_length'",
         "Fail if the roads have become shorter"}},
       bench});
}

}  // namespace mapstage::cli
