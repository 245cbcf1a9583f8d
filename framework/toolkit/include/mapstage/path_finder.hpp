// Cheapest paths on a grid, by Boost.Graph's A*.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "mapstage/meanings.hpp"

namespace mapstage {

inline constexpr int max_turn_cost = 100'000;

/// The cost of the cheapest open cell, which `PathQuery::least_cost` wants. To know a `floor` that
/// it cannot be below saves time.
int least_cost(const Field& cost, const Mask& open, int floor = 1);

struct PathQuery {
  /// The cells that the path may enter.
  const Mask& open;
  Cell from;
  Cell to;
  /// What entering each cell costs, held to 1..max_cell_cost; without it, 1. Has the bounds of
  /// `open`.
  const Field* cost = nullptr;
  /// No open cell may be cheaper than this. The closer it is, the faster the search.
  int least_cost = 1;
  /// Added for each change of direction after the first step, held to 0..max_turn_cost.
  int turn_cost = 0;
  /// Among equally cheap paths, prefer one that sets off along x, or else along y.
  bool horizontal_first = true;

  /// With this, the path is to join a road cleanly. A step that would complete a 2×2 block of
  /// road, or go straight back, costs as much as a long detour. It is not forbidden, because a
  /// hopeless search would then flood the map; so check the result, as `Road::extend` does.
  const Mask* clean_road = nullptr;
  /// The cell from which the road came to `from`.
  std::optional<Cell> came_from{};

  /// Above 0, ways that cost more than this are not sought.
  int max_cost = 0;

  /// Above 1, `clean_road` holds the centre lines of a road this wide, and it is unclean to run
  /// beside one so closely that the two would touch.
  int road_width = 1;
  /// Forbids the unclean steps after all.
  bool strictly_clean = false;
  /// The cells on which the path may not turn, such as those of a bridge. Needs a `turn_cost`.
  const Mask* straight = nullptr;
  /// Says that `least_cost` may be more than an open cell costs. The search then presses on toward
  /// the goal, and its path may not be the cheapest.
  bool overestimates = false;
};

/// Keeps its memory from query to query, and only ever takes some for the ground that it explores.
class PathFinder {
 public:
  PathFinder();
  PathFinder(const PathFinder&) = delete;
  PathFinder& operator=(const PathFinder&) = delete;
  ~PathFinder();

  /// The path with both ends, valid until the next query; empty if there is none.
  std::span<const Cell> find(const PathQuery& query);

 private:
  struct Memory;
  std::unique_ptr<Memory> memory_;
};

}  // namespace mapstage
