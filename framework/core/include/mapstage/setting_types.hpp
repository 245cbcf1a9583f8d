// The types of settings. A type has two members, and a plugin can bring its own:
//   schema()     its JSON Schema, from which help and forms derive;
//   read(value)  the C++ value. It rewrites `value` in canonical form, or throws ConfigError.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "mapstage/geometry.hpp"
#include "mapstage/value.hpp"

namespace mapstage {

/// Throws "expected WHAT, but got VALUE" at the value's place.
[[noreturn]] void throw_expected(std::string_view what, const Value& value);

/// As in YAML 1.2, whatever the locale: "0xC" and "0o14" are twelve, and "010" is ten.
std::optional<double> parse_number(std::string_view text);

template <class Type>
using ResultOf = decltype(std::declval<const Type&>().read(std::declval<Value&>()));

struct Integer {
  int min = 0;
  int max = 0;
  std::string_view unit{};

  Value schema() const;
  int read(Value& value) const;
};

struct Number {
  double min = 0;
  double max = 0;
  std::string_view unit{};

  Value schema() const;
  double read(Value& value) const;
};

struct Flag {
  static Value schema();
  static bool read(Value& value);
};

/// Text that is not empty.
struct Text {
  static Value schema();
  static std::string read(Value& value);
};

/// A number or a flag if it is spelt as one, and else text.
struct Scalar {
  static Value schema();
  static Value read(Value& value);
};

/// One of some words, in any letter case. Gives the word as it is declared.
struct Choice {
  std::vector<std::string> words;

  Value schema() const;
  std::string read(Value& value) const;
};

/// A `Choice` among the names of an enum's first items. Gives the item.
template <class Enum>
struct OneOf {
  std::span<const std::string_view> names;

  Value schema() const { return Choice{{names.begin(), names.end()}}.schema(); }
  Enum read(Value& value) const {
    const std::string word = Choice{{names.begin(), names.end()}}.read(value);
    return Enum(std::find(names.begin(), names.end(), word) - names.begin());
  }
};

/// A file's name. Gives its path, taken from the config that names it.
struct FilePath {
  static Value schema();
  static std::string read(Value& value);
};

/// Two whole numbers, as in `[45, 22]`.
struct Pair {
  Integer each;

  Value schema() const;
  std::array<int, 2> read(Value& value) const;
};

/// `[low, high]` with low <= high; one number stands for both.
struct Interval {
  Integer each;

  Value schema() const;
  std::array<int, 2> read(Value& value) const;
};

/// A cell of the playing area: `[x, y]`, or `{pixel: [x, y]}`.
struct Place {
  Frame frame;

  static Value schema();
  Cell read(Value& value) const;
};

template <class Item>
struct ListOf {
  Item item;

  Value schema() const { return Value::Table{{"type", "array"}, {"items", item.schema()}}; }

  std::vector<ResultOf<Item>> read(Value& value) const {
    auto* list = value.get<Value::List>();
    if (!list) throw_expected("a list, as in [a, b]", value);
    std::vector<ResultOf<Item>> results;
    for (Value& each : *list) results.push_back(item.read(each));
    return results;
  }
};
template <class Item>
ListOf(Item) -> ListOf<Item>;

/// Names of the user's choosing, each with a value, in the order written.
template <class Item>
struct MapOf {
  Item item;

  Value schema() const {
    return Value::Table{{"type", "object"}, {"additionalProperties", item.schema()}};
  }

  std::vector<std::pair<std::string, ResultOf<Item>>> read(Value& value) const {
    auto* table = value.get<Value::Table>();
    if (!table) throw_expected("names with values, as in {a: 1, b: 2}", value);
    std::vector<std::pair<std::string, ResultOf<Item>>> results;
    for (Entry& each : *table) results.emplace_back(each.name, item.read(each.value));
    return results;
  }
};
template <class Item>
MapOf(Item) -> MapOf<Item>;

}  // namespace mapstage
