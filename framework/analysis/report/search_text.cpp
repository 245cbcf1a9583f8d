// A search's result as a table, JSON or CSV.
#include "mapstage/json.hpp"
#include "mapstage/reports.hpp"
#include "text.hpp"
#include "values.hpp"

namespace mapstage {
namespace {

using report::Row;

std::vector<Row> rows_of(const SearchResult& result, std::string (*number)(double)) {
  std::vector<Row> rows{{"seed"}};
  for (const Metric& metric : result.metrics) rows[0].push_back(metric.name);
  for (const Found& found : result.best) {
    Row& row = rows.emplace_back(1, std::to_string(found.seed));
    for (const double value : found.values) row.push_back(number(value));
  }
  return rows;
}

}  // namespace

std::string search_table(const SearchResult& result) {
  return report::aligned(rows_of(result, report::rounded), 0);
}

std::string search_csv(const SearchResult& result) {
  return report::csv(rows_of(result, report::exact));
}

std::string search_json(const SearchResult& result) {
  Value::List best;
  for (const Found& found : result.best) {
    Value::Table metrics;
    for (std::size_t i = 0; i < found.values.size(); ++i)
      metrics.push_back({result.metrics[i].name, found.values[i]});
    // Seeds are text, as in a map: JavaScript's numbers hold only 53 bits.
    best.emplace_back(Value::Table{{"seed", std::to_string(found.seed)}, {"metrics", metrics}});
  }
  const Value::Table document{{"scanned", result.scanned},
                              {"matched", result.matched},
                              {"failed", result.failures.total()},
                              {"interrupted", result.cancelled},
                              {"failures", report::failures_value(result.failures)},
                              {"best", best}};
  return to_json(document, 2) + "\n";
}

}  // namespace mapstage
