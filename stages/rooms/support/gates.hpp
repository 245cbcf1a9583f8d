// Chooses which doorways to lock, and in which order.
#pragma once

#include "mapstage/locks.hpp"

namespace mapstage::stages::rooms {

/// The doorways that one key opens: all those by which a room can be reached from the start.
struct Gate {
  std::vector<int> doorways;
  /// The zones for its key, best first. They can be reached once the earlier gates are open.
  std::vector<int> hiding_places{};
  /// How many of them, from the first, only the gate before this one has opened.
  std::size_t new_places = 0;
};

/// `rooms` are the zones that are rooms, and `lockable` says which doorways can take a lock. The
/// gates are in the order of opening, and there are fewer than `count` only if no more are left.
/// Without a `goal` that lies ahead, the farthest room is taken.
std::vector<Gate> choose_gates(const Zones& zones, std::span<const int> rooms,
                               const std::vector<bool>& lockable, int start, int goal, int count,
                               Random& random);

}  // namespace mapstage::stages::rooms
