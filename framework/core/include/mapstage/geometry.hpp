// Cells, sizes and rectangles. x grows right and y down; "neighbours" are the four side neighbours.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace mapstage {

struct Cell {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(Cell, Cell) = default;
  friend constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
};

struct Pixel {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(Pixel, Pixel) = default;
};

struct Size {
  int width = 0;
  int height = 0;

  friend constexpr bool operator==(Size, Size) = default;
};

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  /// The smallest rectangle that holds both cells.
  static constexpr Rect spanning(Cell a, Cell b) {
    const Cell low{std::min(a.x, b.x), std::min(a.y, b.y)};
    return {low.x, low.y, std::max(a.x, b.x) - low.x + 1, std::max(a.y, b.y) - low.y + 1};
  }

  /// One past the last column.
  constexpr int right() const { return x + width; }
  /// One past the last row.
  constexpr int bottom() const { return y + height; }
  constexpr bool empty() const { return width <= 0 || height <= 0; }
  constexpr std::int64_t area() const { return std::int64_t{width} * height; }

  constexpr bool contains(Cell cell) const {
    return unsigned(cell.x) - unsigned(x) < unsigned(width) &&
           unsigned(cell.y) - unsigned(y) < unsigned(height);
  }

  /// Of two middle rows or columns, the second.
  constexpr Cell middle() const { return {x + width / 2, y + height / 2}; }

  constexpr Rect moved(Cell by) const { return {x + by.x, y + by.y, width, height}; }

  constexpr Rect grown(int margin) const {
    return {x - margin, y - margin, width + 2 * margin, height + 2 * margin};
  }

  /// The part that lies inside `other`.
  constexpr Rect clipped(Rect other) const {
    const Cell low{std::max(x, other.x), std::max(y, other.y)};
    return {low.x, low.y, std::max(0, std::min(right(), other.right()) - low.x),
            std::max(0, std::min(bottom(), other.bottom()) - low.y)};
  }

  /// The smallest rectangle that holds both.
  constexpr Rect joined(Rect other) const {
    if (empty() || other.empty()) return empty() ? other : *this;
    const Cell low{std::min(x, other.x), std::min(y, other.y)};
    return {low.x, low.y, std::max(right(), other.right()) - low.x,
            std::max(bottom(), other.bottom()) - low.y};
  }

  friend constexpr bool operator==(Rect, Rect) = default;
};

/// One step north, east, south and west. A "side" is an index into this.
inline constexpr std::array<Cell, 4> steps{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

constexpr std::array<Cell, 4> neighbours(Cell cell) {
  return {cell + steps[0], cell + steps[1], cell + steps[2], cell + steps[3]};
}

constexpr int manhattan(Cell a, Cell b) {
  return (a.x < b.x ? b.x - a.x : a.x - b.x) + (a.y < b.y ? b.y - a.y : a.y - b.y);
}

constexpr std::int64_t squared_distance(Cell a, Cell b) {
  const std::int64_t dx = a.x - b.x;
  const std::int64_t dy = a.y - b.y;
  return dx * dx + dy * dy;
}

/// The longest side of a map, in cells.
inline constexpr int max_map_side = 16384;
/// The widest border, in cells.
inline constexpr int max_margin = 64;
/// The largest cell, in pixels. It keeps every pixel position within an int.
inline constexpr int max_cell_size = 4096;

/// The measures of a map.
struct Frame {
  /// That of the playing area.
  Size size;
  /// Pixels along a cell's side.
  int cell_size = 64;
  /// What the layers cover: the playing area and any border around it.
  Rect bounds;
  /// The playing area's top left cell. It is (0, 0), except in a window of an endless world.
  Cell origin{};
  /// Whether the world goes on beyond the bounds.
  bool endless = false;

  constexpr Rect area() const { return {origin.x, origin.y, size.width, size.height}; }

  /// These cells of an endless world.
  constexpr Frame window(Rect cells) const {
    return {{cells.width, cells.height}, cell_size, cells, {cells.x, cells.y}, true};
  }

  /// The pixel at the cell's centre. Far out in an endless world, that does not fit an int.
  constexpr Pixel to_pixel(Cell cell) const {
    return {cell.x * cell_size + cell_size / 2, cell.y * cell_size + cell_size / 2};
  }

  constexpr Cell to_cell(Pixel pixel) const {
    const auto floored = [this](int value) { return value / cell_size - (value % cell_size < 0); };
    return {floored(pixel.x), floored(pixel.y)};
  }

  friend constexpr bool operator==(const Frame&, const Frame&) = default;
};

}  // namespace mapstage
