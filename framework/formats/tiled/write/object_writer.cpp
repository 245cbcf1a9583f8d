#include "tiled/write/object_writer.hpp"

#include <fmt/compile.h>

#include "mapstage/names.hpp"

namespace mapstage::tiled {
namespace {

struct ObjectWriter {
  void operator()(const Points& points) const {
    for (const Point& point : points) {
      Node object = add_drawn(point.cell, point.properties);
      if (object.empty()) {
        object = add(grid.centre(point.cell), point.properties);
        object.append_child("point");
      }
      added(object);
    }
  }

  void operator()(const Regions& regions) const {
    for (const auto& [rect, properties] : regions) {
      Node object = add_drawn({rect.x, rect.y}, properties);
      if (object.empty()) {
        object = add(grid.corner({rect.x, rect.y}), properties);
        object.append_attribute("width").set_value(rect.width * grid.tile.width);
        object.append_attribute("height").set_value(rect.height * grid.tile.height);
      }
      added(object);
    }
  }

  void operator()(const Paths& paths) const {
    for (std::size_t i = 0; i < paths.size(); ++i) {
      if (paths[i].empty()) continue;
      const Cell first = paths[i].front();
      std::string points;
      for (const Cell cell : paths[i]) {
        const Cell step = cell - first;
        fmt::format_to(std::back_inserter(points), FMT_COMPILE("{},{} "), step.x * grid.tile.width,
                       step.y * grid.tile.height);
      }
      points.pop_back();
      Node object = add(grid.centre(first), {});
      object.append_child("polyline").append_attribute("points").set_value(points.c_str());
      added(object);
    }
  }

  template <class Other>
  void operator()(const Other& /*layer*/) const {}

  Node add(Position at, const Properties& properties) const {
    Node object = Node(group).append_child("object");
    for (const char* key : {"name", "type"})
      object.append_attribute(key).set_value(group.attribute("name").value());
    object.append_attribute("x").set_value(int(at.x));
    object.append_attribute("y").set_value(int(at.y));
    for (const Entry& entry : properties) append_property(object, entry.name, entry.value);
    return object;
  }

  /// Empty unless the item was an object in Tiled, which it now is again.
  Node add_drawn(Cell cell, const Properties& properties) const {
    const Entry* xml = find_named(properties, drawn_object);
    if (!xml || art.drawn.layer(group.attribute("name").value()).empty()) return {};
    const Document document = parse_document(xml->value.text(), "a drawn object", "object");
    const Node object = Node(group).append_copy(document.document_element());
    shift(object, grid.corner(cell));
    if (!object.attribute("gid").empty()) set(object, "gid", art.drawn_gid(text(object, "gid")));
    return object;
  }

  Node group;
  const WrittenArt& art;
  const PixelGrid& grid;
  const std::function<void(Node)>& added;
};

}  // namespace

void add_objects(const LayerData& layer, Node group, const WrittenArt& art, const PixelGrid& grid,
                 const std::function<void(Node)>& added) {
  std::visit(ObjectWriter{group, art, grid, added}, layer);
}

ObjectCount count_objects(const LayerData& layer) {
  ObjectCount count;
  const auto add = [&](std::size_t bytes) {
    ++count.objects;
    count.bytes += 192 + bytes;
  };
  const auto add_each = [&](const auto& items) {
    for (const auto& item : items) add(96 * item.properties.size());
  };
  if (const auto* points = std::get_if<Points>(&layer)) add_each(*points);
  if (const auto* regions = std::get_if<Regions>(&layer)) add_each(*regions);
  if (const auto* paths = std::get_if<Paths>(&layer)) {
    for (std::size_t i = 0; i < paths->size(); ++i) add(28 * (*paths)[i].size());
  }
  return count;
}

}  // namespace mapstage::tiled
