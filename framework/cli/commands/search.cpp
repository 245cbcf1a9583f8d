#include <fmt/format.h>

#include "common_options.hpp"
#include "console.hpp"
#include "mapstage/reports.hpp"
#include "mapstage/tileset_files.hpp"
#include "progress.hpp"
#include "report_outputs.hpp"

namespace mapstage::cli {
namespace {

Query query_from(const Arguments& arguments, const Registry& registry, const Pipeline& pipeline) {
  return query_of({arguments.all("where"), arguments.get("maximize"), arguments.get("minimize"),
                   arguments.integer("top", 1, max_top), arguments.has("diverse"),
                   arguments.get("metrics").value_or(""), Location::in("--where")},
                  registry, pipeline);
}

void tell_outcome(const SearchResult& result, const Query& query, SeedRange seeds) {
  tell(fmt::format("{} of the {} seeds scanned matched", result.matched, result.scanned));
  for (const std::string& line : failure_lines(result.failures)) tell(line);
  for (std::size_t i = 0; result.matched == 0 && i < query.where.size(); ++i) {
    if (result.rejected[i] == 0) continue;
    tell(fmt::format("{} ruled out {}: loosen it, or scan more seeds", query.where[i].text(),
                     result.rejected[i]));
  }
  if (result.cancelled) {
    tell(fmt::format("interrupted: go on with --seeds {}..{}", seeds.first + result.scanned,
                     seeds.last));
  }
}

int search(const Arguments& arguments) {
  const std::optional<SeedRange> range = seeds_from(arguments);
  if (!range) throw ConfigError("search needs seeds to scan: give them as in --seeds 1..100000");
  const SeedRange seeds = *range;
  const int jobs = jobs_from(arguments);
  const Registry registry = registry_from(arguments);
  const Pipeline pipeline = windowed(arguments, Pipeline(config_from(arguments), registry));
  const Query query = query_from(arguments, registry, pipeline);

  const WriteOptions options = write_options_of(pipeline);
  const auto prepare_sheet = [&] {
    if (query.top > max_sheet_maps) {
      throw ConfigError(
          fmt::format("a contact sheet holds up to {} maps: lower --top", max_sheet_maps));
    }
    picture_tileset_of(options);
  };
  SearchResult result;
  const auto sheet = [&](const TextSink& to) {
    to(encode_png(contact_sheet(result, pipeline, jobs)));
  };
  ReportOutputs outputs(arguments,
                        {{"table", "txt", [&](const TextSink& to) { to(search_table(result)); }},
                         {"json", "json", [&](const TextSink& to) { to(search_json(result)); }},
                         {"csv", "csv", [&](const TextSink& to) { to(search_csv(result)); }},
                         {"png", "png", sheet, false, prepare_sheet}});
  result = run_search(pipeline, query, WatchedSurvey(seeds, jobs).survey());
  outputs.write();
  tell_outcome(result, query, seeds);
  if (result.cancelled) return interrupted_status;
  if (result.matched == 0 && result.failures.total() == result.scanned)
    throw std::runtime_error("every seed failed");
  return 0;
}

}  // namespace

void add_search(std::vector<Command>& commands) {
  commands.push_back(
      {"search",
       "Scan seeds for the maps that you want.",
       {{"CONFIG"}},
       with_config_options(
           {{"seeds", "A..B", "The seeds to scan. Ctrl-C stops, and lists the best so far."},
            {"where", "CONDITION", "Keep only maps that meet this, as in 'turns >= 12'.", true},
            {"maximize", "METRIC",
             "Rank by this metric, highest first. With no ranking, the first matches are listed."},
            {"minimize", "METRIC", "Rank by this metric, lowest first."},
            {"top", "N", "How many maps to list. The default is 10."},
            {"diverse", "", "Among the good maps, list those that differ most from each other."},
            {"metrics", "NAMES", "List these metrics too, separated by commas, or all."},
            format_option("The format of standard output", {"table", "json", "csv"}),
            {"output", "FILE", "Also write FILE: .png for a contact sheet, .json, .csv or .txt.",
             true, 'o'},
            jobs_option()}),
       {{"mapstage search --seeds 1..10000 --where 'loops >= 1' --maximize route_length",
         "Find the longest roads that have a loop"},
        {"mapstage search --seeds 1..10000 --maximize turns --diverse --top 6 -o best.png",
         "Draw six winding roads that are unlike each other"}},
       search});
}

}  // namespace mapstage::cli
