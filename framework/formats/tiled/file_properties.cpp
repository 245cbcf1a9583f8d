#include "tiled/file_properties.hpp"

#include "mapstage/files.hpp"

namespace mapstage::tiled {
namespace {

bool is_relative(std::string_view path) {
  // A colon ends a scheme such as res://, or a drive's letter.
  return !path.empty() && !path.starts_with('/') && path.find(':') == std::string_view::npos;
}

template <class Change>
void change_files(Node element, const Change& change) {
  if ((is(element, "property") || is(element, "item")) && text(element, "type") == "file") {
    const std::string path(text(element, "value"));
    if (is_relative(path)) set(element, "value", change(path));
  }
  if (is(element, "data")) return;
  for (const Node child : element.children()) change_files(child, change);
}

}  // namespace

std::string relative_path(const std::string& path, const std::string& target) {
  if (!is_relative(path) && !path.starts_with('/')) return path;
  std::error_code error;
  const auto full = [&](const std::string& each) {
    return std::filesystem::absolute(native_path(each), error).lexically_normal();
  };
  const auto way = full(path).lexically_relative(full(target.empty() ? "-" : target).parent_path());
  return error || way.empty() ? path : utf8_path(way);
}

void resolve_files(Node element, const std::string& origin) {
  // From the working folder, so that the map is the same wherever its project lies.
  change_files(element,
               [&](const std::string& path) { return relative_path(path_from(origin, path), ""); });
}

void relate_files(Node element, const std::string& target) {
  change_files(element, [&](const std::string& path) { return relative_path(path, target); });
}

}  // namespace mapstage::tiled
