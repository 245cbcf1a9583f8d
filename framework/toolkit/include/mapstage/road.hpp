// What every road generator shares: its layers, and the rules of a right road.
//
// A clean road has no 2×2 block and no dead end but a spawn. Both hold by construction: a cell is
// laid only if it completes no block, and the route never turns straight back, so each of its
// inner cells has two neighbours. A branch that leads nowhere is taken up again.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "mapstage/brush.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/things.hpp"

namespace mapstage {

/// The settings and layers of a road generator. Declaring this is what makes generators swappable.
struct RoadSetup {
  explicit RoadSetup(Declaration& declare);

  int waypoint_count;
  bool clean;
  Reads<Mask> walkable;
  Reads<Points> enemy_start;
  Reads<Points> player_start;
  std::optional<Reads<Regions>> road_area;
  std::optional<Reads<Field>> cost;
  std::optional<Writes<Mask>> free;
  /// Road takes their place where it has no other way.
  Things things;
  Writes<Tiles> road;
  Writes<Points> waypoints;
  Writes<Paths> route;
  Brush brush;
};

/// A road under construction. It starts as the two spawns, with its head at the enemy start.
class Road {
 public:
  /// Fails the run if a spawn is blocked.
  Road(Run& run, const RoadSetup& setup);

  Run& run() const { return run_; }
  const RoadSetup& setup() const { return setup_; }

  /// Where road may go: walkable ground on which nothing was placed. If things that do not block
  /// part the spawns, the fewest of them are open too, and road takes their place.
  const Mask& open() const { return *open_; }
  bool is_open(std::span<const Cell> path) const {
    return std::all_of(path.begin(), path.end(), [this](Cell cell) { return open_->test(cell); });
  }
  /// Where waypoints are drawn.
  Rect area() const { return area_; }
  Cell start() const { return memory_.route.front(); }
  Cell goal() const { return goal_; }

  /// The road so far, with any that an earlier stage laid.
  const Mask& cells() const { return memory_.cells; }
  /// The cells driven so far, from the enemy start.
  std::span<const Cell> route() const { return memory_.route; }
  Cell head() const { return memory_.route.back(); }
  std::optional<Cell> before_head() const;

  /// Whether road may lie on this cell, given the road so far.
  bool can_lay(Cell cell) const {
    return open_->test(cell) &&
           (!setup_.clean || cells().test_near(cell) || !completes_block(cells().around(cell)));
  }

  /// The open cells that can be reached from the start. Fails the run if the goal is not one.
  const Mask& reachable() const;

  /// Drives along `leg`, which starts at the head and goes from neighbour to neighbour. Returns
  /// false, changing nothing, if the leg is empty or breaks a rule.
  bool extend(std::span<const Cell> leg);

  /// Takes the route back to its first `length` cells, and takes up the road that only the rest
  /// needed. `length` is at least 1.
  void rewind(std::size_t length);

  /// Lays a side road, which the route does not take. `path` starts on the road and obeys the rules
  /// of a leg. Returns how many cells became road; empty, changing nothing, if it breaks a rule.
  /// A branch cannot be taken back, so complete the route first.
  std::optional<std::size_t> branch(std::span<const Cell> path);

  /// Writes the layers, with the waypoints in driving order. The head must be at the goal, and
  /// the waypoints distinct and on the route.
  void finish(std::span<const Cell> waypoints);

 private:
  /// What a step of the route lies on. Stores to an enum of its own can alias no mask.
  enum class Lay : std::uint8_t { old_road, new_road };

  struct Memory {
    Mask cells;
    Mask open;
    Mask reachable;
    Mask waiting;
    std::vector<Cell> route;
    /// An item for each cell of the route, and spare ones.
    std::vector<Lay> lays;
    std::vector<Cell> branch_ends;
  };

  /// Appends `path` but for its first cell to the route, which is taken to have come from `behind`.
  bool drive(std::span<const Cell> path, Cell behind);
  /// Lays the route's cells from `at` while they go straight on and may be laid. Returns the end.
  std::size_t lay_straight(std::size_t at, Cell step);
  void take_up_dead_ends();
  void open_way_through_things();

  Run& run_;
  const RoadSetup& setup_;
  Memory& memory_;
  const Mask* open_;
  Rect area_;
  Cell goal_;
};

}  // namespace mapstage
