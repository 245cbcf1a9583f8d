#include "mapstage/projection.hpp"

#include <cmath>

namespace mapstage {
namespace {

int floored(double value) { return int(std::floor(value)); }

}  // namespace

Position Projection::to_pixels(Position cells) const {
  if (!isometric()) return {cells.x * cell.width, cells.y * cell.height};
  return {(cells.x - cells.y + 1) * cell.width / 2, (cells.x + cells.y) * cell.height / 2};
}

Position Projection::to_cells(Position pixels) const {
  const Position plain{pixels.x / cell.width, pixels.y / cell.height};
  if (!isometric()) return plain;
  return {plain.y + plain.x - 0.5, plain.y - plain.x + 0.5};
}

Pixel Projection::centre(Cell at) const {
  const Position middle = to_pixels({at.x + 0.5, at.y + 0.5});
  return {floored(middle.x), floored(middle.y)};
}

Cell Projection::cell_at(Position pixels) const {
  const Position cells = to_cells(pixels);
  return {floored(cells.x), floored(cells.y)};
}

Rect Projection::box(Rect cells) const {
  const auto corner = [this](int x, int y) { return to_pixels({double(x), double(y)}); };
  const int left = floored(corner(cells.x, cells.bottom()).x);
  const int top = floored(corner(cells.x, cells.y).y);
  return {left, top, floored(corner(cells.right(), cells.y).x) - left,
          floored(corner(cells.right(), cells.bottom()).y) - top};
}

Position Projection::shift() const {
  return {isometric() ? 0 : -cell.width / 2.0, -cell.height / 2.0};
}

bool Projection::covers(Size tile, Size footprint) const {
  const bool is_column = footprint.width == 1 && !isometric();
  return tile.width > cell.width || (is_column && tile.height > cell.height);
}

}  // namespace mapstage
