#include "layout.hpp"

#include <cmath>

#include "mapstage/errors.hpp"

namespace mapstage::godot {

Layout::Layout(const Variant& tile_set) {
  enum Shape { square, isometric, half_offset };
  const int shape = tile_set["tile_shape"].as<int>();
  if (shape != square && shape != isometric) {
    throw ConfigError(std::string("the TileSet is ") +
                      (shape == half_offset ? "half-offset" : "hexagonal") +
                      ": maps need its tile shape to be Square or Isometric");
  }
  const auto size = tile_set["tile_size"].as<Cell>();
  projection_.cell = {size.x, size.y};
  if (shape == square) return;
  projection_.orientation = Orientation::isometric;
  order_ = Order(tile_set["tile_layout"].as<int>());
  by_columns_ = order_ <= Order::stacked_offset && tile_set["tile_offset_axis"];
  if (order_ == Order::stacked_offset)
    origin_ = by_columns_ ? Position{0, size.y / 2.0} : Position{size.x / 2.0, 0};
}

Cell Layout::coordinates(Cell cell) const {
  // In halves of a tile, from cell (0, 0).
  const int right = cell.x - cell.y;
  const int down = cell.x + cell.y;
  if (order_ == Order::diamond_down) return cell;
  if (order_ == Order::diamond_right) return {-cell.y, cell.x};
  if (order_ == Order::stairs_right) return {-cell.y, down};
  if (order_ == Order::stairs_down) return {right, cell.y};
  const int offset = order_ == Order::stacked_offset ? 1 : 0;
  // A shift rounds negative numbers down too.
  return by_columns_ ? Cell{right, (down + offset) >> 1} : Cell{(right + offset) >> 1, down};
}

Vector2 Layout::to_pixels(Position cells) const {
  const Position pixels = projection_.to_pixels(cells);
  return {float(pixels.x + origin_.x), float(pixels.y + origin_.y)};
}

Cell Layout::cell_at(Vector2 pixels) const {
  // Any cell must fit an int, and these functions turn what is no number into the bound.
  const auto bounded = [](double value) { return std::fmin(std::fmax(value, -1e9), 1e9); };
  return projection_.cell_at({bounded(pixels.x - origin_.x), bounded(pixels.y - origin_.y)});
}

}  // namespace mapstage::godot
