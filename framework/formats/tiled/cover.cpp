#include "tiled/cover.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tiled/conventions.hpp"

namespace mapstage::tiled {
namespace {

/// Rows times corners, summed over a map's objects.
constexpr std::int64_t max_cover_work = 20'000'000;

}  // namespace

bool Cover::fill(const std::vector<Position>& polygon, const PixelGrid& grid) {
  const auto [low, high] = std::minmax_element(polygon.begin(), polygon.end(),
                                               [](Position a, Position b) { return a.y < b.y; });
  const int top = first_centre(low->y, grid.unit().height, grid.bounds.height);
  const int bottom = first_centre(high->y, grid.unit().height, grid.bounds.height);
  work_ += std::int64_t(polygon.size()) * std::max(1, bottom - top);
  if (work_ > max_cover_work) {
    throw ConfigError(
        fmt::format("the shapes that block are past the limit of {} corners times rows covered",
                    max_cover_work));
  }
  bool any = false;
  std::vector<int> crossings;
  for (int row = top; row < bottom; ++row) {
    const double y = (row + 0.5) * grid.unit().height;
    crossings.clear();
    Position a = polygon.back();
    for (const Position b : polygon) {
      if ((a.y <= y) != (b.y <= y)) {
        const double x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
        crossings.push_back(first_centre(x, grid.unit().width, grid.bounds.width));
      }
      a = b;
    }
    std::sort(crossings.begin(), crossings.end());
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
      const int width = crossings[i + 1] - crossings[i];
      cells.fill({grid.bounds.x + crossings[i], grid.bounds.y + row, width, 1});
      any = any || width > 0;
    }
  }
  return any;
}

void Cover::add(const Object& object, const PixelGrid& grid) {
  if (!object.element.child("polyline").empty()) return;
  // An isometric tile stands upright, and hides cells that it does not touch.
  if ((grid.isometric && object.tileset) || !fill(outline(object, grid), grid))
    cells.set(cell_of(object, grid));
}

void Cover::add_if_blocking(const Object& object, std::optional<bool> all_block,
                            const PixelGrid& grid, const Legend& legend, const Meanings& meanings) {
  const std::optional<bool> own = stated_blocking(object.element);
  if (const std::optional<bool> stated = own ? own : all_block; stated || !object.tileset) {
    if (stated.value_or(false)) add(object, grid);
    return;
  }
  if (spawn_of(object.element, object.class_name()) ||
      !object.tileset->symbol(object.tile.id, 0, legend, meanings).blocks)
    return;
  const Position at{real(object.element, "x"), real(object.element, "y")};
  const Transform place = Transform::moving(at + grid.drift()) * grid.slant().inverse() *
                          tile_place(object, grid.isometric);
  const auto shapes = collision_shapes(*object.tileset, object.tile.id);
  if (shapes.empty()) add(object, grid);
  for (std::vector<Position> shape : shapes) {
    std::ranges::transform(shape, shape.begin(), place);
    if (!fill(shape, grid)) cells.set(grid.cell(middle_of(shape)));
  }
}

std::vector<Cell> colliding_cells(const Tsx& tileset, const DrawnTile& tile, PixelGrid grid) {
  const auto shapes = collision_shapes(tileset, tile.id);
  if (shapes.empty()) return {};
  constexpr int reach = 64;
  grid.bounds = Rect{0, 0, 1, 1}.grown(reach);
  const Position corner{grid.isometric ? -grid.tile.width / 2.0 : 0, 0};
  const Transform place = Transform::moving(grid.corner({})) * grid.slant().inverse() *
                          Transform::moving(corner) * tileset.on_cell(tile, grid.tile);
  Cover cover(grid.bounds);
  for (std::vector<Position> shape : shapes) {
    std::ranges::transform(shape, shape.begin(), place);
    cover.fill(shape, grid);
  }
  std::vector<Cell> found;
  cover.cells.for_each([&](Cell cell) { found.push_back(cell); });
  return found;
}

}  // namespace mapstage::tiled
