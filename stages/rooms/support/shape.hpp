// A drawn room in one of the ways that it may be turned, and where links can leave it.
#pragma once

#include "mapstage/layers.hpp"
#include "rooms/support/rects.hpp"

namespace mapstage::stages::rooms {

/// A place for a door. A link leaves it straight for the edge of the room's rectangle.
struct Port {
  Rect door;
  /// Where it passes that edge. In most rooms this is the door.
  Rect mouth;
  int side = 0;

  Port moved(Cell by) const { return {door.moved(by), mouth.moved(by), side}; }
  Rect tunnel() const { return door.joined(mouth); }
  /// The cells of a corridor straight out from the mouth.
  Rect lane(int length, int width) const {
    const Cell out = steps[side];
    const Cell first = Cell{mouth.x, mouth.y} + out;
    const Cell last =
        out.x == 0 ? Cell{width - 1, out.y * (length - 1)} : Cell{out.x * (length - 1), width - 1};
    return Rect::spanning(first, first + last);
  }
};

/// Sorts the ports of a room clockwise.
inline std::pair<int, int> clockwise(const Port& port) {
  const Cell along = steps[(port.side + 1) % 4];
  return {port.side, port.mouth.x * along.x + port.mouth.y * along.y};
}

/// Whether two ports of a room lie too close to be used together.
inline bool clash(const Port& a, const Port& b, int width) {
  return overlap(a.tunnel().grown(1), b.tunnel()) ||
         overlap(a.lane(width, width).grown(1), b.lane(width, width));
}

/// What a symbol of a room's drawing is to the layout.
enum class Matter : char {
  /// A wall, or nothing.
  solid,
  /// A thing that blocks.
  obstacle,
  bare_floor,
  /// Floor with a thing or a point on it.
  taken_floor,
  door
};

/// Its top left cell is (0, 0), and its outermost cells are closed but for doors.
struct Shape {
  /// `drawn` holds indexes into `matters`, where 0 is nothing. `width` is that of corridors. Throws
  /// ConfigError for a drawing that could never be a room.
  Shape(const Field& drawn, std::span<const Matter> matters, int width);

  Rect rect() const { return symbols.bounds(); }

  /// Doors to the outside are wall here.
  Field symbols;
  /// The rectangle round its open cells.
  Rect floor;
  /// The symbols of those doors; empty bounds if there are none, and a door may be anywhere.
  Field marks;
  /// Clockwise.
  std::vector<Port> ports;
  /// As many of them as can be used together.
  std::vector<Port> spread;
};

}  // namespace mapstage::stages::rooms
