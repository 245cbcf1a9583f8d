// Undirected graphs, such as that of a dungeon's rooms.
#pragma once

#include <span>
#include <vector>

namespace mapstage {

/// For each node, its neighbours. Both ends of an edge list it, once.
using Adjacency = std::vector<std::vector<int>>;

/// A breadth-first search. For a node that it does not reach, the depth and the parent are -1.
struct SearchTree {
  SearchTree(const Adjacency& graph, std::span<const int> roots);
  SearchTree(const Adjacency& graph, int root) : SearchTree(graph, {&root, 1}) {}

  /// A shortest path, from `node` back to a root.
  std::vector<int> path_from(int node) const;

  /// The nodes that it reaches, nearest first.
  std::vector<int> order;
  std::vector<int> depth;
  std::vector<int> parent;
};

/// The biconnected components, as the root of a search sees them. Each block is an edge that is on
/// no loop, or a knot of loops. Blocks meet only in single nodes.
struct Blocks {
  Blocks(const Adjacency& graph, const SearchTree& tree);

  /// The block of the edge between two nodes.
  int between(int a, int b) const {
    return home[a] >= 0 && (home[a] == home[b] || entrance[home[a]] == b) ? home[a] : home[b];
  }

  /// For each node, the block through which it is reached; -1 for the root, or if it is not.
  std::vector<int> home;
  /// For each block, the node that every way from the root to its other nodes passes.
  std::vector<int> entrance;
};

}  // namespace mapstage
