// A* (Hart, Nilsson and Raphael, 1968) through boost::astar_search_no_init_tree, the entry point
// that does no work for the cells it never reaches. This file presents a search as the graph
// and property maps that Boost.Graph works on.
#include "mapstage/path_finder.hpp"

#include <boost/graph/astar_search.hpp>
#include <boost/iterator/counting_iterator.hpp>
#include <boost/property_map/function_property_map.hpp>

#include "bucket_queue.hpp"
#include "grid_search.hpp"
#include "two_way_search.hpp"

namespace mapstage {
namespace {

using Cost = std::uint32_t;
/// Boost's type for distances, which its queue holds. It is wider than a Cost only to differ from
/// it.
using Rank = std::uint64_t;

/// Compares costs, and brings the bucket queue to Boost.
struct Order : std::less<> {
  using std::less<>::operator();
  /// Only a heap compares two ranks. If this stops the build, Boost's A* no longer takes the queue
  /// below, and its own would break ties in another way and so change the maps.
  bool operator()(Rank, Rank) const = delete;

  BucketQueue<Vertex>* queue;
};

}  // namespace
}  // namespace mapstage

/// Boost's A* takes no queue, but names this one, and for our types it is a bucket queue. Boost's
/// heap would spend as long again as all the rest. Among equal ranks the newest goes first, which
/// heads straight for the goal.
template <class Value, std::size_t Arity, class Indexes, class Ranks, class Container>
class boost::d_ary_heap_indirect<Value, Arity, Indexes, Ranks, mapstage::Order, Container> {
 public:
  d_ary_heap_indirect(Ranks /*ranks*/, Indexes /*indexes*/, mapstage::Order order)
      : queue_(*order.queue) {}

  bool empty() const { return queue_.empty(); }
  void push(const Value& value) { queue_.push(mapstage::Cost(value.first), value.second); }
  /// Boost has no use for the rank.
  Value top() { return {0, queue_.top()}; }
  void pop() { queue_.pop(); }

 private:
  mapstage::BucketQueue<mapstage::Vertex>& queue_;
};

namespace mapstage {
namespace {

template <class Search>
struct Graph {
  using vertex_descriptor = Vertex;
  using edge_descriptor = const Edge*;
  using out_edge_iterator = boost::counting_iterator<const Edge*>;
  using degree_size_type = std::size_t;
  using directed_category = boost::directed_tag;
  using edge_parallel_category = boost::disallow_parallel_edge_tag;
  using traversal_category = boost::incidence_graph_tag;

  friend std::pair<out_edge_iterator, out_edge_iterator> out_edges(const Vertex& vertex,
                                                                   const Graph& graph) {
    const std::span<const Edge> edges = graph.search->edges_of(vertex);
    return {edges.data(), edges.data() + edges.size()};
  }
  friend Vertex source(const Edge* /*edge*/, const Graph& graph) { return graph.search->current(); }
  friend Vertex target(const Edge* edge, const Graph& /*graph*/) { return edge->to; }

  Search* search;
};

struct Visitor : boost::default_astar_visitor {
  template <class Search>
  void examine_edge(const Edge* edge, const Graph<Search>& graph) const {
    graph.search->take(*edge);
  }
  /// Emptying the queue is quicker than stopping by an exception.
  template <class Search>
  void finish_vertex(const Vertex& /*vertex*/, const Graph<Search>& graph) const {
    if (graph.search->is_over()) queue->clear();
  }

  BucketQueue<Vertex>* queue;
};

template <class Search>
struct CostMap : boost::put_get_helper<Cost&, CostMap<Search>> {
  using key_type = Vertex;
  using value_type = Rank;
  using reference = Cost&;
  using category = boost::read_write_property_map_tag;

  reference operator[](const Vertex& vertex) const { return search->cost_of(vertex); }

  Search* search;
};

template <class Search>
struct ParentMap {
  friend void put(ParentMap map, const Vertex& /*vertex*/, const Vertex& /*parent*/) {
    map.search->link();
  }

  Search* search;
};

/// The queue holds each rank itself, so this keeps none.
struct RankMap {
  friend Rank get(RankMap /*map*/, const Vertex& /*vertex*/) { return 0; }
  friend void put(RankMap /*map*/, const Vertex& /*vertex*/, Rank /*rank*/) {}
};

struct Workspace {
  SearchNodes nodes;
  BucketQueue<Vertex> queue;
  std::vector<Cell> path;
  ReverseSearch reverse;
};

template <class Search, class... Extra>
bool search_with(const PathQuery& query, Workspace& space, Extra... extra) {
  Search search(query, space.nodes, extra...);
  space.queue.clear();
  const auto estimate = [&](const Vertex& /*vertex*/) { return search.taken().estimate; };
  const auto weight = [&](const Edge* edge) {
    return edge->node.cost - search.cost_of(search.current());
  };
  boost::astar_search_no_init_tree(
      Graph<Search>{&search}, search.current(), estimate, Visitor{{}, &space.queue},
      ParentMap<Search>{&search}, RankMap{}, CostMap<Search>{{}, &search},
      boost::make_function_property_map<const Edge*>(weight), Order{{}, &space.queue},
      std::plus<Cost>(), SearchNode::unreached, Cost{0});
  return search.trace(space.path);
}

template <bool Careful>
bool search_all_moves(const PathQuery& query, Workspace& space) {
  const PathQuery held = clamped(query);
  Guide guide(held, space.reverse);
  do {
    if (search_with<GridSearch<Moves::all, Careful>>(held, space, &guide)) return true;
  } while (guide.relax());
  return false;
}

}  // namespace

int least_cost(const Field& cost, const Mask& open, int floor) {
  int least = max_cell_cost;
  const Rect bounds = open.bounds();
  for (int y = bounds.y; y < bounds.bottom() && least > floor; ++y) {
    Cell first{bounds.x, y};
    for (std::uint64_t word : open.row(y)) {
      for (; word != 0; word &= word - 1)
        least = std::min(least, cost.get({first.x + std::countr_zero(word), y}));
      first.x += 64;
    }
  }
  return std::max(least, 1);
}

struct PathFinder::Memory : Workspace {};

PathFinder::PathFinder() : memory_(std::make_unique<Memory>()) {}
PathFinder::~PathFinder() = default;

std::span<const Cell> PathFinder::find(const PathQuery& query) {
  if (!query.open.bounds().contains(query.from) || !query.open.test(query.to)) return {};
  if (query.road_width > 1 || query.strictly_clean || query.straight) {
    const bool found = (!query.cost && query.turn_cost > 0 &&
                        search_with<GridSearch<Moves::ideal_runs, true>>(query, *memory_)) ||
                       search_all_moves<true>(query, *memory_);
    return found ? memory_->path : std::span<const Cell>();
  }
  const auto ideal = [&] {
    return query.turn_cost > 0 ? search_with<GridSearch<Moves::ideal_runs>>(query, *memory_)
                               : search_with<GridSearch<Moves::ideal_steps>>(query, *memory_);
  };
  if (!query.cost && ideal()) return memory_->path;
  const bool two_way = query.cost && query.turn_cost == 0 && !query.clean_road;
  if (two_way ? search_with<TwoWaySearch>(query, *memory_)
              : search_all_moves<false>(query, *memory_))
    return memory_->path;
  return {};
}

}  // namespace mapstage
