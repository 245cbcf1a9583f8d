#include "mapstage/value.hpp"

#include <fmt/format.h>

#include "mapstage/layers.hpp"
#include "mapstage/names.hpp"

namespace mapstage {

Value::Value() = default;
Value::Value(bool flag) : data(flag) {}
Value::Value(std::int64_t whole) : data(whole) {}
Value::Value(double number) : data(number) {}
Value::Value(std::string text) : data(std::move(text)) {}
Value::Value(std::string_view text) : data(std::string(text)) {}
Value::Value(const char* text) : data(std::string(text)) {}
Value::Value(List list) : data(std::move(list)) {}
Value::Value(Table table) : data(std::move(table)) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

const Value* Value::find(std::string_view key) const {
  const Entry* entry = find_named(entries(), key);
  return entry ? &entry->value : nullptr;
}

const Value& Value::operator[](std::string_view key) const {
  static const Value null;
  const Value* value = find(key);
  return value ? *value : null;
}

Value& Value::at(std::string_view key) {
  Table& table = get<Table>() ? *get<Table>() : data.emplace<Table>();
  Entry* entry = find_named(table, key);
  return entry ? entry->value : table.emplace_back(Entry{std::string(key), {}}).value;
}

void Value::erase(std::string_view key) {
  if (auto* table = get<Table>()) {
    std::erase_if(*table, [&](const Entry& entry) { return same_name(entry.name, key); });
  }
}

const Value::List& Value::items() const {
  static const List none;
  return get<List>() ? *get<List>() : none;
}

const Value::Table& Value::entries() const {
  static const Table none;
  return get<Table>() ? *get<Table>() : none;
}

std::string Value::text() const {
  const auto joined = [](const auto& parts, const auto& text_of) {
    std::string text;
    for (const auto& part : parts) text += (&part == parts.data() ? "" : ", ") + text_of(part);
    return text;
  };
  return std::visit(
      Overloaded{[](std::monostate) { return std::string("null"); },
                 [&](const List& list) {
                   return "[" + joined(list, [](const Value& item) { return item.text(); }) + "]";
                 },
                 [&](const Table& table) {
                   return "{" +
                          joined(table,
                                 [](const Entry& entry) {
                                   return entry.name + ": " + entry.value.text();
                                 }) +
                          "}";
                 },
                 [](const auto& scalar) { return fmt::format("{}", scalar); }},
      data);
}

}  // namespace mapstage
