#include "tiled/file_properties.hpp"

#include "mapstage/files.hpp"
#include "mapstage/names.hpp"
#include "tiled/document.hpp"

namespace mapstage::tiled {
namespace {

bool is_relative(std::string_view path) {
  // A colon ends a scheme such as res://, or a drive's letter.
  return !path.empty() && !path.starts_with('/') && path.find(':') == std::string_view::npos;
}

/// Calls `visit(property, path)`.
template <class Visit>
void for_each_file(Node element, const Visit& visit) {
  if ((is(element, "property") || is(element, "item")) && text(element, "type") == "file") {
    const std::string path(text(element, "value"));
    if (is_relative(path)) visit(element, path);
  }
  if (is(element, "data")) return;
  for (const Node child : element.children()) for_each_file(child, visit);
}

/// The way from the file `target` to `path`.
std::string way_to(const std::string& path, const std::string& target) {
  if (path.find("://") != std::string::npos) return path;
  std::error_code error;
  const auto full = [&](const std::string& each) {
    return std::filesystem::absolute(native_path(each), error).lexically_normal();
  };
  const auto way = full(path).lexically_relative(full(target.empty() ? "-" : target).parent_path());
  return error || way.empty() ? path : utf8_path(way);
}

}  // namespace

bool names_files(Node element) {
  bool found = false;
  for_each_file(element, [&](Node, const std::string&) { found = true; });
  return found;
}

std::string moved_path(const std::string& path, const std::string& origin,
                       const std::string& target) {
  return origin.empty() || !is_relative(path) ? path : way_to(path_from(origin, path), target);
}

void move_files(Node element, const std::string& origin, const std::string& target) {
  if (origin.empty()) return;
  for_each_file(element, [&](Node property, const std::string& path) {
    set(property, "value", moved_path(path, origin, target));
  });
}

void take_in_files(Node element, std::string_view name) {
  for_each_file(element, [&](Node property, const std::string& path) {
    set(property, "value", utf8_path(native_path(path_from(name, path)).lexically_normal()));
  });
}

Value xml_from(Node element, const std::string& origin) {
  Value xml = xml_text(element);
  if (!origin.empty()) xml.where = Location::in(origin);
  return xml;
}

std::string origin_of(const Value& xml) { return xml.where.file ? *xml.where.file : ""; }

Properties with_origin(Properties row, const std::string& json_path) {
  const Entry* xml = find_named(row, "xml");
  if (const std::string origin = xml ? origin_of(xml->value) : ""; !origin.empty())
    row.push_back({"from", way_to(origin, json_path)});
  return row;
}

void take_origin(Properties& row, const std::string& json_path) {
  const Entry* from = find_named(row, "from");
  const Location origin =
      from ? Location::in(path_from(json_path, from->value.text())) : Location();
  std::erase_if(row, [](const Entry& each) { return same_name(each.name, "from"); });
  for (Entry& each : row) each.value.where = origin;
}

}  // namespace mapstage::tiled
