#include "reverse_search.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace mapstage {
namespace {

constexpr std::uint32_t axis_mask = 0x7fff;

constexpr std::uint32_t packed(Cell cell) {
  return (std::uint32_t(cell.x) << 1) + (std::uint32_t(cell.y) << 16);
}
constexpr Cell unpacked(std::uint32_t step) {
  return {int(step >> 1 & axis_mask), int(step >> 16 & axis_mask)};
}

/// For each side, what to add to a packed cell to get the step from there.
constexpr auto packed_steps = [] {
  std::array<std::uint32_t, 4> all{};
  for (std::uint32_t side = 0; side < 4; ++side)
    all[side] = packed(steps[side]) + (side & 1) + (side >> 1 << 31);
  return all;
}();

/// Which bit of its block's `seen` a step sets.
constexpr unsigned seen_bit(std::uint32_t step) { return (step & 7) | (step >> 13 & 24); }

}  // namespace

bool ReverseSearch::can_measure(const PathQuery& query) {
  const Rect bounds = query.open.bounds().grown(1);
  return std::max(bounds.width, bounds.height) <= int(axis_mask) && query.open.test(query.from);
}

void ReverseSearch::forget() {
  for (int y = seen_.y; y < seen_.bottom() + 3; y += 4) {
    const int row = std::min(y, seen_.bottom() - 1);
    std::fill(&blocks_[block_of({seen_.x, row})], &blocks_[block_of({seen_.right() - 1, row})] + 1,
              Block{});
  }
  for (std::vector<Step>& bucket : buckets_) {
    bucket.clear();
    if (bucket.capacity() > 0) spares_.push_back(std::move(bucket));
  }
}

void ReverseSearch::start(const PathQuery& query) {
  if (query_) forget();
  query_ = &query;
  least_cost_ = std::max(query.least_cost, 1);
  const Rect bounds = query.open.bounds().grown(1);
  origin_ = {bounds.x, bounds.y};
  columns_ = std::size_t(bounds.width + 3) / 4;
  blocks_.resize(block_of({bounds.width - 1, bounds.height - 1}) + 1);
  const int dearest = query.cost ? max_cell_cost : 1;
  buckets_.resize(std::bit_ceil(std::size_t(dearest + least_cost_ + query.turn_cost) + 1));

  rank_ = estimate(query.to);
  const Cell goal = query.to - origin_;
  seen_ = Rect::spanning(goal, goal);
  blocks_[block_of(goal)] = {3U << seen_bit(packed(goal)), ~rank_};
  queued_ = 0;
  taken_ = 0;
  for (const Step side : {0U, 1U, 1U << 31, 1U << 31 | 1U})
    step_on<false>(std::array{packed(goal) | side});
}

bool ReverseSearch::has_seen(Cell cell) const {
  return (blocks_[block_of(cell - origin_)].seen >> seen_bit(packed(cell - origin_)) & 3) != 0;
}

bool ReverseSearch::measure(std::int64_t most_steps, std::uint32_t rank) {
  while (queued_ > 0 && !has_seen(query_->from)) {
    if (taken_ >= most_steps || rank_ >= std::min(rank, last_rank)) return false;
    settle_rank();
  }
  return true;
}

std::optional<std::uint32_t> ReverseSearch::least() const {
  if (!has_seen(query_->from)) return std::nullopt;
  return query_->from == query_->to ? 0 : rank_ - 1;
}

void ReverseSearch::allow(std::uint32_t most) {
  most_ = most;
  while (queued_ > 0 && rank_ <= most) settle_rank();
}

void ReverseSearch::settle_rank() {
  // A cell that lies this far off the rectangle between the two ends has at least this rank.
  const auto reach = int(std::min((rank_ - estimate(query_->to)) / std::uint32_t(2 * least_cost_),
                                  std::uint32_t{axis_mask}));
  seen_ = Rect::spanning(query_->from, query_->to)
              .grown(reach)
              .clipped(query_->open.bounds())
              .grown(1)
              .moved(Cell{} - origin_);
  std::vector<Step>& bucket = buckets_[rank_ & (buckets_.size() - 1)];
  // A step toward the start may keep its rank.
  while (!bucket.empty()) settle_wave();
  if (bucket.capacity() > 0) spares_.push_back(std::move(bucket));
  ++rank_;
}

void ReverseSearch::settle_wave() {
  std::vector<Step>& due = buckets_[rank_ & (buckets_.size() - 1)];
  if (onward_.size() < due.size()) {
    onward_.resize(2 * due.size());
    turning_.resize(2 * due.size());
  }
  // Copies, which no store can change, stay in registers.
  const Mask& open = query_->open;
  const std::uint32_t first_bit = open.bit_of(origin_).index;
  const std::uint32_t pitch = open.offset({0, 1});
  Step* onward = onward_.data();
  Step* turning = turning_.data();
  for (const Step step : due) {
    const Cell cell = unpacked(step);
    std::uint32_t& seen = blocks_[block_of(cell)].seen;
    const unsigned bit = seen_bit(step);
    const std::uint32_t unseen = ~std::exchange(seen, seen | 1U << bit);
    const Mask::Bit place{first_bit + std::uint32_t(cell.y) * pitch + std::uint32_t(cell.x)};
    const unsigned is_new = unsigned{open.test_bit(place)} & unseen >> bit;
    *onward = *turning = step;
    onward += is_new;
    // Only the first to come to a cell gains by turning there.
    turning += is_new & unseen >> (bit ^ 1);
  }
  for (const Step step : std::span(turning_.data(), turning)) {
    std::uint32_t& inverted = blocks_[block_of(unpacked(step))].inverted_rank;
    inverted = std::max(inverted, ~rank_);
  }
  queued_ -= due.size();
  taken_ += std::ssize(due);
  due.clear();
  step_on<false>({onward_.data(), onward});
  step_on<true>({turning_.data(), turning});
}

/// Queues the next step straight on, or else those to the left and the right.
template <bool Turns>
void ReverseSearch::step_on(std::span<const Step> arrivals) {
  const Field* const costs = query_->cost;
  const Cell origin = origin_;
  const Cell start = query_->from - origin;
  const auto least = std::uint32_t(least_cost_);
  const std::uint32_t rank = rank_ + least + std::uint32_t(Turns ? query_->turn_cost : 0);
  std::vector<Step>* const buckets = buckets_.data();
  const std::size_t ring = buckets_.size() - 1;
  for (const Step arrival : arrivals) {
    const Cell cell = unpacked(arrival);
    // Seen from the start, the step enters the cell that this search leaves.
    const auto cost =
        std::uint32_t(costs ? std::clamp(costs->get(cell + origin), int(least), max_cell_cost) : 1);
    const unsigned along_x = (arrival & 1) ^ unsigned { Turns };
    // How far the start lies to the east, or else to the north.
    const int lead = std::array{cell.y - start.y, start.x - cell.x}[along_x];
    const auto queue = [&](unsigned backward) {
      const auto nears_start = std::uint32_t{lead * (1 - 2 * int(backward)) > 0};
      std::vector<Step>& bucket = buckets[(rank + cost - 2 * least * nears_start) & ring];
      if (bucket.size() == bucket.capacity()) take_spare(bucket);
      bucket.push_back((arrival & packed({axis_mask, axis_mask})) +
                       packed_steps[along_x + 2 * backward]);
    };
    if constexpr (Turns) {
      queue(0);
      queue(1);
    } else {
      queue(arrival >> 31);
    }
  }
  queued_ += arrivals.size() * (Turns ? 2 : 1);
}

[[gnu::noinline]] void ReverseSearch::take_spare(std::vector<Step>& bucket) {
  if (!bucket.empty() || spares_.empty()) return;
  bucket = std::move(spares_.back());
  spares_.pop_back();
}

}  // namespace mapstage
