// Failed seeds in a report.
#include <fmt/format.h>

#include "mapstage/reports.hpp"
#include "text.hpp"
#include "values.hpp"

namespace mapstage {

Value::List report::failures_value(const Failures& failures) {
  Value::List list;
  for (const Failure& failure : failures.causes()) {
    list.emplace_back(Value::Table{{"stage", failure.example.stage()},
                                   {"cause", failure.example.cause()},
                                   {"count", failure.count},
                                   {"seed", failure.example.seed()}});
  }
  return list;
}

std::vector<std::string> failure_lines(const Failures& failures) {
  std::vector<std::string> lines;
  std::uint64_t others = failures.total();
  for (const Failure& failure : failures.causes()) {
    lines.push_back(fmt::format("{} failed like {}", report::counted(failure.count, "seed"),
                                report::printable(failure.example.what())));
    others -= failure.count;
  }
  if (others > 0) lines.push_back(report::counted(others, "seed") + " failed for other causes");
  return lines;
}

}  // namespace mapstage
