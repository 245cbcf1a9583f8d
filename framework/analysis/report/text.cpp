#include "text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace mapstage::report {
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

}  // namespace

std::string printable(std::string text) {
  for (char& c : text) c = std::uint8_t(c) < ' ' ? '?' : c;
  return text;
}

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char c : text) {
    const bool special = std::string_view("&<>\"'").find(c) != std::string_view::npos;
    safe += special ? fmt::format("&#{};", int{c}) : std::string(1, c);
  }
  return safe;
}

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
  // fmt knows which characters are wide, and shows it by how much it pads.
  return 2 * utf8.size() - fmt::formatted_size("{:<{}}", utf8, utf8.size());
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

}  // namespace mapstage::report
