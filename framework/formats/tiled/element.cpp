#include "tiled/element.hpp"

#include <algorithm>
#include <limits>

#include "mapstage/json.hpp"
#include "mapstage/names.hpp"
#include "mapstage/setting_types.hpp"
#include "src/reading.hpp"

namespace mapstage::tiled {
namespace {

constexpr Number any_number{-1e9, 1e9};

template <class Type>
auto attribute(Node node, const char* key, const Type& type) {
  Value value = node.attribute(key).empty() ? Value() : Value(text(node, key));
  return naming([&] { return type.read(value); }, "the {} of a {}", key, node.name());
}

Node find_property(Node node, std::string_view name) {
  return node.child("properties").find_child([&](Node each) {
    return same_name(text(each, "name"), name);
  });
}

}  // namespace

int whole(Node node, const char* key, int min, int max, std::optional<int> fallback) {
  if (fallback && node.attribute(key).empty()) return *fallback;
  return attribute(node, key, Integer{min, max});
}

double real(Node node, const char* key, double fallback) {
  return node.attribute(key).empty() ? fallback : attribute(node, key, any_number);
}

std::string_view class_of(Node node) {
  return text(node, text(node, "type").empty() ? "class" : "type");
}

void set(Node node, const char* key, const Value& value) {
  pugi::xml_attribute known = node.attribute(key);
  if (known.empty()) known = node.append_attribute(key);
  const auto* text = value.get<std::string>();
  const auto is_control = [](char c) {
    return std::uint8_t(c) < ' ' && c != '\n' && c != '\t' && c != '\r';
  };
  // Some values are megabytes long, and are not copied.
  if (text && std::ranges::count_if(*text, is_control) == 0) {
    known.set_value(text->c_str());
    return;
  }
  std::string written = value.text();
  std::ranges::replace_if(written, is_control, '?');
  known.set_value(written.c_str());
}

void set_all(Node node, const Value::Table& attributes) {
  for (const Entry& entry : attributes) set(node, entry.name.c_str(), entry.value);
}

Value value_of(Node property) {
  const std::string type = lower_case(text(property, "type"));
  const pugi::xml_attribute value = property.attribute("value");
  const auto number = [&](double limit) {
    Value typed = *value.value() == 0 ? "0" : value.value();
    return naming(
        [&] {
          return Number{-limit, limit}.read(typed);
        },
        "the property {}", text(property, "name"));
  };
  if (type == "class") return properties_of(property);
  if (type == "list") {
    Value::List items;
    for (const Node item : property.children("item")) items.push_back(value_of(item));
    return items;
  }
  if (type == "bool") return value.as_bool();
  if (type == "int" || type == "object") return std::int64_t(number(1e15));
  if (type == "float") return number(std::numeric_limits<double>::max());
  // Text of several lines is the element's content.
  return value.empty() ? property.child_value() : value.value();
}

Properties properties_of(Node node) {
  Properties properties;
  for (const Node each : node.child("properties").children("property"))
    properties.push_back({std::string(text(each, "name")), value_of(each)});
  return properties;
}

Value property(Node node, std::string_view name) {
  const Node found = find_property(node, name);
  return found.empty() ? Value() : value_of(found);
}

void set_property(Node node, const std::string& name, const Value& value) {
  Node list = node.child("properties");
  list.remove_child(list.find_child_by_attribute("name", name.c_str()));
  append_property(node, name, value);
}

void append_property(Node node, const std::string& name, const Value& value) {
  Node list = node.child("properties");
  if (list.empty()) list = node.prepend_child("properties");
  const Node added = list.append_child("property");
  set(added, "name", name);
  // Tiled's whole numbers have 32 bits.
  const auto* number = value.get<std::int64_t>();
  if (number && *number == std::int32_t(*number)) set(added, "type", "int");
  if (value.get<bool>()) set(added, "type", "bool");
  if (value.get<double>()) set(added, "type", "float");
  value.get<std::string>() ? set(added, "value", value) : set(added, "value", to_json(value));
}

}  // namespace mapstage::tiled
