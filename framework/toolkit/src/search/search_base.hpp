// The implicit graph of one path query. A search adds `edges_of(vertex)`, which works out a
// vertex's edges when they are asked for, `is_over()` and `trace(path)`.
#pragma once

#include "mapstage/path_finder.hpp"
#include "search_nodes.hpp"

namespace mapstage {

/// The "side" by which a first vertex is entered.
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
  /// The least that the rest of the way can cost.
  std::uint32_t estimate = 0;
  /// What the node at its end becomes if the edge is taken.
  SearchNode node{};
};

/// A query with its costs held to their limits, since a queue's memory follows the dearest step.
inline PathQuery clamped(PathQuery query) {
  query.least_cost = std::clamp(query.least_cost, 0, max_cell_cost);
  query.turn_cost = std::clamp(query.turn_cost, 0, max_turn_cost);
  return query;
}

class SearchBase {
 public:
  SearchBase(const PathQuery& query, SearchNodes& nodes) : query_(clamped(query)), nodes_(nodes) {
    nodes_.restart(query.open.bounds().grown(1));
    from_ = vertex_at(query.from, 0);
    nodes_[from_.slot] = {0, 0, no_side};
  }

  /// The vertex being expanded; at first, the start.
  const Vertex& current() const { return from_; }
  std::uint32_t& cost_of(const Vertex& vertex) { return nodes_[vertex.slot].cost; }

  /// Names the edge that is about to be relaxed.
  void take(const Edge& edge) { taken_ = &edge; }
  const Edge& taken() const { return *taken_; }
  /// Records that edge as the way to its end.
  void link() { nodes_[taken_->to.slot] = taken_->node; }

 protected:
  [[gnu::always_inline]] Vertex vertex_at(Cell cell, unsigned plane) {
    return {std::int16_t(cell.x), std::int16_t(cell.y), nodes_.slot(cell, plane)};
  }

  [[gnu::always_inline]] int ground_cost(Cell cell) const {
    return std::clamp(query_.cost->get(cell), 1, max_cell_cost);
  }

  /// Calls `visit(end, step, length)` for each edge of the way to `last`, from there backwards.
  template <class Visit>
  void follow_back(Vertex last, Visit visit) {
    Cell cell = last.cell();
    for (SearchNode node = nodes_[last.slot]; node.side() != no_side;) {
      const Cell step = steps[node.side()];
      visit(cell, step, node.length);
      cell = {cell.x - step.x * node.length, cell.y - step.y * node.length};
      node = nodes_[nodes_.slot(cell, node.parent_plane())];
    }
  }

  const PathQuery query_;
  /// No way is worth finding that costs this much.
  const std::uint64_t limit_ = query_.max_cost > 0 ? std::uint64_t(query_.max_cost) + 1
                                                   : SearchNode::unreached;
  SearchNodes& nodes_;
  Vertex from_;
  std::array<Edge, 5> edges_;
  unsigned degree_ = 0;

 private:
  const Edge* taken_ = nullptr;
};

}  // namespace mapstage
