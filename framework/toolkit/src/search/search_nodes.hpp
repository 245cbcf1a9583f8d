// What a path search knows about the ground it has explored.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "mapstage/geometry.hpp"

namespace mapstage {

struct SearchNode {
  static constexpr std::uint32_t unreached = std::numeric_limits<std::uint32_t>::max();

  /// Of the cheapest known way here.
  std::uint32_t cost;
  /// That way's last edge: its length in cells, and in one byte its side and the plane it left.
  std::uint16_t length;
  std::uint8_t way;
  /// Whether the node was expanded.
  bool closed;

  static std::uint8_t way_of(unsigned side, unsigned parent_plane) {
    return std::uint8_t(side | parent_plane << 3);
  }
  unsigned side() const { return way & 7U; }
  unsigned parent_plane() const { return way >> 3U; }
};

/// Two planes of nodes over a grid, in 4×4 blocks that are allocated on first touch. Memory and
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
  [[gnu::always_inline]] std::uint32_t slot(Cell cell, unsigned plane) {
    const auto [entry, offset] = locate(cell, plane);
    if (directory_[entry] == 0) allocate(entry);
    return directory_[entry] + offset;
  }

  /// A node's cost, without taking memory for it.
  std::uint32_t cost_at(Cell cell, unsigned plane) const {
    const auto [entry, offset] = locate(cell, plane);
    return directory_[entry] == 0 ? SearchNode::unreached : nodes_[directory_[entry] + offset].cost;
  }

  SearchNode& operator[](std::uint32_t slot) { return nodes_[slot]; }

 private:
  static constexpr std::uint32_t side = 4;
  static constexpr std::uint32_t block = side * side;

  /// The directory's entry for a cell, and the cell's place in that block.
  std::pair<std::uint32_t, std::uint32_t> locate(Cell cell, unsigned plane) const {
    const auto x = std::uint32_t(cell.x - origin_.x);
    const auto y = std::uint32_t(cell.y - origin_.y);
    return {(y / side * columns_ + x / side) * 2 + plane, y % side * side + x % side};
  }

  [[gnu::noinline]] void allocate(std::uint32_t entry) {
    touched_.push_back(entry);
    // The first block is never used, so that 0 can mean "none".
    const auto first = std::uint32_t(touched_.size()) * block;
    if (nodes_.size() < first + block) nodes_.resize(first + block);
    std::fill_n(&nodes_[first], block, SearchNode{SearchNode::unreached});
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
