#include "mapstage/graphs.hpp"

// Boost 1.74 otherwise uses std::unary_function, which libc++ has dropped.
#define BOOST_NO_CXX98_FUNCTION_BASE
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/biconnected_components.hpp>

namespace mapstage {

SearchTree::SearchTree(const Adjacency& graph, std::span<const int> roots)
    : order(roots.begin(), roots.end()), depth(graph.size(), -1), parent(graph.size(), -1) {
  for (const int root : roots) depth[root] = 0;
  for (std::size_t next = 0; next < order.size(); ++next) {
    const int node = order[next];
    for (const int other : graph[node]) {
      if (depth[other] >= 0) continue;
      depth[other] = depth[node] + 1;
      parent[other] = node;
      order.push_back(other);
    }
  }
}

std::vector<int> SearchTree::path_from(int node) const {
  std::vector<int> path;
  for (; node >= 0; node = parent[node]) path.push_back(node);
  return path;
}

Blocks::Blocks(const Adjacency& graph, const SearchTree& tree) : home(graph.size(), -1) {
  struct Edge {
    std::size_t component = 0;
  };
  using Graph =
      boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property, Edge>;
  Graph copy(graph.size());
  std::vector<Graph::edge_descriptor> to_parent(graph.size());
  for (const int node : tree.order) {
    for (const int other : graph[node]) {
      if (other > node) continue;
      const auto edge = boost::add_edge(std::size_t(node), std::size_t(other), copy).first;
      if (tree.parent[node] == other) to_parent[node] = edge;
      if (tree.parent[other] == node) to_parent[other] = edge;
    }
  }
  // They are numbered anew, in the order of the search, which does not depend on Boost's version.
  std::vector<int> numbers(boost::biconnected_components(copy, get(&Edge::component, copy)), -1);
  for (const int node : tree.order) {
    if (tree.parent[node] < 0) continue;
    int& number = numbers[copy[to_parent[node]].component];
    if (number < 0) {
      number = int(entrance.size());
      entrance.push_back(tree.parent[node]);
    }
    home[node] = number;
  }
}

}  // namespace mapstage
