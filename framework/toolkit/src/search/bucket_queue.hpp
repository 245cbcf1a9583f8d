// Dial's priority queue (1969): a stack for each rank, in a ring that spans the ranks now queued.
// A search only ever queues ranks that lie close together, so each operation takes constant time.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace mapstage {

/// Gives the lowest rank first, and among equals the newest.
template <class Item>
class BucketQueue {
 public:
  bool empty() const { return size_ == 0; }

  [[gnu::always_inline]] void push(std::uint32_t rank, Item item) {
    if (size_++ == 0) low_ = high_ = rank;
    const std::uint32_t low = std::min(low_, rank);
    const std::uint32_t high = std::max(high_, rank);
    if (high - low > mask_) widen(high - low);
    low_ = low;
    high_ = high;
    if (free_ == none) add_link();
    const std::uint32_t link = free_;
    free_ = links_[link].next;
    links_[link] = {item, tops_[rank & mask_]};
    tops_[rank & mask_] = link;
  }

  /// This and `pop` need a queue that is not empty.
  Item top() {
    while (tops_[low_ & mask_] == none) ++low_;
    return links_[tops_[low_ & mask_]].item;
  }

  /// Removes what `top` just gave.
  void pop() {
    const std::uint32_t link = tops_[low_ & mask_];
    tops_[low_ & mask_] = links_[link].next;
    links_[link].next = free_;
    free_ = link;
    --size_;
  }

  /// Keeps the memory.
  void clear() {
    for (std::uint32_t i = 0; !empty() && i <= high_ - low_; ++i) tops_[(low_ + i) & mask_] = none;
    size_ = 0;
    free_ = none;
    used_ = 0;
  }

 private:
  static constexpr std::uint32_t none = 0;

  struct Link {
    Item item;
    std::uint32_t next;
  };

  void add_link() {
    free_ = ++used_;
    if (free_ == links_.size()) links_.resize(2 * links_.size());
    links_[free_].next = none;
  }

  [[gnu::noinline]] void widen(std::uint32_t span) {
    std::vector<std::uint32_t> tops(std::bit_ceil(std::size_t{span} + 1), none);
    const auto mask = std::uint32_t(tops.size() - 1);
    for (std::uint32_t i = 0; i <= high_ - low_; ++i)
      tops[(low_ + i) & mask] = tops_[(low_ + i) & mask_];
    tops_ = std::move(tops);
    mask_ = mask;
  }

  /// The newest link of each rank, modulo the size, which is `mask_` + 1.
  std::vector<std::uint32_t> tops_{none};
  std::uint32_t mask_ = 0;
  /// Every queued rank is from `low_` to `high_`.
  std::uint32_t low_ = 0;
  std::uint32_t high_ = 0;
  std::size_t size_ = 0;
  /// Links 1 to `used_` are queued, or else in the list that starts at `free_`.
  std::vector<Link> links_ = std::vector<Link>(1);
  std::uint32_t used_ = 0;
  std::uint32_t free_ = none;
};

}  // namespace mapstage
