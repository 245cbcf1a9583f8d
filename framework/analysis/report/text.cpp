#include "text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "mapstage/reports.hpp"

namespace mapstage {
namespace report {
namespace {

std::string three_digits(double value) {
  const double size = std::abs(value);
  if (size < 0.001 || size >= 1e15) return fmt::format("{:.3g}", value);
  return fmt::format("{:.{}f}", value, size >= 99.95 ? 0 : size >= 9.995 ? 1 : size >= 1 ? 2 : 3);
}

std::string csv_field(std::string text) {
  const bool is_number = text.find_first_not_of("0123456789.e+-") == std::string::npos;
  if (!is_number && std::string_view("=+-@\t\r").find(text.front()) != std::string_view::npos)
    text.insert(0, "'");
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + "\"";
}

/// Names come from configs, which must not steer the terminal.
std::string printable(std::string text) {
  for (char& c : text) c = std::uint8_t(c) < ' ' ? '?' : c;
  return text;
}

}  // namespace

std::string rounded(double value) {
  if (std::isnan(value)) return "-";
  return value == std::trunc(value) ? exact(value) : three_digits(value);
}

std::string exact(double value) { return std::isnan(value) ? "" : fmt::format("{}", value); }

std::string duration(double microseconds) {
  if (std::isnan(microseconds)) return "-";
  if (microseconds < 1) return fmt::format("{:.2f} µs", microseconds);
  if (microseconds < 999.5) return three_digits(microseconds) + " µs";
  if (microseconds < 999'500) return three_digits(microseconds / 1e3) + " ms";
  return three_digits(microseconds / 1e6) + " s";
}

std::string percent(double share) {
  return std::isnan(share) ? "-" : fmt::format("{:.1f}%", 100 * share);
}

std::string counted(std::uint64_t count, std::string_view noun) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return fmt::format("{} {}{}", digits, noun, count == 1 ? "" : "s");
}

std::size_t width_of(std::string_view utf8) {
  return std::size_t(
      std::count_if(utf8.begin(), utf8.end(), [](char c) { return (c & 0xc0) != 0x80; }));
}

std::string aligned(std::span<const Row> rows, std::size_t left) {
  std::vector<std::size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width_of(row[i]));
  }
  std::string text;
  for (const Row& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - width_of(row[i]), ' ');
      line += (i < left ? row[i] + padding : padding + row[i]) + "  ";
    }
    text += printable(line.substr(0, line.find_last_not_of(' ') + 1)) + "\n";
  }
  return text;
}

std::string csv(std::span<const Row> rows) {
  std::string text;
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) text += (i == 0 ? "" : ",") + csv_field(row[i]);
    text += "\n";
  }
  return text;
}

Value::List failures_value(const Failures& failures) {
  Value::List list;
  for (const Failure& failure : failures.causes()) {
    list.emplace_back(Value::Table{{"stage", failure.example.stage()},
                                   {"cause", failure.example.cause()},
                                   {"count", failure.count},
                                   {"seed", failure.example.seed()}});
  }
  return list;
}

}  // namespace report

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
