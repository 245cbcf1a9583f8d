// Finds a place for each room of a plan, and a way for each link.
#pragma once

#include <algorithm>

#include "rooms/support/templates.hpp"

namespace mapstage::stages::rooms {

struct Corridors {
  int width = 1;
  /// The lengths that are wished for. 0 is door to door.
  int shortest = 0;
  int longest = 0;
};

struct PlacedRoom {
  int template_id = 0;
  const Shape* shape = nullptr;
  /// Where the shape's cell (0, 0) lies.
  Cell origin{};
  /// The port of each link, in the shape's coordinates, with the room that it leads to.
  std::vector<std::pair<Port, int>> exits{};

  Rect rect() const { return shape->rect().moved(origin); }
  /// The port of the link to a room, on the map.
  Port exit(int to) const {
    return std::ranges::find(exits, to, &std::pair<Port, int>::second)->first.moved(origin);
  }
};

struct Layout {
  std::vector<PlacedRoom> rooms;
  /// The floor between the rooms' rectangles.
  std::vector<Rect> corridors;
};

/// Casts the plan. Throws ConfigError, naming the cause, if the templates or a map of this size
/// plainly cannot hold it.
Casting cast_to_fit(const RoomGraph& plan, const Templates& templates, Size size);

/// Floor comes only on the cells of `space`, and two stretches of it touch only where the plan has
/// a link. The effort is in step with the number of rooms. Throws ConfigError, naming a room, if
/// that is not enough.
Layout lay_out(Run& run, const RoomGraph& plan, const Templates& templates, Corridors corridors,
               Mask space);

}  // namespace mapstage::stages::rooms
