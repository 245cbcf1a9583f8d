// Whether pairs of cells are joined, kept up to date while cells open and close.
//
// The borders between open and closed cells form loops. Two open cells are joined exactly if no
// loop has one inside and the other outside, and a cell is inside a loop if the line straight up
// from it crosses that an odd number of times. A change of a cell only cuts and rejoins the loops
// that pass it. So each loop is kept as a chain, whose links are tagged with the lines that they
// cross, and a change takes logarithmic time however far the way round is.
//
// A chain has links only where its loop crosses some rows and columns. Between them the loop is
// followed on the mask, which is quicker than the memory that more links would take.
#pragma once

#include <functional>

#include "chains.hpp"
#include "mapstage/walking.hpp"

namespace mapstage {

class Outlines {
 public:
  /// Each has a bit of a tag.
  static constexpr std::size_t max_pairs = 64;

  /// The cells of the pairs lie within the bounds.
  Outlines(Mask open, std::span<const CellPair> pairs);

  /// A bit for each pair whose cells are open and joined.
  std::uint64_t joined() const;
  /// Gives the cells of a rectangle within the bounds new values.
  void set(Rect cells, const std::function<bool(Cell)>& is_open);

 private:
  using Link = Chains::Link;
  /// An open cell, and an index into `steps` that leads to a closed one.
  struct Side {
    Cell cell;
    unsigned way = 0;
  };
  /// What is added to a side's way, to get the way along its loop.
  enum Turn : unsigned { forward = 1, backward = 3 };

  Side step(Side side, Turn turn) const;
  /// Where the link of such a side is kept. Null for the sides that have none.
  Link* link_of(Side side);
  Side next_linked(Side side);
  Link add_link(Side side);
  template <class Visit>
  void for_each_side(Rect cells, Visit visit) const;
  void count_loop(Link root, int change);

  Mask open_;
  std::vector<CellPair> pairs_;
  Chains chains_;
  /// For each x, which of the columns with links it is, or -1.
  std::vector<int> columns_;
  /// Two for each cell of those columns, north and south. And of such rows, east and west.
  std::vector<Link> column_links_;
  std::vector<Link> row_links_;
  /// For each pair, how many loops part it.
  std::array<int, max_pairs> partings_{};
  std::vector<Side> loose_;
};

}  // namespace mapstage
