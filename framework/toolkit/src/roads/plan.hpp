// The plan of a road that is more than one lane of one cell between two points.
//
// The plan settles what lanes must agree on: who goes where, where they join, and where they
// bridge. It is cut into stretches at every junction and stop. A generator then shapes one stretch
// at a time, away from all the others, and can always fall back on the planned line.
//
// All of this works on centre lines. A "place" is a cell on which the road's square can be centred.
#pragma once

#include "mapstage/road.hpp"

namespace mapstage {

/// The places that a road may use.
struct RoadGround {
  void survey(const Run& run, const RoadSetup& setup);

  /// The cells that the road covers, from its centre line.
  Rect shape;
  /// Turns centre lines into the cells that their road covers.
  void widen(Mask& places) const;
  /// The places on walkable ground where nothing stands.
  Mask bare;
  /// Those, and the places where road would remove a thing or be a bridge.
  Mask passable;
  /// The places where it would be a bridge.
  Mask spans;
  /// The places on the road of earlier stages.
  Mask earlier;
  /// The cells of the points that the road joins.
  Mask ends;
};

/// What one route is to do.
struct Journey {
  /// The cells of its ends, which a wide road covers but may not be centred on.
  Cell from;
  Cell to;
  /// The places of its ends, and between them those of `through`.
  std::vector<Cell> stops;
};

[[noreturn]] void fail_on_blocked_end(const Run& run, std::size_t slot, Cell cell);

/// The edges of a minimum spanning tree as the crow flies, as they join it from the first cell on.
/// Each is the index of the cell that joins, and that of the cell that it is joined to.
std::vector<std::pair<std::size_t, std::size_t>> spanning_tree(const Run& run,
                                                               std::span<const Cell> cells);

/// In the order of the sources. In a network, each ends at a place that an earlier one has reached.
std::vector<Journey> choose_journeys(const Run& run, const RoadSetup& setup,
                                     const RoadGround& ground);

/// A centre line for each journey. Fails the run if there is no way.
std::vector<std::vector<Cell>> plan_lines(Run& run, const RoadSetup& setup, RoadGround& ground,
                                          std::span<const Journey> journeys);

/// For an endless world: lays the road between its squares, and returns the plots in which to lay
/// the rest. The cells that each must join are handed over as its waypoints.
std::vector<Plot> plots_between_gates(Run& run, const RoadSetup& setup);

/// Whether this turn is in such a plot.
inline bool is_between_gates(const Run& run) { return run.whole().frame().endless; }

/// There, roads are long, and two that ran side by side would show. They keep this far apart.
inline constexpr int gap_between_roads = 6;

struct RoadPlan {
  void make(Run& run, const RoadSetup& setup);
  /// Once every stretch is laid: adds a path for each journey.
  void write_routes(Paths& paths) const;

  struct Stretch {
    /// As planned, and later as laid.
    std::vector<Cell> cells;
    int waypoints = 0;
  };
  struct Step {
    std::size_t stretch = 0;
    bool backward = false;
  };

  RoadGround ground;
  std::vector<Journey> journeys;
  std::vector<Stretch> stretches;
  /// For each journey, its stretches in driving order.
  std::vector<std::vector<Step>> routes;
  /// The cells of all the planned lines.
  Mask lines;
  /// That of the cheapest place, if the map has costs.
  int least_cost = 1;
  /// The stretches that are yet to be laid. The last is the present one.
  std::vector<std::size_t> waiting;
};

/// Whether a road of this width, painted on the centre lines `cells`, has a square that is one cell
/// wider near any cell of `path`.
bool has_wide_block(const Mask& cells, std::span<const Cell> path, int width);

}  // namespace mapstage
