#include "rooms/support/embedding.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <deque>
#include <set>

// g++ 12 warns falsely about Boost's test.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
// Boost 1.74 otherwise uses std::unary_function, which libc++ has dropped.
#define BOOST_NO_CXX98_FUNCTION_BASE
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/boyer_myrvold_planar_test.hpp>

namespace mapstage::stages::rooms {
namespace {

using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS,
                                    boost::no_property, boost::property<boost::edge_index_t, int>>;
using Edges = std::vector<Graph::edge_descriptor>;

/// `knot` is a Kuratowski subgraph. Its branching rooms are the five or six that cannot all meet.
[[noreturn]] void throw_crossing(const RoomGraph& plan, std::span<const int> members,
                                 const Graph& graph, const Edges& knot) {
  std::map<int, int> links;
  for (const auto& edge : knot) {
    ++links[members[boost::source(edge, graph)]];
    ++links[members[boost::target(edge, graph)]];
  }
  std::vector<std::string> names;
  for (const auto& [room, count] : links) {
    if (count > 2) names.push_back(plan.label(room));
  }
  throw ConfigError(fmt::format(
      "the plan is not planar: the ways between {} cannot be laid without crossing, so remove one "
      "of their links",
      fmt::join(names, ", ")));
}

/// The knot's links. A room's vertex is its index in `members`, and one more stands for the
/// outside.
Graph graph_of(const RoomGraph& plan, std::span<const int> members) {
  std::map<int, std::size_t> vertices;
  for (const int room : members) vertices.emplace(room, vertices.size());
  Graph graph(members.size() + 1);
  for (const auto& [room, vertex] : vertices) {
    for (const int other : plan.links[room]) {
      if (room < other && vertices.contains(other))
        boost::add_edge(vertex, vertices[other], int(boost::num_edges(graph)), graph);
    }
  }
  return graph;
}

/// Empty if the graph is not planar; `obstacle` then says why.
std::vector<Edges> embed(const Graph& graph, Edges& obstacle) {
  std::vector<Edges> embedding(boost::num_vertices(graph));
  namespace params = boost::boyer_myrvold_params;
  if (!boost::boyer_myrvold_planarity_test(
          params::graph = graph, params::embedding = embedding.data(),
          params::kuratowski_subgraph = std::back_inserter(obstacle))) {
    embedding.clear();
  }
  return embedding;
}

/// An embedding in which all the rooms lie on one face, or else as many of the first as can. That
/// leaves the least to be built within loops.
std::map<int, std::vector<int>> rotations(const RoomGraph& plan, std::span<const int> members) {
  constexpr std::size_t most_tried = 24;
  const std::size_t outside = members.size();
  const auto expose = [&](Graph& graph, std::size_t vertex) {
    boost::add_edge(vertex, outside, int(boost::num_edges(graph)), graph);
  };
  Graph graph = graph_of(plan, members);
  Graph wider = graph;
  for (std::size_t vertex = 0; vertex < outside; ++vertex) expose(wider, vertex);
  Edges obstacle;
  std::vector<Edges> embedding = embed(wider, obstacle);
  if (embedding.empty()) {
    obstacle.clear();
    if (embed(graph, obstacle).empty()) throw_crossing(plan, members, graph, obstacle);
    for (std::size_t vertex = 0; vertex < std::min(outside, most_tried); ++vertex) {
      expose(wider = graph, vertex);
      if (!embed(wider, obstacle).empty()) expose(graph, vertex);
    }
    embedding = embed(graph, obstacle);
  }
  std::map<int, std::vector<int>> around;
  for (std::size_t vertex = 0; vertex < outside; ++vertex) {
    for (const auto& edge : embedding[vertex]) {
      const std::size_t other = boost::source(edge, graph) + boost::target(edge, graph) - vertex;
      if (other != outside) around[members[vertex]].push_back(members[other]);
    }
  }
  return around;
}

/// The one stretch of a face's rim that is not built, or nothing if there are several.
std::vector<int> missing_way(const Embedding& knot, int face, const std::set<int>& rooms,
                             const std::vector<bool>& built) {
  const std::vector<int>& rim = knot.faces[face];
  const auto at = [&](std::size_t i) { return rim[i % rim.size()]; };
  std::vector<std::size_t> starts;
  for (std::size_t i = 0; i < rim.size(); ++i) {
    if (rooms.contains(at(i)) && !built[knot.left_of.at({at(i + 1), at(i)})]) starts.push_back(i);
  }
  if (starts.size() != 1) return {};
  std::vector<int> way{at(starts[0])};
  do {
    way.push_back(at(starts[0] + way.size()));
  } while (!rooms.contains(way.back()));
  return way;
}

}  // namespace

Embedding::Embedding(const RoomGraph& plan, std::span<const int> members, bool mirrored)
    : rooms(members.begin(), members.end()), around(rotations(plan, members)) {
  // Which of the two mirror images Boost gives must not matter.
  for (auto& [room, others] : around) {
    if (others.size() < 3) continue;
    std::rotate(others.begin(), std::ranges::min_element(others), others.end());
    mirrored = mirrored != (others[1] > others.back());
    break;
  }
  for (auto& [room, others] : around) {
    if (mirrored) std::ranges::reverse(others);
    std::rotate(others.begin(), std::ranges::min_element(others), others.end());
  }
  for (const auto& [room, others] : around) {
    for (const int other : others) {
      std::vector<int> rim;
      for (int from = room, to = other; left_of.try_emplace({from, to}, faces.size()).second;) {
        rim.push_back(from);
        const std::vector<int>& links = around.at(to);
        const auto back = std::size_t(std::ranges::find(links, from) - links.begin());
        from = std::exchange(to, links[(back + 1) % links.size()]);
      }
      if (!rim.empty()) faces.push_back(std::move(rim));
    }
  }
}

std::vector<int> Embedding::around_from(int room, int face) const {
  std::vector<int> others = around.at(room);
  const auto leaves_face = [&](int other) { return left_of.at({room, other}) == face; };
  std::rotate(others.begin(), std::ranges::find_if(others, leaves_face), others.end());
  return others;
}

std::vector<Ear> ears_of(const Embedding& knot, int outer) {
  std::set<int> rooms{knot.rooms[0]};
  std::vector<bool> built(knot.faces.size());
  std::deque<int> waiting;
  for (const int other : knot.around.at(knot.rooms[0])) {
    const int face = knot.left_of.at({knot.rooms[0], other});
    if (face != outer && waiting.empty()) waiting.push_back(face);
  }
  std::vector<Ear> ears;
  for (; !waiting.empty(); waiting.pop_front()) {
    const int face = waiting.front();
    if (face == outer || built[face]) continue;
    std::vector<int> way = missing_way(knot, face, rooms, built);
    if (way.empty()) continue;
    built[face] = true;
    rooms.insert(way.begin(), way.end());
    for (std::size_t i = 1; i < way.size(); ++i)
      waiting.push_back(knot.left_of.at({way[i], way[i - 1]}));
    ears.push_back({face, std::move(way)});
  }
  return ears;
}

}  // namespace mapstage::stages::rooms
