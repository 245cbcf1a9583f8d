// Steering a road round whatever is in its way, so that a generator need only say where it would
// like the road to go.
#pragma once

#include "mapstage/path_finder.hpp"
#include "mapstage/road.hpp"

namespace mapstage {

/// Appends the cells of a line from the last cell of `path` to `to`, neighbour by neighbour.
void draw_line(std::vector<Cell>& path, Cell to);

/// The setting `turn_cost`, for a generator that lets the user choose it.
int declare_turn_cost(Declaration& declare);

class Router {
 public:
  /// `turn_cost` is the detour, in cells, that is worth saving one turn.
  explicit Router(Road& road, int turn_cost = 2);

  /// Extends the road to a cell by the cheapest way, and says whether it could.
  bool go_to(Cell to);

  /// Extends the road along `guide`, which starts at the head and goes from neighbour to
  /// neighbour. Where the guide crosses blocked ground, leaves the map or breaks a rule, the road
  /// goes round. Returns false, changing nothing, if it cannot reach the guide's end.
  bool follow(std::span<const Cell> guide);

  // Both of these lay nothing. The path is valid until the next search, and empty if there is none.

  /// The cheapest way that joins the road cleanly, if possible. Of two L-shaped ways,
  /// `horizontal_first` picks the one that sets off along x.
  std::span<const Cell> way(Cell from, Cell to, bool horizontal_first);
  /// The shortest way, if it is at most `slack` cells longer than on open ground.
  std::span<const Cell> short_way(Cell from, Cell to, int slack,
                                  std::optional<Cell> came_from = {});

 private:
  bool join(std::span<const Cell> path, std::size_t keep);
  std::optional<std::size_t> go_round(std::span<const Cell> guide, std::size_t stuck,
                                      std::size_t keep);

  Road& road_;
  PathFinder& finder_;
  PathQuery query_;
};

}  // namespace mapstage
