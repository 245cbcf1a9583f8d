#include "tiled/read/remembered.hpp"

#include "mapstage/base64.hpp"
#include "src/reading.hpp"
#include "tiled/conventions.hpp"
#include "tiled/file_properties.hpp"

namespace mapstage::tiled {
namespace {

/// Whether a property is one that the writer makes anew.
bool is_own(Node owner, std::string_view name, bool written) {
  if (name.starts_with(own::prefix)) return true;
  if (!written) return false;
  if (name.starts_with(own::records)) return true;
  return std::ranges::count(own::plain, name) > 0 &&
         property(owner, std::string(own::prefix).append(name)).is_null();
}

/// Adds `element` to `to`, with its properties and its attributes other than `dropped`.
Node add_bare(Node element, Node to, const char* tag, std::initializer_list<const char*> dropped) {
  Node copy = to.append_child(tag);
  for (const pugi::xml_attribute each : element.attributes()) copy.append_copy(each);
  for (const char* key : dropped) copy.remove_attribute(key);
  Node properties = copy.append_child("properties");
  const bool written = !property(element, own::border).is_null();
  for (const Node each : element.child("properties").children()) {
    if (!is_own(element, text(each, "name"), written)) properties.append_copy(each);
  }
  if (properties.first_child().empty()) copy.remove_child(properties);
  return copy;
}

/// Whether a child of the map, or of a layer, is something that is kept in no other way.
bool is_extra(Node child) {
  constexpr std::array<std::string_view, 7> known{
      "properties", "data", "object", "layer", "objectgroup", "tileset", "editorsettings"};
  return child.type() == pugi::node_element && std::ranges::count(known, child.name()) == 0;
}

/// By the first bytes of PNG, JPEG, GIF, BMP and WebP files.
bool is_image(std::string_view bytes) {
  return bytes.starts_with("\x89PNG") || bytes.starts_with("\xff\xd8\xff") ||
         bytes.starts_with("GIF8") || bytes.starts_with("BM") ||
         (bytes.starts_with("RIFF") && bytes.find("WEBP") == 8);
}

}  // namespace

void Remembered::add_layer(Node layer, const std::string& name, bool generated) {
  names_[layer] = name;
  if (generated) return;
  Document document;
  Node copy = add_bare(layer, document, "layer", {"id", "width", "height", "x", "y"});
  if (text(layer, "name") == name) copy.remove_attribute("name");
  // Tiled's JSON spells out the defaults that its XML leaves out. In a map that states its
  // layers, they must not pass for a designer's work.
  if (!property(root_, own::layers).is_null()) {
    if (copy.attribute("opacity").as_double() == 1) copy.remove_attribute("opacity");
    if (is_visible(copy) || !property(layer, own::hidden).is_null())
      copy.remove_attribute("visible");
  }
  for (const Node child : layer.children()) {
    if (is_extra(child)) copy.append_copy(child);
  }
  const std::string xml = xml_text(copy);
  if (is(layer, "objectgroup") || xml != "<layer/>")
    rows_.push_back({{"layer", name}, {"xml", xml}});
}

std::string Remembered::object(const Object& object, Position corner) const {
  Document document;
  const Node copy = document.append_copy(object.element);
  shift(copy, Position{} - corner);
  if (object.tileset) set(copy, "gid", object.tile.meaning());
  return xml_text(copy);
}

void Remembered::add_outline(Node from, Node to) {
  for (const Node child : from.children()) {
    if (const auto name = names_.find(child); name != names_.end()) {
      set(to.append_child("layer"), "name", name->second);
    } else if (is(child, "group")) {
      add_outline(child, add_bare(child, to, "group", {"id"}));
    } else if (is_extra(child)) {
      const Node copy = to.append_copy(child);
      if (is(copy, "imagelayer")) in_layer(copy, [&] { add_image(copy); });
    }
  }
}

void Remembered::add_image(Node layer) {
  // It then stays on its cells if the bounds change.
  move_layer(layer, Position{} - layout_.origin);
  Node image = layer.child("image");
  const std::string source(text(image, "source"));
  if (source.empty() && image.child("data").empty()) return;
  const ImagePath path{source.empty()
                           ? std::string(ImagePath::data_scheme) + image.child_value("data")
                           : path_from(file_.path, source)};
  const std::string key = source.empty() ? fmt::format("embedded {}.png", images_.size()) : source;
  image.remove_child("data");
  image.remove_attribute("format");
  set(image, "source", key);
  if (images_.contains(key)) return;
  std::string bytes;
  try {
    bytes = path.original(file_.files);
  } catch (const ConfigError& error) {
    if (is_past_limit(error)) throw;
  }
  // Designers trace over sketches that they do not hand on, and Tiled opens the map without them.
  // And a file that is no image must not end up inside a map that is shipped.
  if (!is_image(bytes)) {
    lacks_image_ = true;
    return;
  }
  check_file_size("the images of the layers", image_bytes_ += bytes.size(), max_image_bytes);
  append_base64(images_[key], bytes);
}

Records Remembered::finish(Records tilesets) && {
  if (layout_.extent.x != 0 || layout_.extent.y != 0) {
    set_property(root_, "drawn_x", layout_.extent.x);
    set_property(root_, "drawn_y", layout_.extent.y);
  }
  Document document;
  Node map = add_bare(root_, document, "map",
                      {"version", "tiledversion", "width", "height", "infinite", "nextlayerid",
                       "nextobjectid", "compressionlevel"});
  if (layout_.grid.isometric) {
    set(map, "orientation", "isometric");
  } else {
    map.remove_attribute("orientation");
  }
  if (!root_.find_child(is_extra).empty()) add_outline(root_, map);
  for (Properties& row : tilesets) rows_.push_back(std::move(row));
  for (auto& [key, bytes] : images_) rows_.push_back({{"image", key}, {"bytes", std::move(bytes)}});
  const bool plain = map.first_child().empty() && map.attribute("backgroundcolor").empty();
  if (layout_.ours && rows_.empty() && plain) return {};
  const std::string origin = lacks_image_ || names_files(root_) ? file_.path : "";
  rows_.insert(rows_.begin(), Properties{{"map", "tiled"}, {"xml", xml_from(map, origin)}});
  return std::move(rows_);
}

}  // namespace mapstage::tiled
