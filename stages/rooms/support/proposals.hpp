// Random places for the next room, and how good each is.
#pragma once

#include "rooms/support/draft.hpp"

namespace mapstage::stages::rooms {

/// Whether a room faces the door that it is reached from, or its corridor may bend.
enum class Bends { never, within_wish, freely };

struct Proposal {
  PlacedRoom room;
  /// The length of its corridor, if that is straight. Any other is still to be found.
  std::optional<int> length{};
  /// How much longer than the shortest way that one may be.
  int detour = 0;
  /// In cells, roughly. Lower is better.
  int score = 0;
};

/// One try at a place for the room that `step` adds, with a door for each of its links.
std::optional<Proposal> propose(const Draft& draft, const Step& step, const Shape& shape,
                                Bends bends, Random& random);

}  // namespace mapstage::stages::rooms
