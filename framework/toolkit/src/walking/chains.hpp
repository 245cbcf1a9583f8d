// Sequences that can be cut and joined anywhere, and that know the exclusive or of their tags.
// Each is a treap (Seidel and Aragon, 1996), so every call takes logarithmic time.
#pragma once

#include <cstdint>
#include <deque>
#include <utility>

#include "mapstage/random.hpp"

namespace mapstage {

class Chains {
 public:
  /// 0 stands for none.
  using Link = std::uint32_t;

  /// A chain of one link.
  Link add(std::uint64_t tag) {
    if (unused_ == 0) {
      unused_ = Link(nodes_.size());
      nodes_.emplace_back();
    }
    const Link link = std::exchange(unused_, nodes_[unused_].parent);
    nodes_[link] = {.tag = tag, .sum = tag};
    return link;
  }
  /// The link must be alone in its chain.
  void erase(Link link) { nodes_[link].parent = std::exchange(unused_, link); }

  /// The link that stands for the whole chain, until that changes.
  Link root(Link link) const {
    while (nodes_[link].parent != 0) link = nodes_[link].parent;
    return link;
  }
  std::uint64_t sum(Link root) const { return nodes_[root].sum; }

  /// Returns the roots of the part that ends with the link, and of the rest.
  std::pair<Link, Link> cut_after(Link link) {
    Link front = link;
    Link back = nodes_[link].right;
    Link parent = nodes_[link].parent;
    adopt(link, nodes_[link].left, 0);
    for (Link child = link; parent != 0;) {
      const Node node = nodes_[parent];
      if (node.right == child) {
        front = adopt(parent, node.left, front);
      } else {
        back = adopt(parent, back, node.right);
      }
      child = std::exchange(parent, node.parent);
    }
    nodes_[front].parent = nodes_[back].parent = 0;
    return {front, back};
  }

  /// Takes two roots, and returns that of the whole.
  Link join(Link front, Link back) {
    if (front == 0 || back == 0) return front | back;
    return mix(front) > mix(back)
               ? adopt(front, nodes_[front].left, join(nodes_[front].right, back))
               : adopt(back, join(front, nodes_[back].left), nodes_[back].right);
  }

 private:
  struct Node {
    Link left = 0;
    Link right = 0;
    Link parent = 0;
    std::uint64_t tag = 0;
    std::uint64_t sum = 0;
  };

  Link adopt(Link link, Link left, Link right) {
    Node& node = nodes_[link];
    Node& first = nodes_[left];
    Node& second = nodes_[right];
    node = {left, right, 0, node.tag, first.sum ^ node.tag ^ second.sum};
    first.parent = second.parent = link;
    return link;
  }

  /// Node 0 has no tag, and its parent means nothing. A deque never stops to move them all.
  std::deque<Node> nodes_{1};
  /// The erased nodes form a list through `parent`.
  Link unused_ = 0;
};

}  // namespace mapstage
