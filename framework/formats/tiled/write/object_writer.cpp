#include "tiled/write/object_writer.hpp"

#include <fmt/compile.h>

namespace mapstage::tiled {
namespace {

struct ObjectWriter {
  void operator()(const Points& points) const {
    for (const Point& point : points) {
      if (add_drawn(point.cell, point.properties)) continue;
      Node object = add(grid.centre(point.cell), point.properties);
      object.append_child("point");
      added({object});
    }
  }

  void operator()(const Regions& regions) const {
    for (const auto& [rect, properties] : regions) {
      if (add_drawn({rect.x, rect.y}, properties)) continue;
      Node object = add(grid.corner({rect.x, rect.y}), properties);
      object.append_attribute("width").set_value(rect.width * grid.unit().width);
      object.append_attribute("height").set_value(rect.height * grid.unit().height);
      added({object});
    }
  }

  void operator()(const Paths& paths) const {
    for (std::size_t i = 0; i < paths.size(); ++i) {
      if (paths[i].empty()) continue;
      const Cell first = paths[i].front();
      std::string points;
      for (const Cell cell : paths[i]) {
        const Cell step = cell - first;
        fmt::format_to(std::back_inserter(points), FMT_COMPILE("{},{} "),
                       step.x * grid.unit().width, step.y * grid.unit().height);
      }
      points.pop_back();
      Node object = add(grid.centre(first), {});
      object.append_child("polyline").append_attribute("points").set_value(points.c_str());
      added({object});
    }
  }

  template <class Other>
  void operator()(const Other& /*layer*/) const {}

  Node add(Position at, const Properties& properties) const {
    Node object = Node(group).append_child("object");
    for (const char* key : {"name", "type"})
      object.append_attribute(key).set_value(group.attribute("name").value());
    at = at - drift;
    object.append_attribute("x").set_value(std::llround(at.x));
    object.append_attribute("y").set_value(std::llround(at.y));
    for (const Entry& entry : properties) append_property(object, entry.name, entry.value);
    return object;
  }

  /// Returns whether the item was an object in Tiled, which it now is again.
  bool add_drawn(Cell cell, const Properties& properties) const {
    const Object object = drawn ? drawn->add_object(group, cell, properties, grid) : Object{};
    if (!object.element.empty()) added(object);
    return !object.element.empty();
  }

  Node group;
  const Drawn* drawn;
  const PixelGrid& grid;
  const std::function<void(const Object&)>& added;
  Position drift = grid.drift();
};

}  // namespace

void add_objects(const LayerData& layer, Node group, const Drawn* drawn, const PixelGrid& grid,
                 const std::function<void(const Object&)>& added) {
  std::visit(ObjectWriter{group, drawn, grid, added}, layer);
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
