// A tree of plain data: a config, a schema, or the properties of a point.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "mapstage/errors.hpp"

namespace mapstage {

struct Entry;

/// Null, a flag, a whole number, a number, text, a list or a table. Every scalar read from YAML
/// is text until a setting's type reads it, which is why `"8"` and `8` mean the same.
class Value {
 public:
  using List = std::vector<Value>;
  /// Keeps its order.
  using Table = std::vector<Entry>;
  using Data = std::variant<std::monostate, bool, std::int64_t, double, std::string, List, Table>;

  Value();
  Value(bool flag);
  Value(std::int64_t whole);
  template <std::integral Whole>
  Value(Whole whole) : Value(static_cast<std::int64_t>(whole)) {}
  Value(double number);
  Value(std::string text);
  Value(std::string_view text);
  Value(const char* text);
  Value(List list);
  Value(Table table);
  // Defined out of line: a recursive variant is slow to compile in every stage.
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  bool is_null() const { return data.index() == 0; }

  /// The content if it is a T, or null.
  template <class T>
  const T* get() const {
    return std::get_if<T>(&data);
  }
  template <class T>
  T* get() {
    return std::get_if<T>(&data);
  }

  /// A table's value under `key` in any letter case. Null if there is none, or this is no table.
  const Value* find(std::string_view key) const;
  /// Like `find`, but gives a null value for a missing key.
  const Value& operator[](std::string_view key) const;
  /// The value under `key`, added if it is missing. Anything but a table becomes an empty table
  /// first.
  Value& at(std::string_view key);
  void erase(std::string_view key);

  /// A list's items, or none.
  const List& items() const;
  /// A table's entries, or none.
  const Table& entries() const;

  /// For people: text as it is, the rest in YAML's one-line style.
  std::string text() const;

  Data data;
  Location where;
};

struct Entry {
  std::string name;
  Value value;
  /// Where the name stands.
  Location where{};
};

}  // namespace mapstage
