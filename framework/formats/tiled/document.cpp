#include "tiled/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "mapstage/names.hpp"
#include "src/reading.hpp"
#include "tiled/read/tmj_reader.hpp"

namespace mapstage::tiled {
namespace {

/// Each takes up to 64 bytes. The largest dungeon has 26 million.
constexpr std::size_t max_parts = 48'000'000;

struct Appender final : pugi::xml_writer {
  explicit Appender(std::string& to) : out(&to) {}
  void write(const void* data, std::size_t size) override {
    out->append(static_cast<const char*>(data), size);
  }
  std::string* out;
};

void check_limits(Node parent, std::size_t depth = 0) {
  check_nesting(depth);
  std::size_t count = 0;
  for (const pugi::xml_attribute each : parent.attributes()) {
    check_count(++count, max_attributes, "attributes in one element");
    // These two are content. The others are copied to tiles, layers and objects.
    const std::string_view key = each.name();
    if (key == "value" || key == "points") continue;
    const auto length = [&] {
      check_count(std::max(key.size(), std::strlen(each.value())), max_name_bytes, "bytes");
    };
    naming(length, "the {:.40} of a {:.40}", key, parent.name());
  }
  for (const Node child : parent.children()) check_limits(child, depth + 1);
}

void check_parts(std::string_view xml) {
  if (xml.size() < max_parts) return;
  const auto parts = std::ranges::count_if(xml, [](char c) { return c == '<' || c == '='; });
  check_count(std::size_t(parts), max_parts, "elements and attributes");
}

void parse_xml(const std::string& xml, const std::string& path, Document& document) {
  check_parts(xml);
  const pugi::xml_parse_result result =
      document.load_buffer(xml.data(), xml.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result) {
    const auto end = xml.begin() + std::min(result.offset, std::ptrdiff_t(xml.size()));
    throw ConfigError(
        fmt::format("this is not valid XML, or it is cut short: {}", result.description()),
        Location::in(path, 1 + int(std::count(xml.begin(), end, '\n'))));
  }
}

void check(const Document& document, const char* root) {
  check_limits(document);
  if (!is(document.document_element(), root)) {
    throw ConfigError(fmt::format("this is no Tiled {}: it holds a {:.40}", root,
                                  document.document_element().name()));
  }
}

}  // namespace

Document parse_document(std::string_view bytes, const std::string& path, const char* root) {
  std::string content = decode_text(bytes, path);
  const char first = content[std::min(content.find_first_not_of(" \t\n"), content.size())];
  if (first == '{' || (first != '<' && extension_of(path).ends_with('j')))
    return document_of(parse_json_document(std::move(content), path), path, root);
  return within(path, [&] {
    Document document;
    parse_xml(content, path, document);
    check(document, root);
    return document;
  });
}

Document document_of(const JsonDocument& json, const std::string& path, const char* root) {
  return within(path, [&] {
    Document document;
    const auto* type = json.root["type"].get<std::string>();
    from_tmj(json, json.root, document.append_child(type ? lower_case(*type).c_str() : root));
    check(document, root);
    return document;
  });
}

void check_map_text(Node root, std::string_view text) {
  check_file_size("the file", text.size(), max_tiled_map_bytes);
  text.starts_with('{') ? check_value_count(text) : check_parts(text);
  check_limits(root, 1);
}

void append_xml(std::string& out, Node root, const LateChildren& late) {
  out += "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  const auto print = [](Node node, unsigned depth, std::string& to) {
    Appender appender(to);
    node.print(appender, " ", pugi::format_default, pugi::encoding_utf8, depth);
  };
  const auto open = [&](Node node, unsigned depth) {
    Document bare;
    Node tag = bare.append_child(node.name());
    for (const pugi::xml_attribute each : node.attributes()) tag.append_copy(each);
    print(tag, depth, out);
    out.replace(out.rfind(" />"), 2, "");
  };
  const std::function<void(Node, unsigned)> write = [&](Node parent, unsigned depth) {
    const auto write_late = [&] {
      late(parent, [&](Node each, std::string& to) { print(each, depth + 1, to); });
    };
    open(parent, depth);
    for (const Node child : parent.children()) {
      const bool has_late = late && (is(child, "objectgroup") || is(child, "group"));
      has_late ? write(child, depth + 1) : print(child, depth + 1, out);
      if (late && parent == root && is(child, "properties")) write_late();
    }
    if (is(parent, "objectgroup")) write_late();
    out += fmt::format("{:{}}</{}>\n", "", depth, parent.name());
  };
  write(root, 0);
}

std::string xml_text(Node node) {
  std::string out;
  Appender appender(out);
  node.print(appender, "", pugi::format_raw);
  return out;
}

}  // namespace mapstage::tiled
