#include "wfc/support/propagator.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mapstage/errors.hpp"
#include "mapstage/files.hpp"

namespace mapstage::stages::wfc {
namespace {

constexpr std::size_t visits_between_tidying = 1024;
constexpr std::size_t max_table_bytes = 1024 * mebibyte;

}  // namespace

Propagator::Propagator(Wave& wave, const std::function<void()>& checkpoint)
    : wave_(wave),
      checkpoint_(checkpoint),
      homes_(wave.homes()),
      states_(wave.sets.size(), State::settled),
      queue_(std::make_unique_for_overwrite<std::uint32_t[]>(wave.sets.size())) {
  const auto [width, height] = wave.surface.size;
  for (int y = 0; y < height; ++y) std::fill_n(&states_[wave.index({0, y})], width, State::idle);
  tidy();
}

void Propagator::start_choosing() {
  max_propagated_ = 32;
  start_ = wave_.sets;
}

void Propagator::undo() {
  while (trail_size_ > 0) {
    const Change change = trail_[--trail_size_];
    wave_.sets[change.cell] = change.before;
    states_[change.cell] = State::idle;
  }
}

template <bool Joined>
bool Propagator::visit_queue() {
  Set* const sets = wave_.sets.data();
  SetTable& table = wave_.table;
  const std::array<std::uint32_t, 4> offsets{0U - wave_.stride(), 1, wave_.stride(), 0U - 1};
  bool holds = true;
  for (std::size_t next = 0; next != queue_end_; next = next + 1 == states_.size() ? 0 : next + 1) {
    const std::uint32_t cell = queue_[next];
    states_[cell] = State::idle;
    if (!holds) continue;
    if (std::size_t(++visits) % visits_between_tidying == 0) [[unlikely]]
      tidy();
    const Set set = sets[cell];
    const int count = table.count(set);
    if (count > max_propagated_) continue;
#pragma GCC unroll 4
    for (std::size_t side = 0; side < 4; ++side) {
      const std::uint32_t other = Joined ? homes_[cell + offsets[side]] : cell + offsets[side];
      if (states_[other] == State::settled) continue;
      const Set before = sets[other];
      const Set after = table.fitting(before, side, set);
      if (after == before) continue;
      if (after == empty_set) [[unlikely]] {
        contradiction_cell = cell;
        contradiction_side = side;
        holds = false;
        break;
      }
      trail_[trail_size_++] = {other, before};
      sets[other] = after;
      enqueue(other);
    }
    if (count == 1) states_[cell] = State::settled;
  }
  queue_end_ = 0;
  return holds;
}

template bool Propagator::visit_queue<false>();
template bool Propagator::visit_queue<true>();

/// Does what need not be done at every visit.
void Propagator::tidy() {
  checkpoint_();
  if (!can_undo_) trail_size_ = 0;
  // A visit changes at most four cells, and `narrow` one.
  trail_.resize(std::max(trail_.size(), trail_size_ + 4 * visits_between_tidying + 1));
  // Dropping sets reads the whole wave, so a larger one waits for more of them.
  const std::size_t slack = std::max(2 * mebibyte, 12 * wave_.sets.size());
  if (wave_.table.bytes() > used_bytes_ + used_bytes_ / 2 + slack) drop_unused_sets();
}

void Propagator::drop_unused_sets() {
  std::vector<char> used(wave_.table.size());
  for (const Set set : wave_.sets) used[set] = 1;
  for (const Set set : start_) used[set] = 1;
  for (const Change& change : std::span(trail_).first(trail_size_)) used[change.before] = 1;
  wave_.table.keep_only(used);
  used_bytes_ = wave_.table.bytes();
  if (used_bytes_ > max_table_bytes) {
    throw ConfigError(fmt::format(
        "the patterns that the cells can be take more than the limit of {} MiB of memory: use a "
        "smaller map, fewer patterns or fewer kept cells",
        max_table_bytes / mebibyte));
  }
}

}  // namespace mapstage::stages::wfc
