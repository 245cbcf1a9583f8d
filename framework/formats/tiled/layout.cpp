#include "tiled/layout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grid/grid_readers.hpp"
#include "mapstage/json.hpp"
#include "tiled/tsx.hpp"

namespace mapstage::tiled {
namespace {

constexpr std::size_t max_layers = 1000;
constexpr std::ptrdiff_t max_objects = 500'000;
/// Over all tile layers, as in eight of 8192 by 8192. Each takes four bytes once decompressed.
constexpr std::int64_t max_layer_cells = 8 * max_grid_cells;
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
    for (int i = 0; i < int(cells.size()); ++i) {
      if (const Gid gid = cells[std::size_t(i)]; gid != 0)
        visit(Cell{rect.x + i % rect.width, rect.y + i / rect.width}, gid);
    }
  }
}

void check_cells(std::int64_t cells, std::int64_t limit) {
  if (cells > limit)
    throw ConfigError(fmt::format("the layers hold more cells than the limit of {}", limit));
}

void inherit(Node layer, Node group) {
  for (const char* key : {"offsetx", "offsety"}) {
    if (real(group, key) != 0) set(layer, key, real(layer, key) + real(group, key));
  }
  for (const char* key : {"opacity", "parallaxx", "parallaxy"}) {
    if (real(group, key, 1) != 1) set(layer, key, real(layer, key, 1) * real(group, key, 1));
  }
  if (text(group, "visible") == "0") set(layer, "visible", 0);
  if (layer.attribute("tintcolor").empty()) layer.append_copy(group.attribute("tintcolor"));
  if (!stated_blocking(layer) && layer_blocks(group)) set_property(layer, "blocks", true);
}

}  // namespace

void in_layer(Node layer, const std::function<void()>& read) {
  try {
    read();
  } catch (const ConfigError& error) {
    const Problem& problem = error.problems().front();
    throw ConfigError(fmt::format("layer {}: {}", text(layer, "name"), problem.message),
                      problem.where);
  }
}

Value json_property(Node node, std::string_view name) {
  const Value written = property(node, name);
  try {
    return written.is_null() ? written : parse_json(written.text(), "");
  } catch (const ConfigError& error) {
    throw ConfigError(fmt::format("the property {}: {}", name, error.problems().front().message));
  }
}

Layout::Layout(Node map, const std::string& path) : infinite_(text(map, "infinite") == "1") {
  if (const std::string_view orientation = text(map, "orientation"); orientation != "orthogonal") {
    throw ConfigError(fmt::format("this map is {:.40}, and only orthogonal maps can be loaded",
                                  orientation.empty() ? "of no orientation" : orientation));
  }
  collect(map);
  std::ptrdiff_t objects = 0;
  for (const Node layer : layers) {
    const auto items = layer.children("object");
    objects += std::distance(items.begin(), items.end());
  }
  if (objects > max_objects)
    throw ConfigError(fmt::format("there are more objects than the limit of {}", max_objects));
  if (infinite_) {
    extent = drawn_extent(path);
  } else {
    const Size size =
        checked_grid_size(whole(map, "width", 0, 1 << 30), whole(map, "height", 0, 1 << 30), path);
    extent = {0, 0, size.width, size.height};
  }
  // An object layer needs a bit a cell, and so next to nothing.
  const auto is_tiles = [](Node layer) { return is(layer, "layer"); };
  check_cells(extent.area() * std::count_if(layers.begin(), layers.end(), is_tiles),
              max_layer_cells);

  Value stated = json_property(map, own::border);
  ours = !stated.is_null();
  std::vector<int> border =
      ours ? ListOf{Integer{0, max_map_side}}.read(stated) : std::vector<int>();
  border.resize(4);
  frame.size = {extent.width - border[0] - border[2], extent.height - border[1] - border[3]};
  if (frame.area().empty())
    throw ConfigError(fmt::format("the property {} leaves no playing area", own::border));
  frame.bounds = {-border[0], -border[1], extent.width, extent.height};
  grid = {{whole(map, "tilewidth", 1, max_cell_size), whole(map, "tileheight", 1, max_cell_size)},
          frame.bounds};
  Value cell_size = ours ? property(map, "cell_size") : Value();
  frame.cell_size =
      cell_size.is_null() ? grid.tile.width : Integer{1, max_cell_size, "pixels"}.read(cell_size);
}

void Layout::collect(Node group) {
  for (const Node child : group.children()) {
    if (!is(child, "group") && !is(child, "layer") && !is(child, "objectgroup")) continue;
    if (is(group, "group")) inherit(child, group);
    is(child, "group") ? collect(child) : layers.push_back(child);
    if (layers.size() > max_layers)
      throw ConfigError(fmt::format("there are more layers than the limit of {}", max_layers));
  }
}

Rect Layout::drawn_extent(const std::string& path) const {
  std::int64_t total = 0;
  for (const Node layer : layers) {
    for (const Node chunk : layer.child("data").children("chunk"))
      check_cells(total += chunk_rect(chunk).area(), max_grid_cells);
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
  if (!infinite_) return decode_cells(data, data, std::size_t(extent.area()));
  std::vector<Gid> cells(std::size_t(extent.area()));
  for_each_tile(layer, [&](Cell cell, Gid gid) {
    cells[std::size_t(cell.y - extent.y) * std::size_t(extent.width) +
          std::size_t(cell.x - extent.x)] = gid;
  });
  return cells;
}

}  // namespace mapstage::tiled
