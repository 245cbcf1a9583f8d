// A* (Hart, Nilsson and Raphael, 1968) through boost::astar_search_no_init_tree, the entry point
// that does no work for the cells it never reaches.
//
// The graph is implicit: a vertex's edges are worked out when Boost asks for them. Where turns
// cost something, a cell has two vertices, one for each axis of arrival.
#include "mapstage/path_finder.hpp"

#include <boost/graph/astar_search.hpp>
#include <boost/property_map/function_property_map.hpp>

#include "mapstage/road.hpp"
#include "search_nodes.hpp"

namespace mapstage {
namespace {

/// The "side" by which the first vertex is entered.
constexpr unsigned no_side = 4;

struct Vertex {
  Cell cell;
  std::uint32_t slot = 0;
  /// The least that the rest of the way can cost.
  std::uint32_t estimate = 0;
  /// The cost of the way that queued this vertex, and that way's last step.
  std::uint32_t cost = 0;
  unsigned side = no_side;
};

struct Edge {
  const Vertex* from = nullptr;
  const Vertex* to = nullptr;
};

/// A vertex's place in the queue: the estimated total in the high half, and in the low half a
/// countdown. The order is total, so no heap can break a tie in its own way, and among equals
/// the newest goes first, which heads straight for the goal.
using Rank = std::uint64_t;

class Search {
 public:
  Search(const PathQuery& query, SearchNodes& nodes)
      : query_(query), nodes_(nodes), plane_mask_(query.turn_cost > 0 ? 1 : 0) {}

  /// With `only_ideal`, edges that would make the way dearer than the first estimate are left out.
  /// That is enough on open ground, and keeps the queue nearly empty.
  std::optional<Vertex> run(bool only_ideal);

  void trace(const Vertex& goal, std::vector<Cell>& path) {
    path.clear();
    Cell cell = goal.cell;
    for (std::uint32_t slot = goal.slot; nodes_[slot].cost != 0;) {
      path.push_back(cell);
      cell = cell - steps[nodes_[slot].side];
      slot = nodes_.slot(cell, nodes_[slot].parent_plane);
    }
    path.push_back(cell);
    std::reverse(path.begin(), path.end());
  }

  std::pair<const Edge*, const Edge*> edges_of(const Vertex& from) {
    degree_ = 0;
    if (from.cell == query_.to && !goal_) goal_ = from;
    // Without edges the queue runs dry, which is quicker than stopping by an exception. A vertex
    // that was reached more cheaply since it was queued has had its turn.
    if (!goal_ && from.cost == nodes_[from.slot].cost) {
      from_ = from;
      // The last edge is taken first, so the sides toward the goal come last.
      const Cell gap = query_.to - from.cell;
      const unsigned across = gap.x > 0 ? 1 : 3;
      const unsigned down = gap.y > 0 ? 2 : 0;
      const unsigned first = query_.horizontal_first ? across : down;
      const unsigned second = query_.horizontal_first ? down : across;
      if (!only_ideal_) {
        offer(second ^ 2);
        offer(first ^ 2);
      }
      offer(second);
      offer(first);
    }
    return {edges_.data(), edges_.data() + degree_};
  }

  std::uint32_t& cost_of(const Vertex& vertex) { return nodes_[vertex.slot].cost; }

  void link(const Vertex& vertex, const Vertex& parent) {
    nodes_[vertex.slot].side = std::uint16_t(vertex.side);
    nodes_[vertex.slot].parent_plane = std::uint16_t(parent.side & plane_mask_);
  }

  Rank rank(std::uint64_t total) { return total << 32 | --countdown_; }

 private:
  std::uint32_t estimate(Cell cell, unsigned side) const {
    const bool across = cell.x != query_.to.x;
    const bool down = cell.y != query_.to.y;
    const bool must_turn = side == no_side ? across && down : (side & 1) != 0 ? down : across;
    return std::uint32_t(manhattan(cell, query_.to) * query_.least_cost +
                         (must_turn ? query_.turn_cost : 0));
  }

  bool is_unclean(Cell cell, unsigned side) const {
    if (from_.side == no_side && cell == query_.came_from) return true;
    unsigned around = query_.clean_road->around(cell);
    if (around == 0 || (around & Mask::bit_around({0, 0})) != 0) return false;
    // The path's last two cells are not road yet, but will be.
    const Cell back = steps[side ^ 2];
    around |= Mask::bit_around(back);
    if (from_.side != no_side && from_.side != side)
      around |= Mask::bit_around(back - steps[from_.side]);
    return completes_block(around);
  }

  void offer(unsigned side) {
    if (side == (from_.side ^ 2)) return;
    const Cell cell = from_.cell + steps[side];
    const int ground = query_.cost ? std::clamp(query_.cost->get(cell), 1, max_cell_cost) : 1;
    const bool turns = from_.side != no_side && from_.side != side;
    std::uint64_t cost = from_.cost + std::uint64_t(ground + (turns ? query_.turn_cost : 0));
    const std::uint32_t rest = estimate(cell, side);
    if (cost + rest > limit_ || !query_.open.test_near(cell)) return;
    if (query_.clean_road && is_unclean(cell, side)) {
      cost += std::uint64_t(16 * ground + 4 * query_.turn_cost);
      if (cost + rest > limit_) return;
    }
    const std::uint32_t slot = nodes_.slot(cell, side & plane_mask_);
    if (cost >= nodes_[slot].cost) return;
    targets_[degree_] = {cell, slot, rest, std::uint32_t(cost), side};
    edges_[degree_] = {&from_, &targets_[degree_]};
    ++degree_;
  }

  const PathQuery& query_;
  SearchNodes& nodes_;
  const unsigned plane_mask_;
  bool only_ideal_ = false;
  /// The dearest estimated total that is worth a vertex.
  std::uint64_t limit_ = 0;
  std::uint32_t countdown_ = 0;
  std::optional<Vertex> goal_;

  /// The edges of the vertex being expanded.
  Vertex from_;
  std::array<Vertex, 4> targets_;
  std::array<Edge, 4> edges_;
  std::size_t degree_ = 0;
};

// The search, as the graph and property maps that Boost.Graph works on.

struct Graph {
  using vertex_descriptor = Vertex;
  using edge_descriptor = Edge;
  using out_edge_iterator = const Edge*;
  using degree_size_type = std::size_t;
  using directed_category = boost::directed_tag;
  using edge_parallel_category = boost::disallow_parallel_edge_tag;
  using traversal_category = boost::incidence_graph_tag;

  Search* search;
};
std::pair<const Edge*, const Edge*> out_edges(const Vertex& vertex, const Graph& graph) {
  return graph.search->edges_of(vertex);
}
const Vertex& source(Edge edge, const Graph& /*graph*/) { return *edge.from; }
const Vertex& target(Edge edge, const Graph& /*graph*/) { return *edge.to; }

template <class Held>
struct VertexMap {
  using key_type = Vertex;
  using value_type = Held;
  using reference = Held;
  using category = boost::read_write_property_map_tag;

  Search* search;
};

using CostMap = VertexMap<Rank>;
Rank get(CostMap map, const Vertex& vertex) { return map.search->cost_of(vertex); }
void put(CostMap map, const Vertex& vertex, Rank cost) {
  map.search->cost_of(vertex) = std::uint32_t(cost);
}

using ParentMap = VertexMap<Vertex>;
void put(ParentMap map, const Vertex& vertex, const Vertex& parent) {
  map.search->link(vertex, parent);
}

/// The queue holds each rank itself, so this keeps none.
struct RankMap {};
Rank get(RankMap /*map*/, const Vertex& /*vertex*/) { return 0; }
void put(RankMap /*map*/, const Vertex& /*vertex*/, Rank /*rank*/) {}

struct Estimate {
  std::uint32_t cost;
};

struct Combine {
  Rank operator()(Rank cost, Rank weight) const { return cost + weight; }
  Rank operator()(Rank cost, Estimate rest) const { return search->rank(cost + rest.cost); }

  Search* search;
};

std::optional<Vertex> Search::run(bool only_ideal) {
  nodes_.restart(query_.open.bounds());
  const Vertex start{query_.from, nodes_.slot(query_.from, 0), estimate(query_.from, no_side)};
  cost_of(start) = 0;
  only_ideal_ = only_ideal;
  limit_ = only_ideal ? start.estimate : SearchNode::unreached - 1;
  countdown_ = 0;
  const auto weight = [](Edge edge) { return Rank{edge.to->cost - edge.from->cost}; };
  boost::astar_search_no_init_tree(
      Graph{this}, start, [](const Vertex& vertex) { return Estimate{vertex.estimate}; },
      boost::default_astar_visitor(), ParentMap{this}, RankMap{}, CostMap{this},
      boost::make_function_property_map<Edge>(weight), std::less<>(), Combine{this},
      Rank{SearchNode::unreached}, Rank{0});
  return goal_;
}

}  // namespace

int least_cost(const Field& cost, const Mask& open) {
  int least = max_cell_cost;
  open.for_each([&](Cell cell) { least = std::min(least, cost.get(cell)); });
  return std::max(least, 1);
}

struct PathFinder::Memory {
  SearchNodes nodes;
  std::vector<Cell> path;
};

PathFinder::PathFinder() : memory_(std::make_unique<Memory>()) {}
PathFinder::~PathFinder() = default;

std::span<const Cell> PathFinder::find(const PathQuery& query) {
  if (!query.open.bounds().contains(query.from) || !query.open.test(query.to)) return {};
  Search search(query, memory_->nodes);
  std::optional<Vertex> goal;
  if (!query.cost) goal = search.run(true);
  if (!goal) goal = search.run(false);
  if (!goal) return {};
  search.trace(*goal, memory_->path);
  return memory_->path;
}

}  // namespace mapstage
