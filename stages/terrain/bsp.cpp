// A dungeon by binary space partitioning.
//
// Each cut leaves a lane as wide as a corridor between its two parts, and each room keeps a wall
// from the edge of its part. A corridor leaves its room straight for the lane and bends only there,
// so it never breaks into a third room or runs along a room's wall.
#include <fmt/format.h>

#include "mapstage/registry.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/rooms.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/terrain.hpp"

namespace mapstage::stages {
namespace {

struct Style {
  int min_room;
  int max_room;
  int corridor;
  double loops;
};

/// Swaps x and y if `turned`, so that every cut can be treated as one between left and right.
constexpr Rect seen(Rect rect, bool turned) {
  return turned ? Rect{rect.y, rect.x, rect.height, rect.width} : rect;
}

constexpr int shared_rows(Rect a, Rect b) {
  return std::min(a.bottom(), b.bottom()) - std::max(a.y, b.y);
}

class Dungeon {
 public:
  Dungeon(const Style& style, const Frame& frame, Random& random)
      : floor(frame.bounds), style_(style), random_(random) {
    // About as many as there will be. To grow these would take as long as to fill them.
    const int side = (style.min_room + style.max_room) / 2 + 2;
    const auto most = std::size_t(frame.area().area() / (std::int64_t{side} * side)) + 1;
    rooms.reserve(most);
    parts_.reserve(most);
    doorways.reserve(3 * most);
    divide(frame.area());
  }

  Mask floor;
  std::vector<Rect> rooms;
  /// Both ends of each corridor in turn.
  std::vector<Doorway> doorways;

  /// The main path is about the longest way through the rooms.
  RoomGraph graph() const {
    RoomGraph graph{std::vector<RoomGraph::Room>(rooms.size()), Adjacency(rooms.size())};
    for (std::vector<int>& links : graph.links) links.reserve(4);
    for (std::size_t i = 0; i < doorways.size(); i += 2)
      graph.link(doorways[i].from, doorways[i].to);
    graph.start = graph.farthest_from(0);
    graph.goal = graph.farthest_from(graph.start);
    graph.rooms[graph.goal].role = boss_role;
    graph.rooms[graph.start].role = start_role;
    return graph;
  }

  /// The step along the wall that a doorway is in.
  Cell along(const Doorway& doorway) const {
    return shared_rows(doorway.cells, rooms[doorway.from]) > 0 ? Cell{0, 1} : Cell{1, 0};
  }

 private:
  /// The rooms of a part are numbered consecutively, after those of the parts before it.
  void divide(Rect part) {
    const int least = style_.min_room + 2;
    const bool turned = part.height > part.width;
    const Rect whole = seen(part, turned);
    const int spare = whole.width - 2 * least - style_.corridor;
    if (spare < 0 || whole.width <= style_.max_room + 2) return add_room(part);

    // Cuts of long parts stay off the ends, which keeps the depth logarithmic.
    const int slack = std::max(0, whole.width / 4 - least);
    const int lane = whole.x + least + random_.between(std::min(slack, spare / 2), spare - slack);
    const int beyond = lane + style_.corridor;
    const std::size_t first = rooms.size();
    divide(seen({whole.x, whole.y, lane - whole.x, whole.height}, turned));
    const std::size_t middle = rooms.size();
    divide(seen({beyond, whole.y, whole.right() - beyond, whole.height}, turned));
    join_across(lane, turned, first, middle);
  }

  void add_room(Rect part) {
    const auto span = [&](int start, int length) {
      const int most = std::min(style_.max_room, length - 2);
      const int size = random_.between(std::max(style_.min_room, most * 2 / 3), most);
      return std::pair(start + 1 + random_.between(0, length - 2 - size), size);
    };
    const auto [x, width] = span(part.x, part.width);
    const auto [y, height] = span(part.y, part.height);
    parts_.push_back(part);
    floor.fill(rooms.emplace_back(Rect{x, y, width, height}));
  }

  /// Joins one pair of the rooms that face each other across the lane, and others by chance.
  void join_across(int lane, bool turned, std::size_t first, std::size_t middle) {
    const auto part = [&](std::size_t room) { return seen(parts_[room], turned); };
    facing_.clear();
    // The parts along each side of the lane come in order.
    for (std::size_t left = first, right = middle; left < middle && right < rooms.size();) {
      if (part(left).right() != lane) {
        ++left;
      } else if (part(right).x != lane + style_.corridor) {
        ++right;
      } else {
        if (shared_rows(part(left), part(right)) > 0) facing_.emplace_back(left, right);
        part(left).bottom() < part(right).bottom() ? ++left : ++right;
      }
    }
    const std::size_t needed = random_.below(facing_.size());
    for (std::size_t i = 0; i < facing_.size(); ++i) {
      if (i != needed && !random_.chance(style_.loops)) continue;
      add_corridor(int(facing_[i].first), int(facing_[i].second), lane, turned);
    }
  }

  void add_corridor(int first, int second, int lane, bool turned) {
    const Rect left = seen(rooms[first], turned);
    const Rect right = seen(rooms[second], turned);
    const int width = style_.corridor;
    int from = left.y + (left.height - width) / 2;
    int to = right.y + (right.height - width) / 2;
    if (const int spare = shared_rows(left, right) - width; spare >= 0) {
      const int corner = spare >= 2 ? 1 : 0;  // A door looks better away from the corner.
      from = to = std::max(left.y, right.y) + random_.between(corner, spare - corner);
    }
    floor.fill(seen({left.right(), from, lane - left.right(), width}, turned));
    floor.fill(seen({lane, std::min(from, to), width, std::abs(from - to) + width}, turned));
    floor.fill(seen({lane, to, right.x - lane, width}, turned));
    doorways.push_back({seen({left.right(), from, 1, width}, turned), first, second});
    doorways.push_back({seen({right.x - 1, to, 1, width}, turned), second, first});
  }

  const Style& style_;
  Random& random_;
  /// The part that each room lies in.
  std::vector<Rect> parts_;
  std::vector<std::pair<std::size_t, std::size_t>> facing_;
};

class Bsp final : public Stage {
 public:
  static About about() {
    return {"bsp", 2, "Cuts the map into rooms, and joins them by corridors with doors.", 1};
  }

  explicit Bsp(Declaration& declaration) : Stage(declaration) {
    const Size size = declaration.frame().size;
    if (room_size_[0] + 2 > std::min(size.width, size.height)) {
      declaration.reject("room_size",
                         fmt::format("a room of {0}×{0} cells and its walls do not fit a map of "
                                     "{1}×{2}: lower room_size, or enlarge the map",
                                     room_size_[0], size.width, size.height));
    }
    if (corridor_ > room_size_[0]) {
      declaration.reject("corridor_width",
                         "corridors are wider than the smallest room: lower corridor_width, or "
                         "raise room_size");
    }
  }

  void run(Run& run) const override {
    if (room_size_[0] + 2 > std::min(run.frame().size.width, run.frame().size.height))
      run.fail("no room fits: lower room_size, or leave such parts out with a group's min_size");
    const Style style{room_size_[0], room_size_[1], corridor_, loops_};
    Dungeon dungeon(style, run.frame(), run.random());
    plan_.lay(run, std::move(dungeon.floor));
    if (listed_) listed_->add(run, dungeon.graph(), dungeon.rooms, dungeon.doorways);

    const Mask& walkable = run[plan_.layers().walkable];
    Mask open = plan_.layers().canvas(run);
    open &= walkable;
    const Mask things = cells_of(run.map(), Role::thing);
    const Painter doors(run, door_);
    for (const Doorway& doorway : dungeon.doorways) {
      const Rect gap = doorway.cells;
      const Cell along = dungeon.along(doorway);
      // A door needs a wall at each end, and other terrain may have closed the gap.
      Cell cell{gap.x, gap.y};
      if (!run.random().chance(doors_) || walkable.test(cell - along)) continue;
      while (gap.contains(cell) && open.test(cell)) cell = cell + along;
      if (gap.contains(cell) || walkable.test(cell)) continue;
      if (any_in(things, gap)) {
        run.corrects("a thing stood on a door");
        continue;
      }
      for (cell = {gap.x, gap.y}; gap.contains(cell); cell = cell + along) doors.put(cell);
    }
  }

 private:
  std::array<int, 2> room_size_ =
      declare().setting("room_size", Interval{{1, max_map_side, "cells"}}, Value::List{4, 10},
                        "The least and the greatest length of a room's side, without its walls.");
  int corridor_ =
      declare().setting("corridor_width", Integer{1, 64, "cells"}, 1, "The width of corridors.");
  double loops_ = declare().setting(
      "loops", Number{0, 1}, 0.2,
      "The chance of an extra corridor between neighbouring rooms. With 0 there are no more "
      "corridors than it takes to join the rooms.");
  double doors_ = declare().setting("doors", Number{0, 1}, 0.75,
                                    "The chance of a door where a corridor enters a room.");
  std::string door_name_ =
      declare().setting("door", Text{}, "door", "The meaning of a door. Doors are walkable.");
  FloorPlan plan_{declare(), "floor", "wall"};
  Brush door_ = plan_.layers().door(declare(), door_name_);
  std::optional<RoomLayers> listed_ =
      declare().setting("rooms", Flag{}, true,
                        "Lists the rooms, their doorways and their links, as the stage rooms does.")
          ? std::optional(RoomLayers(declare()))
          : std::nullopt;
};

}  // namespace

void add_bsp(Registry& registry) { registry.add<Bsp>(); }

}  // namespace mapstage::stages
