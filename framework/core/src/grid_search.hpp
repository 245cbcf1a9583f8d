// The implicit graph of one path query: a vertex's edges are worked out when they are asked for.
//
// Where turns cost something, a cell has two vertices, one for each axis of arrival.
#pragma once

#include <cstdlib>

#include "mapstage/path_finder.hpp"
#include "mapstage/road.hpp"
#include "search_nodes.hpp"

namespace mapstage {

/// The "side" by which the first vertex is entered.
inline constexpr unsigned no_side = 4;

/// A cell and its node. It is small because the queue moves it about.
struct Vertex {
  std::int16_t x = 0;
  std::int16_t y = 0;
  std::uint32_t slot = 0;

  Cell cell() const { return {x, y}; }
};

struct Edge {
  Vertex to;
  /// Of the way through this edge, and the least that the rest can cost.
  std::uint32_t cost = 0;
  std::uint32_t estimate = 0;
  unsigned side = 0;
  int length = 1;
};

/// Which edges a search is given. The first two are enough on open ground, where they keep the
/// queue nearly empty; any way that they find is a cheapest one.
enum class Moves {
  /// Whole straight runs toward the goal: the two L shapes, which alone are ideal if turns cost.
  ideal_runs,
  /// Single steps toward the goal.
  ideal_steps,
  all
};

template <Moves Allowed>
class GridSearch {
 public:
  GridSearch(const PathQuery& query, SearchNodes& nodes)
      : query_(query), nodes_(nodes), plane_mask_(query.turn_cost > 0 ? 1 : 0) {
    nodes_.restart(query.open.bounds());
    from_ = vertex_at(query.from, 0);
    nodes_[from_.slot] = {0, no_side, 0, 0};
  }

  /// The vertex being expanded; at first, the start.
  const Vertex& current() const { return from_; }
  /// Names the edge that is about to be relaxed.
  void take(const Edge& edge) { taken_ = &edge; }
  const Edge& taken() const { return *taken_; }

  std::span<const Edge> edges_of(const Vertex& from) {
    degree_ = 0;
    // Without edges the queue runs dry, which is quicker than stopping by an exception.
    if (goal_) return {};
    const Cell gap = query_.to - from.cell();
    if (gap == Cell{}) goal_ = from;
    // A vertex is queued again when a cheaper way is found, and then has had its turn.
    if (goal_ || !nodes_[from.slot].close()) return {};
    from_ = from;
    node_ = nodes_[from.slot];

    // The last edge is taken first, so the sides toward the goal come last.
    const unsigned across = gap.x > 0 ? 1 : 3;
    const unsigned down = gap.y > 0 ? 2 : 0;
    const unsigned first = query_.horizontal_first ? across : down;
    const unsigned second = query_.horizontal_first ? down : across;
    if constexpr (Allowed == Moves::all) {
      for (const unsigned side : {second ^ 2, first ^ 2, second, first}) offer(side, 1);
    } else {
      for (const unsigned side : {second, first}) {
        const int left = std::abs(side == across ? gap.x : gap.y);
        if (left > 0) offer(side, Allowed == Moves::ideal_runs ? left : 1);
      }
    }
    return std::span(edges_).first(degree_);
  }

  std::uint32_t& cost_of(const Vertex& vertex) { return nodes_[vertex.slot].cost; }

  /// Records the edge being relaxed as the way to its end.
  void link() {
    nodes_[taken_->to.slot] = {taken_->cost, std::uint8_t(taken_->side),
                               std::uint8_t(node_.side & plane_mask_),
                               std::uint16_t(taken_->length)};
  }

  /// Fills `path` and returns true, if the goal was reached.
  bool trace(std::vector<Cell>& path) {
    if (!goal_) return false;
    const auto for_each_edge = [this](auto visit) {
      Cell cell = query_.to;
      for (SearchNode node = nodes_[goal_->slot]; node.side != no_side;) {
        const Cell step = steps[node.side];
        visit(cell, step, node.length);
        cell = {cell.x - step.x * node.length, cell.y - step.y * node.length};
        node = nodes_[nodes_.slot(cell, node.parent_plane)];
      }
    };
    // An ideal path's length is known; any other is measured first.
    int cells = 1 + (Allowed == Moves::all ? 0 : manhattan(query_.from, query_.to));
    if (Allowed == Moves::all) for_each_edge([&](Cell, Cell, int length) { cells += length; });
    path.resize(std::size_t(cells));
    Cell* next = &path.back();
    for_each_edge([&](Cell cell, Cell step, int length) {
      for (int i = 0; i < length; ++i, cell = cell - step) *next-- = cell;
    });
    *next = query_.from;
    return true;
  }

 private:
  Vertex vertex_at(Cell cell, unsigned plane) {
    return {std::int16_t(cell.x), std::int16_t(cell.y), nodes_.slot(cell, plane)};
  }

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

  [[gnu::always_inline]] void offer(unsigned side, int length) {
    if (side == (node_.side ^ 2U)) return;
    const Cell step = steps[side];
    const Cell cell{from_.x + step.x * length, from_.y + step.y * length};
    const int ground = Allowed == Moves::all && query_.cost
                           ? std::clamp(query_.cost->get(cell), 1, max_cell_cost)
                           : 1;
    const bool turns = node_.side != no_side && node_.side != side;
    std::uint64_t cost =
        std::uint64_t{node_.cost} + unsigned(ground * length + (turns ? query_.turn_cost : 0));

    const Mask& open = query_.open;
    Mask::Bit bit = open.bit_of(from_.cell());
    for (int i = 0; i < length; ++i) {
      bit.index += open.offset(step);
      if (!open.test_bit(bit)) return;
      const unsigned around = query_.clean_road ? query_.clean_road->around_bit(bit) : 0;
      if (around != 0 && is_unclean(around, side, i == 0 ? node_.side : side)) {
        if (Allowed != Moves::all) return;
        cost += unsigned(16 * ground + 4 * query_.turn_cost);
      }
    }
    const Vertex to = vertex_at(cell, side & plane_mask_);
    const std::uint32_t rest = estimate(cell, side);
    if (cost >= nodes_[to.slot].cost || cost + rest >= SearchNode::unreached) return;
    edges_[degree_++] = {to, std::uint32_t(cost), rest, side, length};
  }

  const PathQuery query_;
  SearchNodes& nodes_;
  const unsigned plane_mask_;
  std::optional<Vertex> goal_;

  Vertex from_;
  SearchNode node_{};
  std::array<Edge, 4> edges_;
  std::size_t degree_ = 0;
  const Edge* taken_ = nullptr;
};

}  // namespace mapstage
