// The order in which to build a plan, so that no loop shuts in a room that still lacks a link.
//
// Each knot of loops is embedded in the plane and built face by face, outward from its first one.
// The doors of a room then have to follow the embedding clockwise. What hangs on a room is built
// smallest first, which leaves few doors waiting at any time.
#pragma once

#include "mapstage/rooms.hpp"

namespace mapstage::stages::rooms {

/// One link.
struct Step {
  /// A room that is built; -1 at the first step.
  int from = -1;
  /// A new room, unless the step closes a face.
  int to = 0;

  /// On the way round a face: the room after `to`, and the door at which the way ends, as its room
  /// and the room that it leads to.
  int next = -1;
  std::pair<int, int> closing{-1, -1};
  /// The new rooms of that way up to `to`, and after it.
  int done = 0;
  int left = 0;

  /// The rooms round the face that it closes, anticlockwise.
  std::vector<int> face{};
  /// How many rooms later steps add.
  int later = 0;
};

struct BuildOrder {
  /// Throws ConfigError, naming rooms, for a plan that is not connected or not planar.
  BuildOrder(const RoomGraph& plan, Random& random);

  std::vector<Step> steps;
  /// Each room's neighbours. For a room on a loop they are in clockwise order.
  Adjacency around;
  std::vector<bool> on_loop;
  /// For each room, how many rooms are built from the link or the knot that leads to it.
  std::vector<int> behind;
};

}  // namespace mapstage::stages::rooms
