// A search from the goal that only measures, and so tells a search from the start where no cheapest
// way can lie (Silver's reverse resumable A*, 2005).
//
// A search that gives a path must break ties in a fixed order, one vertex after another. This one
// has no ties to break, so it takes a whole rank at a time without a branch, several times as fast.
// It ignores all that keeps a road clean, which can only make a way dearer.
#pragma once

#include <optional>
#include <vector>

#include "mapstage/path_finder.hpp"

namespace mapstage {

class ReverseSearch {
 public:
  /// A search stops here, which leaves room for what a caller adds to a cost.
  static constexpr std::uint32_t last_rank = 1U << 31;

  /// Whether the start is open, and the cells fit the numbers that this search has for them.
  static bool can_measure(const PathQuery& query);

  /// The query must outlive the search, and its costs must be within their limits.
  void start(const PathQuery& query);

  /// Goes on until the least cost is known, and says whether it is. Stops short of that at `rank`,
  /// or once it has taken `most_steps` in all.
  bool measure(std::int64_t most_steps, std::uint32_t rank = last_rank);
  /// No way costs less than this.
  std::uint32_t rank() const { return rank_; }
  /// Once it is known: the least that a way can cost, or none if there is no way.
  std::optional<std::uint32_t> least() const;

  /// Goes on, until `rules_out` knows all the ways that cost up to `most`.
  void allow(std::uint32_t most);

  /// Whether any way is dearer than was allowed that has cost `so_far` at this cell.
  bool rules_out(Cell cell, std::uint32_t so_far) const {
    const std::uint32_t rank = ~blocks_[block_of(cell - origin_)].inverted_rank;
    return std::uint64_t{so_far} + rank > std::uint64_t{most_} + estimate(cell);
  }

 private:
  /// 4×4 cells.
  struct Block {
    /// Two bits a cell, open or not: whether the search has come to it along y, and along x.
    std::uint32_t seen = 0;
    /// The least rank of those that are open. It is inverted, so that an unseen block is all zero.
    std::uint32_t inverted_rank = 0;
  };

  /// A step onto a cell. From the lowest bit: whether it goes along x, 15 bits each of x and y from
  /// `origin_`, and whether it goes south or west.
  using Step = std::uint32_t;

  std::size_t block_of(Cell from_origin) const {
    return std::size_t(from_origin.y >> 2) * columns_ + std::size_t(from_origin.x >> 2);
  }
  /// The least that the way from the start to a cell can cost.
  std::uint32_t estimate(Cell cell) const {
    return std::uint32_t(manhattan(cell, query_->from) * least_cost_);
  }

  bool has_seen(Cell cell) const;
  void forget();
  void settle_rank();
  void settle_wave();
  template <bool Turns>
  void step_on(std::span<const Step> arrivals);
  void take_spare(std::vector<Step>& bucket);

  const PathQuery* query_ = nullptr;
  int least_cost_ = 1;
  Cell origin_;
  std::size_t columns_ = 0;
  std::vector<Block> blocks_;
  /// All that was seen lies here, counted from `origin_`.
  Rect seen_;

  /// The steps that are due at each rank, modulo the size. A rank is a cost and an estimate.
  std::vector<std::vector<Step>> buckets_;
  /// The memory of buckets that are done with, which is still in the cache.
  std::vector<std::vector<Step>> spares_;
  std::size_t queued_ = 0;
  std::int64_t taken_ = 0;
  /// The lowest that is not yet settled.
  std::uint32_t rank_ = 0;
  std::uint32_t most_ = 0;
  std::vector<Step> onward_;
  std::vector<Step> turning_;
};

}  // namespace mapstage
