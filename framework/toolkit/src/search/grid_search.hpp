// The search that can price turns and keep a road clean.
//
// Where turns cost something, a cell has two vertices, one for each axis of arrival.
#pragma once

#include <cstdlib>

#include "guide.hpp"
#include "mapstage/shapes.hpp"
#include "search_base.hpp"

namespace mapstage {

/// Which edges a search is given. The first two are enough on open ground, where they keep the
/// queue nearly empty; any way that they find is a cheapest one.
enum class Moves {
  /// Whole straight runs toward the goal: the two L shapes, which alone are ideal if turns cost.
  ideal_runs,
  /// Single steps toward the goal.
  ideal_steps,
  all
};

/// Only a `Careful` search heeds `road_width`, `strictly_clean` and `straight`.
template <Moves Allowed, bool Careful = false>
class GridSearch : public SearchBase {
 public:
  /// Only a search with all moves has a guide.
  GridSearch(const PathQuery& query, SearchNodes& nodes, Guide* guide = nullptr)
      : SearchBase(query, nodes), guide_(guide) {}

  [[gnu::flatten]] std::span<const Edge> edges_of(const Vertex& from) {
    degree_ = 0;
    if (goal_) return {};
    if constexpr (Allowed == Moves::all) {
      if (guide_->rules_out(from.cell(), nodes_[from.slot].cost)) return {};
    }
    const Cell gap = query_.to - from.cell();
    if (gap == Cell{}) goal_ = from;
    // A vertex is queued again when a cheaper way is found, and then has had its turn.
    node_ = nodes_[from.slot];
    if (goal_ || node_.closed) return {};
    nodes_[from.slot].closed = true;
    from_ = from;

    // The last edge is taken first, so the sides toward the goal come last.
    const unsigned across = gap.x > 0 ? 1 : 3;
    const unsigned down = gap.y > 0 ? 2 : 0;
    const unsigned first = query_.horizontal_first ? across : down;
    const unsigned second = query_.horizontal_first ? down : across;
    if constexpr (Allowed == Moves::all) {
      add_step_edge(second ^ 2);
      add_step_edge(first ^ 2);
      add_step_edge(second);
      add_step_edge(first);
    } else {
      const auto left = [&](unsigned side) { return std::abs(side == across ? gap.x : gap.y); };
      const int most = Allowed == Moves::ideal_runs ? std::numeric_limits<int>::max() : 1;
      add_run_edge(second, std::min(left(second), most));
      add_run_edge(first, std::min(left(first), most));
    }
    return std::span(edges_).first(degree_);
  }

  bool is_over() const { return goal_.has_value(); }

  /// Fills `path` and returns true, if the goal was reached.
  bool trace(std::vector<Cell>& path) {
    if (!goal_) return false;
    // An ideal path's length is known; any other is measured first.
    int cells = 1 + (Allowed == Moves::all ? 0 : manhattan(query_.from, query_.to));
    if (Allowed == Moves::all)
      follow_back(*goal_, [&](Cell, Cell, int length) { cells += length; });
    path.resize(std::size_t(cells));
    Cell* next = &path.back();
    follow_back(*goal_, [&](Cell cell, Cell step, int length) {
      for (int i = 0; i < length; ++i, cell = cell - step) *next-- = cell;
    });
    *next = query_.from;
    return true;
  }

 private:
  unsigned plane_mask() const { return query_.turn_cost > 0 ? 1 : 0; }

  std::uint32_t estimate(Cell cell, unsigned side) const {
    const bool must_turn = (side & 1) != 0 ? cell.y != query_.to.y : cell.x != query_.to.x;
    return std::uint32_t(manhattan(cell, query_.to) * query_.least_cost +
                         (must_turn ? query_.turn_cost : 0));
  }

  /// Whether a step by `side`, after one by `side_before`, spoils the road that is `around` its
  /// end.
  bool is_unclean(unsigned around, unsigned side, unsigned side_before) const {
    if ((around & Mask::bit_around({0, 0})) != 0)
      return side_before == no_side && query_.from + steps[side] == query_.came_from;
    // The path's last two cells are not road yet, but will be.
    const Cell back = steps[side ^ 2];
    around |= Mask::bit_around(back);
    if (side_before != no_side && side_before != side)
      around |= Mask::bit_around(back - steps[side_before]);
    return completes_block(around);
  }

  [[gnu::always_inline]] bool is_unclean_at(Mask::Bit bit, unsigned side,
                                            unsigned side_before) const {
    if constexpr (Careful) {
      if (query_.clean_road && query_.road_width > 1 && runs_beside_road(bit, side)) return true;
    }
    const unsigned around = query_.clean_road ? query_.clean_road->around_bit(bit) : 0;
    return around != 0 && is_unclean(around, side, side_before);
  }

  bool runs_beside_road(Mask::Bit bit, unsigned side) const {
    const Mask& road = *query_.clean_road;
    if (road.test_bit(bit)) return false;
    const Cell aside = steps[side ^ 1];
    Cell left = road.cell_of(bit);
    Cell right = left;
    for (int i = 0; i < query_.road_width; ++i) {
      if (road.test(left = left - aside) || road.test(right = right + aside)) return true;
    }
    return false;
  }

  /// Any step, at its price. Walls fall at random, so this does not branch on them.
  [[gnu::always_inline]] void add_step_edge(unsigned side) {
    const Cell cell = from_.cell() + steps[side];
    const Mask::Bit bit = query_.open.bit_of(cell);
    bool open = query_.open.test_bit(bit);
    int cost = query_.cost ? ground_cost(cell) : 1;
    // A closed cell may lie outside, with nothing round it to read, and its price does not matter.
    const Mask::Bit inside{bit.index - query_.open.offset(steps[side]) * unsigned{!open}};
    if (is_unclean_at(inside, side, node_.side())) {
      cost += 16 * cost + 4 * query_.turn_cost;
      if constexpr (Careful) open = open && !query_.strictly_clean;
    }
    add_edge(cell, side, 1, cost, open);
  }

  /// A straight run, if all of it is open and clean.
  [[gnu::always_inline]] void add_run_edge(unsigned side, int length) {
    if (length == 0) return;
    const Cell step = steps[side];
    Mask::Bit bit = query_.open.bit_of(from_.cell());
    for (int i = 0; i < length; ++i) {
      bit.index += query_.open.offset(step);
      if (!query_.open.test_bit(bit) || is_unclean_at(bit, side, i == 0 ? node_.side() : side))
        return;
    }
    add_edge({from_.x + step.x * length, from_.y + step.y * length}, side, length, length, true);
  }

  [[gnu::always_inline]] void add_edge(Cell cell, unsigned side, int length, int ground,
                                       bool open) {
    const bool turns = node_.side() != no_side && node_.side() != side;
    if constexpr (Careful) {
      if (turns && query_.straight && query_.straight->test_near(from_.cell())) return;
    }
    const std::uint64_t cost =
        std::uint64_t{node_.cost} + unsigned(ground + (turns ? query_.turn_cost : 0));
    const Vertex to = vertex_at(cell, side & plane_mask());
    const std::uint32_t rest = estimate(cell, side);
    edges_[degree_] = {to,
                       rest,
                       {std::uint32_t(cost), std::uint16_t(length),
                        SearchNode::way_of(side, node_.side() & plane_mask())}};
    degree_ += unsigned{open} & unsigned{side != (node_.side() ^ 2U)} &
               unsigned{cost < nodes_[to.slot].cost} & unsigned{!nodes_[to.slot].closed} &
               unsigned{cost + rest < limit_};
  }

  std::optional<Vertex> goal_;
  Guide* guide_;
  /// The node of the vertex being expanded.
  SearchNode node_{};
};

}  // namespace mapstage
