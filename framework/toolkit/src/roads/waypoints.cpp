#include "mapstage/waypoints.hpp"

#include <fmt/format.h>

#include <utility>

#include "mapstage/placing.hpp"

namespace mapstage {
namespace {

/// After this many failed legs in a row, the head is taken to be stuck.
constexpr int misses_when_stuck = 12;
/// After this many without progress, a planned stretch settles for fewer waypoints.
constexpr int misses_of_a_stretch = 30;

class Tour {
 public:
  Tour(Road& road, const LayLegAhead& lay_leg)
      : road_(road),
        run_(road.run()),
        lay_leg_(lay_leg),
        memory_(run_.scratch<Memory>()),
        count_(std::size_t(road.waypoint_count())) {
    if (road.is_planned()) {
      memory_.undrawn = cropped(road.room(), road.area().clipped(road.room().bounds()));
    } else {
      memory_.undrawn = road.room();
    }
    for (const Cell end : {road.start(), road.goal()}) {
      if (memory_.undrawn.test(end)) memory_.undrawn.clear(end);
    }
    memory_.pending.clear();
    memory_.visited.clear();
    memory_.marks.clear();
  }

  std::span<const Cell> lead() {
    draw_missing();
    while (true) {
      run_.checkpoint();
      if (!memory_.pending.empty()) {
        visit_nearest();
      } else if (lay_leg_(road_.goal(), {})) {
        return memory_.visited;
      } else if (count_ == 0 && road_.follow_plan()) {
        return {};
      } else {
        note_failure();
        back_up();
      }
    }
  }

 private:
  struct Memory {
    /// The cells that may still become waypoints. For a stretch, it covers only the area.
    Mask undrawn;
    std::vector<Cell> pending;
    std::vector<Cell> visited;
    /// The length of the route before each visit.
    std::vector<std::size_t> marks;
  };

  void draw_missing() {
    Picker picker(memory_.undrawn, road_.area(), run_.random());
    while (memory_.pending.size() + memory_.visited.size() < count_) {
      const std::optional<Cell> cell = picker.pick([](Cell) { return true; });
      if (!cell && road_.is_planned()) {
        count_ = memory_.pending.size() + memory_.visited.size();
        return;
      }
      if (!cell) {
        run_.fail(
            fmt::format("the road area has room for only {} of the {} waypoints: ask for fewer, or "
                        "enlarge the map",
                        memory_.pending.size() + memory_.visited.size(), count_));
      }
      memory_.undrawn.clear(*cell);
      memory_.pending.push_back(*cell);
    }
  }

  Cell take_nearest() {
    std::vector<Cell>& pending = memory_.pending;
    const std::size_t nearest = nearest_to(road_.head(), pending);
    const Cell cell = std::exchange(pending[nearest], pending.back());
    pending.pop_back();
    return cell;
  }

  void visit_nearest() {
    const Cell waypoint = take_nearest();
    const std::size_t before = road_.route().size();
    // Spawns are never drawn, so road that no earlier stage laid is on the route already.
    const bool passed = road_.cells().test(waypoint) && !road_.earlier().test(waypoint);
    if (passed || (road_.can_lay(waypoint) && lay_leg_(waypoint, memory_.pending))) {
      memory_.visited.push_back(waypoint);
      memory_.marks.push_back(before);
      misses_ = 0;
      if (memory_.visited.size() > furthest_) {
        furthest_ = memory_.visited.size();
        failures_ = 0;
        retreats_ = 0;
      }
      return;
    }
    road_.rewind(before);
    memory_.undrawn.set(waypoint);
    note_failure();
    ++misses_ == misses_when_stuck ? back_up() : draw_missing();
  }

  /// Takes back the last legs and draws their waypoints again: more of them, the longer no
  /// progress is made.
  void back_up() {
    misses_ = 0;
    const std::size_t legs = 1 + run_.random().below(1 + retreats_++);
    for (std::size_t i = 0; i < legs && !memory_.visited.empty();) {
      if (!cornered_ || memory_.marks.back() < road_.route().size()) ++i;
      road_.rewind(memory_.marks.back());
      memory_.undrawn.set(memory_.visited.back());
      memory_.marks.pop_back();
      memory_.visited.pop_back();
    }
    draw_missing();
  }

  void note_failure() {
    if (!surveyed_) survey();
    if (road_.is_planned()) {
      if (++failures_ == misses_of_a_stretch) start_again(count_ / 2);
      return;
    }
    // A failed leg costs more on a larger map, so fewer are allowed there.
    const std::int64_t most =
        std::clamp<std::int64_t>((1 << 25) / run_.frame().bounds.area(), 100, 4000);
    if (++failures_ < most) return;
    if (!std::exchange(cornered_, true)) {
      failures_ = 0;
      retreats_ = 0;
      return;
    }
    run_.fail(
        fmt::format("the terrain leaves no {}way through {} waypoints to {}: {}ask for "
                    "fewer waypoints, or give the road more room",
                    road_.setup().clean ? "clean " : "", count_, run_.layer(road_.setup().to).name,
                    road_.setup().clean ? "set clean: false, " : ""));
  }

  void start_again(std::size_t count) {
    road_.rewind(1);
    memory_.pending.clear();
    memory_.visited.clear();
    memory_.marks.clear();
    count_ = count;
    failures_ = 0;
    furthest_ = retreats_ = 0;
  }

  /// Rules out the ground that no road can reach. Open maps seldom need this, so it waits for the
  /// first failure.
  void survey() {
    surveyed_ = true;
    const Mask& reachable = road_.reachable();
    memory_.undrawn &= cropped(reachable, memory_.undrawn.bounds());
    std::erase_if(memory_.pending, [&](Cell cell) { return !reachable.test(cell); });
  }

  Road& road_;
  Run& run_;
  const LayLegAhead& lay_leg_;
  Memory& memory_;
  std::size_t count_;
  bool surveyed_ = false;
  /// Whether backing up has been in vain. A head in a dead end "visits" the many waypoints that the
  /// road has passed already without moving, so from then on such visits do not count as legs.
  bool cornered_ = false;
  /// Failed legs in a row.
  int misses_ = 0;
  /// The most waypoints ever visited, and the failed legs and retreats since then.
  std::size_t furthest_ = 0;
  std::int64_t failures_ = 0;
  std::size_t retreats_ = 0;
};

}  // namespace

void lead_through_waypoints(Road& road, const LayLeg& lay_leg) {
  road.lay_stretches([&] {
    return visit_waypoints(road, [&](Cell to, std::span<const Cell>) { return lay_leg(to); });
  });
}

std::span<const Cell> visit_waypoints(Road& road, const LayLegAhead& lay_leg) {
  return Tour(road, lay_leg).lead();
}

std::size_t nearest_to(Cell from, std::span<const Cell> cells) {
  std::size_t nearest = 0;
  std::int64_t least = squared_distance(from, cells[0]);
  for (std::size_t i = 1; i < cells.size(); ++i) {
    const std::int64_t distance = squared_distance(from, cells[i]);
    nearest = distance < least ? i : nearest;
    least = std::min(least, distance);
  }
  return nearest;
}

std::span<const Cell> waypoints_along_route(Road& road) {
  struct Memory {
    std::vector<Cell> cells;
    Mask seen;
  };
  Memory& memory = road.run().scratch<Memory>();
  std::vector<Cell>& cells = memory.cells;
  const auto count = std::size_t(road.waypoint_count());
  if (count == 0) return {};
  for (const Rect within : {road.area(), road.cells().bounds()}) {
    memory.seen.reset(
        road.is_planned()
            ? bounding_rect(road.route()).joined(Rect::spanning(road.start(), road.goal()))
            : road.cells().bounds());
    memory.seen.set(road.start());
    memory.seen.set(road.goal());
    cells.clear();
    for (const Cell cell : road.route()) {
      if (!within.contains(cell) || memory.seen.test_near(cell)) continue;
      memory.seen.set(cell);
      cells.push_back(cell);
    }
    if (cells.size() >= count) break;
  }
  if (cells.size() <= count) return cells;
  // One from each of `count` equal stretches, so that they spread over the whole route.
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t first = i * cells.size() / count;
    cells[i] = cells[first + road.run().random().below((i + 1) * cells.size() / count - first)];
  }
  return std::span(cells).first(count);
}

}  // namespace mapstage
