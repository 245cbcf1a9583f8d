// Tiled's files as XML trees. Its JSON files are turned into the same trees and back, so that
// everything else knows one form. See doc.mapeditor.org/en/stable/reference/tmx-map-format.
#pragma once

#include <functional>
#include <optional>
#include <pugixml.hpp>
#include <string>
#include <string_view>

#include "json/json_document.hpp"
#include "mapstage/files.hpp"
#include "mapstage/layers.hpp"

namespace mapstage::tiled {

using Node = pugi::xml_node;
using Document = pugi::xml_document;

inline constexpr std::size_t max_file_bytes = 64 * mebibyte;
/// Of the files that are written.
inline constexpr const char* format_version = "1.8";

/// Takes XML or JSON, whose outermost element must be `root`. Throws ConfigError, naming `path`.
Document parse_document(std::string_view bytes, const std::string& path, const char* root);

/// Throws ConfigError if one element has more than the limit, since each is found by search.
void check_attribute_count(std::size_t count);

/// Fills `to` from an object of a JSON file.
void from_tmj(const JsonDocument& document, const Value& object, Node to);

/// Makes an object layer's further objects while it is written, handing each to `write`. As
/// elements, all of them at once would take four times the memory of their text.
using LateObjects = std::function<void(Node layer, const std::function<void(Node)>& write)>;

/// Both write a whole file.
void append_tmj(std::string& out, Node root, const LateObjects& late);
void append_xml(std::string& out, Node root, const LateObjects& late = {});
/// On one line.
std::string xml_text(Node node);

/// Calls `read`, and puts the ConfigError that it throws at `path` if that has no place.
template <class Read>
auto within(const std::string& path, Read read) {
  try {
    return read();
  } catch (const ConfigError& error) {
    if (error.problems().front().where.file) throw;
    throw ConfigError(error.problems().front().message, Location::in(path));
  }
}

inline bool is(Node node, std::string_view name) { return node.name() == name; }
inline std::string_view text(Node node, const char* key) { return node.attribute(key).value(); }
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
/// Tiled has no lists or tables, so those become JSON text.
void append_property(Node node, const std::string& name, const Value& value);
/// The same, in place of any of that name.
void set_property(Node node, const std::string& name, const Value& value);

}  // namespace mapstage::tiled
