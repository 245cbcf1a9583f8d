#include "tiled/read/templates.hpp"

#include <fmt/format.h>

#include <set>

#include "tiled/file_properties.hpp"
#include "tiled/objects.hpp"

namespace mapstage::tiled {
namespace {

constexpr std::size_t max_template_bytes = 16 * mebibyte;

void fill_in(Node object, Node model) {
  for (const pugi::xml_attribute each : model.attributes()) {
    if (object.attribute(each.name()).empty()) object.append_copy(each);
  }
  if (Node own = object.child("properties"); own.empty()) {
    object.append_copy(model.child("properties"));
  } else {
    std::set<std::string_view> names;
    for (const Node each : own.children()) names.insert(text(each, "name"));
    for (const Node each : model.child("properties").children("property")) {
      if (!names.contains(text(each, "name"))) own.append_copy(each);
    }
  }
  if (shape_of(object).empty()) object.append_copy(shape_of(model));
}

}  // namespace

void Templates::apply(Node object) {
  if (object.attribute("template").empty()) return;
  const std::string name(text(object, "template"));
  const std::string path = path_from(path_, name);
  object.remove_attribute("template");
  const auto [entry, is_new] = by_path_.try_emplace(path);
  File& file = entry->second;
  if (is_new) {
    const std::string bytes = files_(path, mebibyte);
    file = {parse_document(bytes, path, "template"), bytes.size()};
    take_in_files(file.document, name);
  }
  bytes_ += file.bytes;
  if (bytes_ > max_template_bytes) {
    throw ConfigError(
        fmt::format("its templates, counted once for each object, are past the limit of {} MiB",
                    max_template_bytes / mebibyte));
  }
  const Node root = file.document.document_element();
  const Node model = root.child("object");
  if (object.attribute("gid").empty() && !model.attribute("gid").empty()) {
    // The template counts tiles from its own tileset's first gid.
    const Node tileset = root.child("tileset");
    set(object, "gid",
        gid_of(model) - tileset.attribute("firstgid").as_uint() +
            tiles_.first_gid(path, text(tileset, "source")));
  }
  fill_in(object, model);
}

}  // namespace mapstage::tiled
