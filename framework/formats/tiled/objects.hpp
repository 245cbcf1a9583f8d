// Where a Tiled object lies, and what it inherits.
#pragma once

#include <vector>

#include "tiled/look.hpp"
#include "tiled/tsx.hpp"

namespace mapstage::tiled {

/// How the positions of Tiled's objects lie on the map's cells.
struct PixelGrid {
  /// The pixels of a cell on the screen.
  Size tile;
  /// The position (0, 0) is the first corner of these.
  Rect bounds;
  bool isometric = false;
  /// That of the objects' layer, in pixels on the screen.
  Position offset{};

  /// The same for the objects of a layer.
  PixelGrid under(Node layer) const { return {tile, bounds, isometric, look_of(layer).offset}; }

  /// A cell in the units of positions. Isometric ones run along the sides of the diamond.
  Size unit() const { return isometric ? Size{tile.height, tile.height} : tile; }
  /// From steps between positions to steps on the screen.
  Transform slant() const;
  /// Where the box of the cell (0, 0) starts on Tiled's screen, in a map of this many rows.
  Position origin(int rows) const;

  /// The nearest cell within the bounds, or at most `beyond` them.
  Cell cell(Position position, int beyond = 0) const;
  Position corner(Cell cell) const {
    return {double(cell.x - bounds.x) * unit().width, double(cell.y - bounds.y) * unit().height};
  }
  Position centre(Cell cell) const {
    return corner(cell) + Position{double(unit().width >> 1), double(unit().height >> 1)};
  }
  /// What the offset adds to a position.
  Position drift() const { return slant().inverse().step(offset); }
};

struct Object {
  Node element;
  /// Null unless it shows a tile.
  const Tsx* tileset = nullptr;
  DrawnTile tile{};

  /// The tile's element, from which it inherits its class and properties.
  Node model() const { return tileset ? tileset->tile(tile.id).element : Node(); }
  std::string_view class_name() const;
  Properties properties() const;
};

/// The first column or row whose centre is at or past `position`, from 0 to `count`.
int first_centre(double position, int side, int count);
Position middle_of(const std::vector<Position>& points);

/// Moves an object.
void shift(Node object, Position by);

/// The child that gives its shape, such as <ellipse>. Empty for a rectangle or a tile.
Node shape_of(Node object);
/// A rectangle that is not turned and is no tile.
bool is_rectangle(Node object);
/// From the pixels of its tile to the screen, counted from the object's position.
Transform tile_place(const Object& object, bool isometric);
/// The corners of its shape, or the one position of a point.
std::vector<Position> outline(const Object& object, const PixelGrid& grid);
/// The cell that stands for it: that of its middle, of the start of a line, or of the foot of an
/// isometric tile.
Cell cell_of(const Object& object, const PixelGrid& grid);
/// The cells whose centres a rectangle covers, and at least one.
Rect rect_of(Node object, const PixelGrid& grid);

/// The outlines of a tile's collision shapes, in its pixels.
std::vector<std::vector<Position>> collision_shapes(const Tsx& tileset, int id);

}  // namespace mapstage::tiled
