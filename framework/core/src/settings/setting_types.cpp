#include "mapstage/setting_types.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <optional>

#include "mapstage/decimal.hpp"
#include "mapstage/files.hpp"
#include "mapstage/names.hpp"
#include "mapstage/settings.hpp"

namespace mapstage {
namespace {

/// Throws for the one slip that has a message of its own.
std::optional<double> number_in(const Value& value) {
  if (const auto* whole = value.get<std::int64_t>()) return double(*whole);
  const std::string text = value.text();
  const std::optional<double> number = parse_number(text);
  if (const std::size_t comma = text.find(','); !number && comma != std::string::npos) {
    const std::string dotted = std::string(text).replace(comma, 1, ".");
    if (parse_number(dotted)) {
      throw ConfigError(
          fmt::format(
              "{} has a comma in it: write a decimal point, as in 0.5, and no thousands separator",
              text),
          value.where);
    }
  }
  return number;
}

double read_number(const Value& value, double min, double max, std::string_view unit, bool whole) {
  const std::optional<double> number = number_in(value);
  if (!number || *number < min || *number > max || (whole && *number != std::trunc(*number))) {
    throw_expected(fmt::format("a {}number from {} to {}{}{}", whole ? "whole " : "", min, max,
                               unit.empty() ? "" : " ", unit),
                   value);
  }
  return *number;
}

Value number_schema(const char* type, Value min, Value max, std::string_view unit) {
  Value schema =
      Value::Table{{"type", type}, {"minimum", std::move(min)}, {"maximum", std::move(max)}};
  if (!unit.empty()) schema.at("x-unit") = unit;
  return schema;
}

constexpr Pair any_position{{-max_map_side * max_cell_size, max_map_side* max_cell_size}};

constexpr Group pixel_position{[](Settings& settings) {
  return settings.required("pixel", any_position, "A position in pixels.")
      .value_or(std::array{0, 0});
}};

constexpr Group percent_position{[](Settings& settings) {
  return settings
      .required("percent", Pair{{0, 100}}, "A position from 0 at one edge to 100 at the other.")
      .value_or(std::array{0, 0});
}};

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  if (text.starts_with('+')) text.remove_prefix(1);
  const char* end = text.data() + text.size();
  if (text.starts_with("0x") || text.starts_with("0o")) {
    std::uint64_t whole = 0;
    const auto parsed = std::from_chars(text.data() + 2, end, whole, text[1] == 'x' ? 16 : 8);
    if (parsed.ec != std::errc() || parsed.ptr != end) return std::nullopt;
    return double(whole);
  }
  double number = 0;
  const auto parsed = read_decimal(text.data(), end, number);
  if (parsed.ec != std::errc() || parsed.ptr != end || !std::isfinite(number)) return std::nullopt;
  return number;
}

void throw_expected(std::string_view what, const Value& value) {
  std::string got = value.is_null() ? "nothing" : value.text();
  if (std::size_t most = 80; got.size() > most) {
    while ((got[most] & 0xc0) == 0x80 && most > 0) --most;  // Not within a character.
    got = got.substr(0, most) + "...";
  }
  throw ConfigError(fmt::format("expected {}, but got {}", what, got.empty() ? "empty text" : got),
                    value.where);
}

Value Integer::schema() const { return number_schema("integer", min, max, unit); }

int Integer::read(Value& value) const {
  const auto whole = static_cast<int>(read_number(value, min, max, unit, true));
  value.data = std::int64_t{whole};
  return whole;
}

Value Number::schema() const { return number_schema("number", min, max, unit); }

double Number::read(Value& value) const {
  return value.data.emplace<double>(read_number(value, min, max, unit, false));
}

Value Flag::schema() { return Value::Table{{"type", "boolean"}}; }

bool Flag::read(Value& value) {
  const std::string word = lower_case(value.text());
  const bool on = word == "true" || word == "yes" || word == "on";
  if (!on && word != "false" && word != "no" && word != "off")
    throw_expected("true or false", value);
  return value.data.emplace<bool>(on);
}

Value Text::schema() { return Value::Table{{"type", "string"}}; }

std::string Text::read(Value& value) {
  if (value.is_null() || value.get<Value::List>() || value.get<Value::Table>() ||
      value.text().empty()) {
    throw_expected("text", value);
  }
  return value.data.emplace<std::string>(value.text());
}

Value Scalar::schema() {
  return Value::Table{{"title", "a number, text, true or false"},
                      {"type", Value::List{"string", "number", "boolean"}}};
}

Value Scalar::read(Value& value) {
  if (value.is_null() || value.get<Value::List>() || value.get<Value::Table>())
    throw_expected("a number, text, true or false", value);
  const std::string text = value.text();
  // As a number, a code such as 007 would lose its zeros, and a long one its last digits.
  const bool is_code = value.get<std::string>() && text.size() > 1 &&
                       text.find_first_not_of("0123456789") == std::string::npos &&
                       (text.front() == '0' || text.size() > 15);
  if (is_code) return value;
  if (const std::optional<double> number = parse_number(text)) {
    const bool whole = *number == std::trunc(*number) && std::abs(*number) < 0x1p53;
    value.data = whole ? Value::Data(std::int64_t(*number)) : Value::Data(*number);
  } else if (same_name(text, "true") || same_name(text, "false")) {
    Flag::read(value);
  }
  return value;
}

Value Choice::schema() const {
  return Value::Table{{"type", "string"}, {"enum", Value::List(words.begin(), words.end())}};
}

std::string Choice::read(Value& value) const {
  const std::string typed = Text::read(value);
  for (const std::string& word : words) {
    if (same_name(word, typed)) return value.data.emplace<std::string>(word);
  }
  throw ConfigError(fmt::format("unknown choice {}: {}", typed, suggest(typed, words)),
                    value.where);
}

Value FilePath::schema() { return Value::Table{{"type", "string"}, {"x-file", true}}; }

std::string FilePath::read(Value& value) {
  // A value with no line came from a command line or from code, and not from a file.
  const bool in_file = value.where.file && value.where.line > 0;
  std::string path = path_from(in_file ? *value.where.file : "", Text::read(value));
  // Such a path means the same from anywhere, so the resolved config keeps it whole.
  if (path.find("://") != std::string::npos) value.data = path;
  return path;
}

Value Pair::schema() const {
  return Value::Table{
      {"type", "array"}, {"items", each.schema()}, {"minItems", 2}, {"maxItems", 2}};
}

std::array<int, 2> Pair::read(Value& value) const {
  auto* list = value.get<Value::List>();
  if (!list || list->size() != 2)
    throw_expected("two whole numbers in brackets, as in [4, 2]", value);
  return {each.read(list->front()), each.read(list->back())};
}

Value Interval::schema() const {
  return Value::Table{{"anyOf", Value::List{Pair{each}.schema(), each.schema()}}};
}

std::array<int, 2> Interval::read(Value& value) const {
  if (!value.get<Value::List>()) value.data = Value::List{value, value};
  const std::array<int, 2> ends = Pair{each}.read(value);
  if (ends[0] > ends[1]) throw_expected("the lower number first", value);
  return ends;
}

Value Place::schema() {
  return Value::Table{{"title", "[x, y] in cells, {pixel: [x, y]} or {percent: [x, y]}"},
                      {"anyOf", Value::List{Pair{{0, max_map_side - 1}}.schema(),
                                            pixel_position.schema(), percent_position.schema()}}};
}

Cell Place::read(Value& value) const {
  if (value.find("percent")) {
    const auto [x, y] = percent_position.read(value);
    return {(x * (frame.size.width - 1) + 50) / 100, (y * (frame.size.height - 1) + 50) / 100};
  }
  const Location where = value.where;
  const bool in_pixels = value.get<Value::Table>() != nullptr;
  const auto [x, y] = in_pixels ? pixel_position.read(value) : any_position.read(value);
  const Cell cell = in_pixels ? frame.to_cell({x, y}) : Cell{x, y};
  if (!frame.area().contains(cell)) {
    throw ConfigError(fmt::format("cell ({}, {}) is outside the map: keep x from 0 to {} and y "
                                  "from 0 to {}, or enlarge the map",
                                  cell.x, cell.y, frame.size.width - 1, frame.size.height - 1),
                      where);
  }
  return cell;
}

}  // namespace mapstage
