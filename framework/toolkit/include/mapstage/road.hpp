// What every road generator shares. A road is three jobs: choosing the pairs of places, routing a
// centre line, and painting it. A generator does only the second.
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
#include "mapstage/selection.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/things.hpp"

namespace mapstage {

inline constexpr int max_road_width = 8;

/// The settings and layers of a road generator. Declaring this is what makes generators swappable.
struct RoadSetup {
  explicit RoadSetup(Declaration& declare);

  int waypoint_count;
  bool clean;
  int width;
  /// Whether lanes merge, or else keep apart.
  bool merges;
  int bridge_cost;
  std::optional<Selection> bridge;
  Reads<Mask> walkable;
  /// The slots of layers of points or regions.
  std::size_t from = 0;
  std::size_t to = 0;
  std::optional<std::size_t> through;
  std::optional<Reads<Regions>> road_area;
  std::optional<Reads<Field>> cost;
  std::optional<Writes<Mask>> free;
  Writes<Tiles> road;
  Writes<Points> waypoints;
  Writes<Paths> route;
  Brush brush;
  /// In an endless world, the side of the squares whose places are joined.
  int link_range = 0;
};

struct RoadPlan;

/// The centre line of a road under construction, with its head at the start.
///
/// Any road but one lane of one cell between two points is planned first, and cut into stretches at
/// its junctions and stops. Start, goal, route, area and open cells are then those of one stretch.
class Road {
 public:
  /// Fails the run if a place that the road must join is blocked.
  Road(Run& run, const RoadSetup& setup);

  Run& run() const { return run_; }
  const RoadSetup& setup() const { return setup_; }

  /// Where road may go: walkable ground on which nothing was placed. If things that do not block
  /// part the spawns, the fewest of them are open too, and road takes their place.
  const Mask& open() const { return *open_; }
  bool is_open(std::span<const Cell> path) const {
    return std::all_of(path.begin(), path.end(), [this](Cell cell) { return open_->test(cell); });
  }
  /// The open cells on which the road is free to turn: those away from bridges and other stretches.
  const Mask& room() const { return *room_; }
  /// Where waypoints are drawn.
  Rect area() const { return area_; }
  /// How many waypoints to pass. A planned stretch may pass fewer.
  int waypoint_count() const { return waypoint_count_; }
  bool is_planned() const { return plan_ != nullptr; }
  Cell start() const { return memory_.route.front(); }
  Cell goal() const { return goal_; }

  /// The road so far, with any that an earlier stage laid.
  const Mask& cells() const { return memory_.cells; }
  const Mask& earlier() const { return *earlier_; }
  /// The cells driven so far, from the start.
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

  /// Replaces the route by the planned line to the goal, which is always possible. Returns false if
  /// there is no plan.
  bool follow_plan();

  /// Calls `lay()` for each stretch, and writes the layers. It must bring the head to the goal, and
  /// return the waypoints, which are distinct and on the route.
  template <class LayStretch>
  void lay_stretches(LayStretch lay) {
    if (!plan_) return finish(lay());
    while (has_stretch()) end_stretch(lay());
    finish_plan();
  }

  /// The same for a generator that has laid the first stretch. Any others follow the plan.
  void finish(std::span<const Cell> waypoints);

 private:
  /// What a step of the route lies on. Stores to an enum of its own can alias no mask.
  enum class Lay : std::uint8_t { old_road, new_road };

  struct Memory {
    Mask cells;
    Mask open;
    Mask room;
    Mask reachable;
    /// Empty between calls of `end_route`.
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
  Rect whole_area() const;
  /// Checks the route, and writes its waypoints.
  void end_route(std::span<const Cell> waypoints);

  void start_plan();
  bool has_stretch() const;
  void start_stretch();
  /// Brings `room` and `open` up to date, where the road has changed within `changed`.
  void survey_room(Rect changed, std::span<const Cell> line);
  void end_stretch(std::span<const Cell> waypoints);
  void finish_plan();

  Run& run_;
  const RoadSetup& setup_;
  Memory& memory_;
  const Mask* open_;
  const Mask* room_;
  const Mask* earlier_;
  RoadPlan* plan_ = nullptr;
  Rect area_;
  /// Holds the planned line of this stretch, and its branches.
  Rect touched_;
  Cell goal_;
  int waypoint_count_;
};

}  // namespace mapstage
