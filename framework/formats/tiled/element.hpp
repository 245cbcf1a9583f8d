// The attributes and properties of an element of a Tiled file.
#pragma once

#include <optional>
#include <pugixml.hpp>
#include <string>
#include <string_view>

#include "mapstage/layers.hpp"

namespace mapstage::tiled {

using Node = pugi::xml_node;
using Document = pugi::xml_document;

/// Of one element. Each is found by search.
inline constexpr std::size_t max_attributes = 100;

inline bool is(Node node, std::string_view name) { return node.name() == name; }
inline std::string_view text(Node node, const char* key) { return node.attribute(key).value(); }
inline bool is_layer(Node node) {
  return is(node, "layer") || is(node, "objectgroup") || is(node, "imagelayer") ||
         is(node, "group");
}
inline bool is_visible(Node layer) { return layer.attribute("visible").as_bool(true); }
/// Both throw ConfigError for a wrong value, or a missing one that has no fallback.
int whole(Node node, const char* key, int min, int max, std::optional<int> fallback = {});
double real(Node node, const char* key, double fallback = 0);
/// Tiled has called this both `type` and `class`.
std::string_view class_of(Node node);

/// Adds or replaces an attribute. Control characters, which XML cannot hold, are replaced.
void set(Node node, const char* key, const Value& value);
void set_all(Node node, const Value::Table& attributes);

Value value_of(Node property);
Properties properties_of(Node node);
/// In any letter case; null if there is none.
Value property(Node node, std::string_view name);
/// Lists and tables become JSON text, which every version of Tiled keeps.
void append_property(Node node, const std::string& name, const Value& value);
/// The same, in place of any of that name.
void set_property(Node node, const std::string& name, const Value& value);

}  // namespace mapstage::tiled
