#include "tiled/read/layout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mapstage/grid_file.hpp"
#include "mapstage/json.hpp"
#include "mapstage/names.hpp"
#include "src/reading.hpp"
#include "tiled/conventions.hpp"
#include "tiled/document.hpp"

namespace mapstage::tiled {
namespace {

constexpr std::size_t max_groups = 1000;
/// The largest dungeon has 3 million.
constexpr std::size_t max_objects = 5'000'000;
/// The largest map, with its border.
constexpr int max_side = max_map_side + 2 * max_margin;
constexpr std::int64_t max_cells_in_layers = std::int64_t{16} << 28;
constexpr int farthest = 1 << 24;

Rect chunk_rect(Node chunk) {
  return {whole(chunk, "x", -farthest, farthest), whole(chunk, "y", -farthest, farthest),
          whole(chunk, "width", 1, max_map_side), whole(chunk, "height", 1, max_map_side)};
}

/// Calls `visit(cell, gid)` for each tile in the chunks of an infinite map's layer.
template <class Visit>
void for_each_tile(Node layer, Visit visit) {
  const Node data = layer.child("data");
  for (const Node chunk : data.children("chunk")) {
    const Rect rect = chunk_rect(chunk);
    const std::vector<Gid> cells = decode_cells(data, chunk, std::size_t(rect.area()));
    const Gid* gid = cells.data();
    for (int y = rect.y; y < rect.bottom(); ++y) {
      for (int x = rect.x; x < rect.right(); ++x, ++gid) {
        if (*gid != 0) visit(Cell{x, y}, *gid);
      }
    }
  }
}

}  // namespace

void check_readable_map(Node map, std::size_t late_objects, std::string_view text) {
  check_readable("a Tiled map", [&] {
    check_map_text(map, text);
    const Layout as_read(map, "", late_objects);
  });
}

void in_layer(Node layer, const std::function<void()>& read) {
  naming(read, "layer {}", text(layer, "name"));
}

Value json_property(Node node, std::string_view name) {
  const Value written = property(node, name);
  if (written.is_null()) return {};
  return naming([&] { return parse_json(written.text(), ""); }, "the property {}", name);
}

Layout::Layout(Node map, const std::string& path, std::size_t late_objects)
    : infinite_(map.attribute("infinite").as_bool()) {
  const std::string_view orientation = text(map, "orientation");
  const bool isometric = same_name(orientation, "isometric");
  if (!isometric && !same_name(orientation, "orthogonal")) {
    throw ConfigError(
        fmt::format("this map is {:.40}, and only orthogonal and isometric maps can be loaded",
                    orientation.empty() ? "of no orientation" : orientation));
  }
  collect(map);
  std::size_t objects = late_objects;
  for (const Node layer : layers) {
    const auto items = layer.children("object");
    objects += std::size_t(std::distance(items.begin(), items.end()));
  }
  check_count(objects, max_objects, "objects");
  if (infinite_) {
    extent = drawn_extent(path);
  } else {
    extent = {0, 0, whole(map, "width", 0, 1 << 30), whole(map, "height", 0, 1 << 30)};
    rim_ = property(map, own::rim).is_null() ? 0 : 1;
    extent = {0, 0, extent.width - rim_, extent.height - rim_};
    if (extent.empty()) throw ConfigError("the drawing is empty");
  }

  Value stated = json_property(map, own::border);
  ours = !stated.is_null();
  std::vector<int> border =
      ours ? ListOf{Integer{0, max_map_side}}.read(stated) : std::vector<int>();
  border.resize(4);
  frame.size = {extent.width - border[0] - border[2], extent.height - border[1] - border[3]};
  if (frame.area().empty())
    throw ConfigError(fmt::format("the property {} leaves no playing area", own::border));
  check_count(std::max(frame.size.width, frame.size.height), max_map_side, "cells a side");
  check_count(std::max(extent.width, extent.height), max_side, "cells a side, with the border,");
  // An object layer needs a bit a cell, and so next to nothing.
  const auto tile_layers =
      std::ranges::count_if(layers, [](Node each) { return is(each, "layer"); });
  check_count(tile_layers, max_tile_layers, "tile layers");
  check_count(extent.area() * tile_layers, max_cells_in_layers, "cells in all layers");
  frame.bounds = {-border[0], -border[1], extent.width, extent.height};
  grid = {{whole(map, "tilewidth", 1, max_cell_size), whole(map, "tileheight", 1, max_cell_size)},
          frame.bounds,
          isometric};
  PixelGrid uncropped = grid;
  uncropped.bounds.x -= extent.x;
  uncropped.bounds.y -= extent.y;
  origin = uncropped.origin(map.attribute("height").as_int());
  Value cell_size = property(map, "mapstage_cell_size");
  if (ours && cell_size.is_null()) cell_size = property(map, "cell_size");
  frame.cell_size =
      cell_size.is_null() ? grid.tile.width : Integer{1, max_cell_size, "pixels"}.read(cell_size);
}

void Layout::collect(Node group) {
  for (const Node child : group.children()) {
    if (is(child, "group")) {
      check_count(++groups_, max_groups, "groups");
      collect(child);
    } else if (is_layer(child)) {
      check_count(++layer_count_, max_layers, "layers");
      if (!is(child, "imagelayer") && property(child, own::plane).is_null())
        layers.push_back(child);
      in_layer(child, [&] { look_of(child); });
    }
  }
}

Rect Layout::drawn_extent(const std::string& path) const {
  std::int64_t total = 0;
  for (const Node layer : layers) {
    for (const Node chunk : layer.child("data").children("chunk"))
      check_count(total += chunk_rect(chunk).area(), max_grid_cells, "cells in all chunks");
  }
  Cell low{2 * farthest, 2 * farthest};
  Cell high{-2 * farthest, -2 * farthest};
  for (const Node layer : layers) {
    in_layer(layer, [&] {
      for_each_tile(layer, [&](Cell cell, Gid /*gid*/) {
        low = {std::min(low.x, cell.x), std::min(low.y, cell.y)};
        high = {std::max(high.x, cell.x), std::max(high.y, cell.y)};
      });
    });
  }
  const Size size = checked_grid_size(high.x - low.x + 1, high.y - low.y + 1, path);
  return {low.x, low.y, size.width, size.height};
}

std::vector<Gid> Layout::cells(Node layer) const {
  const Node data = layer.child("data");
  if (!infinite_) {
    const std::ptrdiff_t width = extent.width;
    std::vector<Gid> cells =
        decode_cells(data, data, std::size_t((width + rim_) * (extent.height + rim_)));
    for (int y = 1; rim_ > 0 && y < extent.height; ++y) {
      const auto row = cells.begin() + y * (width + rim_);
      std::copy(row, row + width, cells.begin() + y * width);
    }
    cells.resize(std::size_t(extent.area()));
    return cells;
  }
  std::vector<Gid> cells(std::size_t(extent.area()));
  for_each_tile(layer, [&](Cell cell, Gid gid) {
    cells[std::size_t(cell.y - extent.y) * std::size_t(extent.width) +
          std::size_t(cell.x - extent.x)] = gid;
  });
  return cells;
}

}  // namespace mapstage::tiled
