#include <fmt/format.h>

#include <algorithm>

#include "common_options.hpp"
#include "console.hpp"
#include "mapstage/names.hpp"
#include "mapstage/reports.hpp"
#include "mapstage/tileset_files.hpp"
#include "progress.hpp"
#include "report_outputs.hpp"

namespace mapstage::cli {
namespace {

/// The width of a table that goes to no terminal.
constexpr int unseen_columns = 160;

int bench(const Arguments& arguments) {
  const int jobs = jobs_from(arguments);
  std::vector<Variation> variations;
  for (const std::string& text : arguments.all("vary"))
    variations.push_back(Variation::parse(text));

  const Registry registry = registry_from(arguments);
  const std::string axes = arguments.get("axes").value_or("");
  const auto load = [&](const Value& base) { return config_from(arguments, read_input, base); };
  std::vector<Variant> variants = variants_of(
      load, registry, variations, arguments.get("metrics").value_or("all") + "," + axes);
  for (Variant& variant : variants) variant.pipeline = windowed(arguments, variant.pipeline);
  const PageOptions page{
      config_name(arguments),
      names_of(select_metrics(axes, registry, variants.front().pipeline.layers()))};
  if (arguments.has("axes") && page.axes.size() != 2)
    throw ConfigError("--axes takes two metrics, as in route_length,turns");
  const std::optional<std::string> range = arguments.get("seeds");
  const SeedRange seeds = range ? SeedRange::parse(*range) : default_bench_seeds(variants);

  for (const Variant& variant : variants) note_input(variant.pipeline.tileset());
  const auto load_tilesets = [&] {
    for (const Variant& variant : variants) picture_tileset_of(write_options_of(variant.pipeline));
  };
  BenchResult result;
  const int columns = output_columns() > 0 ? output_columns() : unseen_columns;
  ReportOutputs outputs(
      arguments, {{"table", "txt", [&] { return bench_table(result, columns); }},
                  {"json", "json", [&] { return bench_json(result); }},
                  {"csv", "csv", [&] { return bench_csv(result); }},
                  {"html", "html", [&] { return bench_html(result, page); }, true, load_tilesets}});
  result = run_bench(variants, WatchedSurvey(seeds, jobs, double(variants.size())).survey());
  outputs.write();
  if (result.cancelled) {
    tell(fmt::format("interrupted after seed {}", result.seeds.last));
    return interrupted_status;
  }
  if (std::all_of(result.variants.begin(), result.variants.end(),
                  [](const VariantResult& variant) { return variant.maps() == 0; })) {
    throw std::runtime_error("every seed failed");
  }
  return 0;
}

}  // namespace

void add_bench(std::vector<Command>& commands) {
  commands.push_back(
      {"bench",
       "Compare algorithms or settings on the same seeds, or see where the time goes.",
       {{"CONFIG"}},
       with_config_options(
           {{"vary", "ID.KEY=V1,V2",
             "Try each of these values, which are YAML. Several make a grid.", true},
            {"seeds", "A..B", "The default is 1..1000, or fewer for large maps."},
            {"metrics", "NAMES", "Measure only these metrics, separated by commas."},
            format_option("The format of standard output", {"table", "json", "csv", "html"}),
            {"output", "FILE", "Also write a report to FILE: .html, .json, .csv or .txt.", true,
             'o'},
            {"axes", "X,Y", "The two metrics of the HTML report's heat maps."},
            jobs_option()}),
       {{"mapstage bench", "See where the battle map's time goes"},
        {"mapstage bench --vary road.waypoints=3,5,8 -o roads.html",
         "Compare three settings, with pictures"},
        {"mapstage bench --vary extends=caves,dungeon", "Compare two configs"},
        {"mapstage bench --vary 'parameters.size=[45,22],[90,44]' --vary towers.count=4,8",
         "Compare a grid of four variants"}},
       bench});
}

}  // namespace mapstage::cli
