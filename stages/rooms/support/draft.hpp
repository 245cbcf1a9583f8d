// A layout that is being built.
#pragma once

#include <algorithm>

#include "rooms/support/board.hpp"
#include "rooms/support/build_order.hpp"
#include "rooms/support/layout.hpp"

namespace mapstage::stages::rooms {

/// One end of a link: a room, and the room that it leads to.
using LinkEnd = std::pair<int, int>;

/// The ground in front of a door whose link is still to be built. It is kept clear.
struct Porch {
  LinkEnd end;
  Port port;
  /// With the wall round it.
  Rect rect;
  /// How many rooms are to be built from there.
  int rooms = 0;
};

struct Draft {
  /// Whether floor may come there. The porch of `but` does not count.
  bool is_open(Rect floor, LinkEnd but = {-1, -1}) const {
    return board.is_clear(floor) && std::ranges::none_of(porches, [&](const Porch& porch) {
             return overlap(floor, porch.rect) && porch.end != but;
           });
  }

  /// The first square of a door's corridor.
  Rect doorstep(const Port& port) const { return port.lane(wish.width, wish.width); }
  Rect porch_floor(const Port& port) const {
    return port.lane(wish.width + 2 + slack / 4, wish.width);
  }
  Port exit(int room, int to) const { return layout.rooms[room].exit(to); }

  /// Those of the room that a step adds.
  std::vector<Porch> porches_of(const Step& step, const PlacedRoom& room) const {
    std::vector<Porch> own;
    for (const auto& [drawn, to] : room.exits) {
      if (to == step.from) continue;
      const Port port = drawn.moved(room.origin);
      const bool closes = to == step.next && step.left == 0;
      own.push_back(
          {{step.to, to}, port, porch_floor(port).grown(1), closes ? 0 : order.behind[to]});
    }
    return own;
  }

  const BuildOrder& order;
  const Corridors wish;
  const Size size;
  /// About the distance from the middle of one room to that of the next.
  const int pitch;
  Board board;
  Layout layout;
  std::vector<Porch> porches{};
  /// How much longer than wished the corridor of the present step may be.
  int slack = 0;
};

}  // namespace mapstage::stages::rooms
