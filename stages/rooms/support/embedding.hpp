// A knot of loops, drawn in the plane with no crossing.
#pragma once

#include <map>

#include "mapstage/rooms.hpp"

namespace mapstage::stages::rooms {

struct Embedding {
  /// `members` are the rooms of one of the plan's blocks, first those that most need to be outside.
  /// Throws ConfigError, naming rooms, if some of their links must cross.
  Embedding(const RoomGraph& plan, std::span<const int> members, bool mirrored);

  /// A room's neighbours, clockwise from the corner that it has in a face.
  std::vector<int> around_from(int room, int face) const;

  std::vector<int> rooms;
  /// For each room, its neighbours clockwise.
  std::map<int, std::vector<int>> around;
  /// The rooms round each face, which lies to the left of the way from one to the next.
  std::vector<std::vector<int>> faces;
  /// The face to the left of the link from one room to another.
  std::map<std::pair<int, int>, int> left_of;
};

/// The part of a face's rim that earlier faces lack. Its first and last rooms are not new.
struct Ear {
  int face = 0;
  std::vector<int> way;
};

/// Every face but `outer`, starting at the first room, in such an order that those so far always
/// make a disc.
std::vector<Ear> ears_of(const Embedding& knot, int outer);

}  // namespace mapstage::stages::rooms
