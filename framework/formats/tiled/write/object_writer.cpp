#include "tiled/write/object_writer.hpp"

#include <fmt/compile.h>

#include "src/in_order.hpp"

namespace mapstage::tiled {
namespace {

struct ObjectWriter {
  void operator()(const Points& points) const {
    for (const Point& point : part_of(points)) {
      if (add_drawn(point.cell, point.properties)) continue;
      Node object = add(grid.centre(point.cell), point.properties);
      object.append_child("point");
      added({object});
    }
  }

  void operator()(const Regions& regions) const {
    for (const auto& [rect, properties] : part_of(regions)) {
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
      const Cell start = paths[i].front();
      std::string points;
      for (const Cell cell : paths[i]) {
        const Cell step = cell - start;
        fmt::format_to(std::back_inserter(points), FMT_COMPILE("{},{} "),
                       step.x * grid.unit().width, step.y * grid.unit().height);
      }
      points.pop_back();
      Node object = add(grid.centre(start), {});
      object.append_child("polyline").append_attribute("points").set_value(points.c_str());
      added({object});
    }
  }

  template <class Other>
  void operator()(const Other& /*layer*/) const {}

  template <class Item>
  std::span<const Item> part_of(const std::vector<Item>& items) const {
    return std::span(items).subspan(first, std::min(count, items.size() - first));
  }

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
  /// Which of the points or regions to write.
  std::size_t first = 0;
  std::size_t count = SIZE_MAX;
  Position drift = grid.drift();
};

}  // namespace

void add_objects(const LayerData& layer, Node group, const Drawn* drawn, const PixelGrid& grid,
                 const std::function<void(const Object&)>& added) {
  std::visit(ObjectWriter{group, drawn, grid, added}, layer);
}

void print_objects(const LayerData& layer, Node group, const PixelGrid& grid, const Printer& print,
                   unsigned& next_id, std::string& out) {
  // About a millisecond's work. Paths are few, and an empty one takes no id, so they are one part.
  constexpr std::size_t in_part = 1024;
  const std::size_t count = count_objects(layer).objects;
  const bool is_whole = std::holds_alternative<Paths>(layer);
  const std::size_t parts = is_whole ? 1 : (count + in_part - 1) / in_part;
  unsigned after = next_id;
  append_in_order(out, parts, [&](std::size_t part, std::string& text) {
    Document scratch;
    Node parent = scratch.append_child("objectgroup");
    parent.append_copy(group.attribute("name"));
    unsigned id = next_id + unsigned(part * in_part);
    const std::function<void(const Object&)> added = [&](const Object& each) {
      Node object = each.element;
      object.prepend_attribute("id").set_value(id++);
      print(object, text);
      parent.remove_child(object);
    };
    std::visit(ObjectWriter{parent, nullptr, grid, added, part * in_part, in_part}, layer);
    if (part + 1 == parts) after = id;
  });
  next_id = after;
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
