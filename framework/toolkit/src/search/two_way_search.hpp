// A search from both ends at once, with the averaged estimates of Ikeda and others (1994). Over a
// cost field the estimates say little, and two small fronts cover far less ground than one large.
//
// Plane 0 grows from the start and plane 1 from the goal, in one queue. Costs are doubled, so that
// the averages are whole.
#pragma once

#include <algorithm>

#include "search_base.hpp"

namespace mapstage {

class TwoWaySearch : public SearchBase {
 public:
  using SearchBase::SearchBase;

  std::span<const Edge> edges_of(const Vertex& from) {
    const SearchNode node = nodes_[from.slot];
    const unsigned plane = node.parent_plane();
    const Cell cell = from.cell();
    if (node.closed) return {};
    over_ = 2 * (std::uint64_t{node.cost} + estimate(cell, plane)) >= best_ + span_;
    if (over_) return {};
    nodes_[from.slot].closed = true;
    from_ = from;
    degree_ = 0;
    if (node.side() == no_side && plane == 0) {
      // The goal goes next: no other vertex ranks below the span.
      edges_[degree_++] = {
          vertex_at(query_.to, 1), std::max(span_, 1U) - 1, {0, 0, SearchNode::way_of(no_side, 1)}};
    }

    const std::uint32_t rest = nodes_.cost_at(cell, 1 - plane);
    if (rest != SearchNode::unreached && std::uint64_t{node.cost} + rest < best_) {
      best_ = std::uint64_t{node.cost} + rest;
      meeting_ = cell;
    }
    unsigned degree = degree_;
    const unsigned open = query_.open.sides(cell);
    const int here = ground_cost(cell);
#pragma GCC unroll 4
    for (unsigned side = 0; side < 4; ++side) {
      const Cell next = cell + steps[side];
      // A step costs what the cell nearer the goal does.
      const int there = ground_cost(next);
      const std::uint64_t cost = node.cost + 2 * std::uint64_t(plane == 0 ? there : here);
      const Vertex to = vertex_at(next, plane);
      const std::uint32_t left = estimate(next, plane);
      edges_[degree] = {to, left, {std::uint32_t(cost), 1, SearchNode::way_of(side, plane)}};
      degree += open >> side & (cost < cost_of(to)) & (cost + left < SearchNode::unreached);
    }
    degree_ = degree;
    return std::span(edges_).first(degree_);
  }

  bool is_over() const { return over_; }

  /// Fills `path` and returns true, if the fronts met.
  bool trace(std::vector<Cell>& path) {
    if (query_.from == query_.to) meeting_ = query_.to;
    if (!meeting_) return false;
    path.assign(1, *meeting_);
    const auto add = [&](Cell end, Cell step, int /*length*/) { path.push_back(end - step); };
    follow_back(vertex_at(*meeting_, 0), add);
    std::reverse(path.begin(), path.end());
    follow_back(vertex_at(*meeting_, 1), add);
    return true;
  }

 private:
  /// A cell's estimates in the two planes add up to `span_`.
  std::uint32_t estimate(Cell cell, unsigned plane) const {
    const int lead =
        (manhattan(cell, query_.to) - manhattan(cell, query_.from)) * query_.least_cost;
    return span_ / 2 + std::uint32_t(plane == 0 ? lead : -lead);
  }

  const std::uint32_t span_ =
      2 * std::uint32_t(manhattan(query_.from, query_.to) * query_.least_cost);
  /// The cheapest way found so far, and where its halves meet.
  std::uint64_t best_ = 2 * limit_;
  std::optional<Cell> meeting_;
  bool over_ = false;
};

}  // namespace mapstage
