// What a path search knows about the ground it has explored.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "mapstage/geometry.hpp"

namespace mapstage {

struct SearchNode {
  static constexpr std::uint32_t unreached = std::numeric_limits<std::uint32_t>::max();

  /// Of the cheapest known way here.
  std::uint32_t cost;
  /// That way's last edge: its side, its length in cells, and the plane that it came from.
  std::uint8_t side;
  std::uint8_t parent_plane;
  std::uint16_t length : 15;
  std::uint16_t closed : 1;

  /// Marks the node as expanded. Returns false if it already was.
  bool close() {
    if (closed != 0) return false;
    closed = 1;
    return true;
  }
};

/// Two planes of nodes over a grid, in 4×4 blocks that are handed out on first touch. Memory and
/// the time to forget a search follow what it explored, not the size of the map.
class SearchNodes {
 public:
  /// Forgets the last search.
  void restart(Rect bounds) {
    for (const std::uint32_t entry : touched_) directory_[entry] = 0;
    touched_.clear();
    origin_ = {bounds.x, bounds.y};
    columns_ = (std::uint32_t(bounds.width) + side - 1) / side;
    directory_.resize(2 * std::size_t{columns_} * ((std::size_t(bounds.height) + side - 1) / side));
  }

  /// Where the node of a cell within the bounds is kept.
  std::uint32_t slot(Cell cell, unsigned plane) {
    const auto x = std::uint32_t(cell.x - origin_.x);
    const auto y = std::uint32_t(cell.y - origin_.y);
    const std::uint32_t entry = (y / side * columns_ + x / side) * 2 + plane;
    if (directory_[entry] == 0) hand_out(entry);
    return directory_[entry] + y % side * side + x % side;
  }

  SearchNode& operator[](std::uint32_t slot) { return nodes_[slot]; }

 private:
  static constexpr std::uint32_t side = 4;
  static constexpr std::uint32_t block = side * side;

  [[gnu::noinline]] void hand_out(std::uint32_t entry) {
    touched_.push_back(entry);
    // The first block is never used, so that 0 can mean "none".
    const auto first = std::uint32_t(touched_.size()) * block;
    if (nodes_.size() < first + block) nodes_.resize(first + block);
    std::fill_n(&nodes_[first], block, SearchNode{SearchNode::unreached, 0, 0, 0});
    directory_[entry] = first;
  }

  Cell origin_;
  std::uint32_t columns_ = 0;
  /// The first slot of each block, or 0.
  std::vector<std::uint32_t> directory_;
  std::vector<std::uint32_t> touched_;
  std::vector<SearchNode> nodes_;
};

}  // namespace mapstage
