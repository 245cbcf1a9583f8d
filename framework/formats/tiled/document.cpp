#include "tiled/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "mapstage/json.hpp"
#include "mapstage/names.hpp"
#include "mapstage/setting_types.hpp"

namespace mapstage::tiled {
namespace {

constexpr int max_depth = 64;
/// Each takes up to 64 bytes.
constexpr std::ptrdiff_t max_parts = 6'000'000;
constexpr Number any_number{-1e9, 1e9};

struct Appender final : pugi::xml_writer {
  explicit Appender(std::string& to) : out(&to) {}
  void write(const void* data, std::size_t size) override {
    out->append(static_cast<const char*>(data), size);
  }
  std::string* out;
};

struct DepthCheck final : pugi::xml_tree_walker {
  bool for_each(Node& node) override {
    check_attribute_count(
        std::size_t(std::distance(node.attributes_begin(), node.attributes_end())));
    return depth() < max_depth;
  }
};

void parse_xml(const std::string& xml, const std::string& path, Document& document) {
  if (std::count_if(xml.begin(), xml.end(), [](char c) { return c == '<' || c == '='; }) >
      max_parts) {
    throw ConfigError(
        fmt::format("this has more elements and attributes than the limit of {}: "
                    "in Tiled, set the tile layer format to Base64",
                    max_parts));
  }
  const pugi::xml_parse_result result =
      document.load_buffer(xml.data(), xml.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result) {
    const auto end = xml.begin() + std::min(result.offset, std::ptrdiff_t(xml.size()));
    throw ConfigError(
        fmt::format("this is not valid XML, or it is cut short: {}", result.description()),
        Location::in(path, 1 + int(std::count(xml.begin(), end, '\n'))));
  }
  if (DepthCheck check; !document.traverse(check))
    throw ConfigError(fmt::format("this is nested deeper than the limit of {} levels", max_depth));
}

template <class Type>
auto attribute(Node node, const char* key, const Type& type) {
  Value value = node.attribute(key).empty() ? Value() : Value(text(node, key));
  try {
    return type.read(value);
  } catch (const ConfigError& error) {
    throw ConfigError(
        fmt::format("the {} of a {}: {}", key, node.name(), error.problems().front().message));
  }
}

Node find_property(Node node, std::string_view name) {
  return node.child("properties").find_child([&](Node each) {
    return same_name(text(each, "name"), name);
  });
}

}  // namespace

void check_attribute_count(std::size_t count) {
  if (constexpr std::size_t most = 100; count > most)
    throw ConfigError(fmt::format("an element has more attributes than the limit of {}", most));
}

Document parse_document(std::string_view bytes, const std::string& path, const char* root) {
  return within(path, [&] {
    Document document;
    const std::string content = decode_text(bytes, path);
    const std::size_t first = content.find_first_not_of(" \t\n");
    if (first != std::string::npos && content[first] == '{') {
      const JsonDocument json = parse_json_document(content, path);
      const auto* type = json.root["type"].get<std::string>();
      from_tmj(json, json.root, document.append_child(type ? type->c_str() : root));
    } else {
      parse_xml(content, path, document);
    }
    if (!is(document.document_element(), root)) {
      throw ConfigError(fmt::format("this is no Tiled {}: it holds a {:.40}", root,
                                    document.document_element().name()));
    }
    return document;
  });
}

void append_xml(std::string& out, Node root, const LateObjects& late) {
  out += "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  Appender appender(out);
  const auto print = [&](Node node, unsigned depth) {
    node.print(appender, " ", pugi::format_default, pugi::encoding_utf8, depth);
  };
  const auto open = [&](Node node, unsigned depth) {
    Document bare;
    Node tag = bare.append_child(node.name());
    for (const pugi::xml_attribute each : node.attributes()) tag.append_copy(each);
    print(tag, depth);
    out.replace(out.rfind(" />"), 2, "");
  };
  open(root, 0);
  for (const Node child : root.children()) {
    if (!late || !is(child, "objectgroup")) {
      print(child, 1);
      continue;
    }
    open(child, 1);
    for (const Node each : child.children()) print(each, 2);
    late(child, [&](Node object) { print(object, 2); });
    out += " </objectgroup>\n";
  }
  out += fmt::format("</{}>\n", root.name());
}

std::string xml_text(Node node) {
  std::string out;
  Appender appender(out);
  node.print(appender, "", pugi::format_raw);
  return out;
}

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
  std::string written = value.text();
  std::replace_if(
      written.begin(), written.end(),
      [](char c) { return std::uint8_t(c) < ' ' && c != '\n' && c != '\t' && c != '\r'; }, '?');
  pugi::xml_attribute known = node.attribute(key);
  (known.empty() ? node.append_attribute(key) : known).set_value(written.c_str());
}

void set_all(Node node, const Value::Table& attributes) {
  for (const Entry& entry : attributes) set(node, entry.name.c_str(), entry.value);
}

Value value_of(Node property) {
  const std::string_view type = text(property, "type");
  const pugi::xml_attribute value = property.attribute("value");
  if (type == "class") return properties_of(property);
  if (type == "bool") return value.as_bool();
  if (type == "int" || type == "object") return value.as_llong();
  if (type == "float") {
    using Limits = std::numeric_limits<double>;
    return attribute(property, "value", Number{Limits::lowest(), Limits::max()});
  }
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
  set(added, "value", value.get<std::string>() ? value : Value(to_json(value)));
}

}  // namespace mapstage::tiled
