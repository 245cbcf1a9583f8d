// Searches and benchmarks.

#include "handles.hpp"
#include "mapstage/parallel.hpp"
#include "mapstage/reports.hpp"

namespace mapstage::c {
namespace {

/// The options that searches and benchmarks share.
struct Options : Settings {
  Options(const char* json, const Stock& stock, std::vector<std::string> formats)
      : Settings(given_json(json, "options")),
        seeds(optional("seeds", Text{}, "")),
        metrics(optional("metrics", Text{}, "")),
        format(setting("format", Choice{std::move(formats)}, "json", "")),
        survey{.jobs = setting("jobs", Integer{1, 1024}, thread_limit(), ""),
               .cancelled = stock.cancelled} {}

  std::optional<std::string> seeds;
  std::optional<std::string> metrics;
  std::string format;
  Survey survey;
};

std::string search(const Built& built, const char* json) {
  Options options(json, built.stock, {"json", "csv", "table"});
  const QueryText text{options.setting("where", ListOf{Text{}}, Value::List{}, ""),
                       options.optional("maximize", Text{}, ""),
                       options.optional("minimize", Text{}, ""),
                       options.optional("top", Integer{1, max_top}, ""),
                       options.setting("diverse", Flag{}, false, ""),
                       options.metrics.value_or("")};
  if (!options.seeds) options.reject("seeds", R"(a search needs seeds to scan, such as "1..1000")");
  options.check();
  options.survey.seeds = SeedRange::parse(*options.seeds);
  const SearchResult result = run_search(
      built.pipeline, query_of(text, built.stock.registry, built.pipeline), options.survey);
  if (result.cancelled) throw Cancelled();
  if (options.format == "table") return search_table(result);
  return options.format == "csv" ? search_csv(result) : search_json(result);
}

/// The values of each setting that varies, as in {"road.use": ["road_astar", "road_walk"]}.
struct VariationsSetting {
  static Value schema() { return Value::Table{{"type", "object"}}; }
  static std::vector<Variation> read(Value& value) {
    if (!value.get<Value::Table>()) throw_expected("settings, each with a list of values", value);
    std::vector<Variation> variations;
    for (const Entry& entry : value.entries()) {
      if (entry.value.items().empty()) throw_expected("a list of values", entry.value);
      variations.push_back({entry.name, entry.value.items()});
    }
    return variations;
  }
};

std::string bench(const Stock& stock, const char* config, const char* changes, const char* json) {
  constexpr int columns = 160;
  Options options(json, stock, {"json", "csv", "raw", "table", "html"});
  const BenchPlan plan{
      .config = std::string(given_text(config, "config")),
      .changes = changes_of(changes),
      .variations = options.setting("vary", VariationsSetting{}, Value::Table{}, ""),
      .metrics = options.metrics.value_or("all"),
      .files = stock.reader()};
  options.check();
  const std::vector<Variant> variants = variants_of(plan, stock.registry);
  options.survey.seeds =
      options.seeds ? SeedRange::parse(*options.seeds) : default_bench_seeds(variants);
  const BenchResult result = run_bench(variants, options.survey);
  if (result.cancelled) throw Cancelled();
  if (options.format == "table") return bench_table(result, columns);
  if (options.format == "html") return bench_html(result, {.files = stock.reader()});
  if (options.format == "raw") {
    std::string rows;
    bench_raw_csv(result, [&](std::string_view piece) { rows += piece; });
    return rows;
  }
  return options.format == "csv" ? bench_csv(result) : bench_json(result);
}

}  // namespace
}  // namespace mapstage::c

using namespace mapstage::c;

mapstage_status mapstage_search(const mapstage_pipeline* pipeline, const char* options,
                                char** report) {
  return guarded([&] {
    char*& result = given(report, "report");
    result = text_for_caller(search(*given(pipeline, "pipeline").built, options));
  });
}

mapstage_status mapstage_bench(const mapstage_registry* registry, const char* config,
                               const char* changes, const char* options, char** report) {
  return guarded([&] {
    char*& result = given(report, "report");
    result = text_for_caller(bench(given(registry, "registry").stock, config, changes, options));
  });
}
