// Rooms and their links: as a plan, and as the layers of a map. Any stage that lists its rooms with
// RoomLayers can be followed by `locks`.
#pragma once

#include "mapstage/graphs.hpp"
#include "mapstage/stage.hpp"

namespace mapstage {

inline constexpr int max_planned_rooms = 2000;

inline constexpr std::string_view start_role = "start";
inline constexpr std::string_view boss_role = "boss";
/// The role of a room that was given none.
inline constexpr std::string_view plain_role = "room";

struct RoomGraph {
  struct Room {
    std::string role{plain_role};
    /// Empty unless the plan gave it one.
    std::string name{};
  };

  int size() const { return int(rooms.size()); }
  /// Returns its number.
  int add(Room room);
  void link(int a, int b);
  /// The first room of a role, in any letter case.
  std::optional<int> find(std::string_view role) const;
  /// The last of the rooms that are the most links away from `room`.
  int farthest_from(int room) const;
  /// The last room of the main path with the role boss, or else the goal.
  int boss() const;
  /// What a message calls a room.
  std::string label(int room) const;

  std::vector<Room> rooms;
  Adjacency links;
  /// The ends of the main path.
  int start = 0;
  int goal = 0;
};

/// Adds a row for each room to a records layer. Under `each`, the rows say which region they are
/// for.
void write_plan(const Run& run, Writes<Records> layer, const RoomGraph& plan);
/// The plan of this region, or else the one of the whole map. Throws ConfigError for rows that are
/// no plan.
RoomGraph read_plan(const Run& run, Reads<Records> layer);

/// Where a link passes the wall of the room `from`.
struct Doorway {
  Rect cells;
  int from = 0;
  int to = 0;
};

/// A stage's claim on the layers `rooms`, `doors` and `room_links`.
struct RoomLayers {
  explicit RoomLayers(Declaration& declare);

  /// `floors` has a rectangle for each room. Returns the regions that it added.
  std::span<Region> add(const Run& run, const RoomGraph& graph, std::span<const Rect> floors,
                        std::span<const Doorway> doorways) const;

  Writes<Regions> rooms;
  Writes<Points> doors;
  Writes<Paths> links;
};

/// The deepest room of the main path that has a role; without one, its last room. Null if there is
/// none.
const Region* last_main_room(const Regions& rooms, std::string_view role = {});
bool is_main(const Region& room);

/// The value of a region's or a point's property. It is null if there is none.
const Value& property_of(const Properties& properties, std::string_view name);

}  // namespace mapstage
