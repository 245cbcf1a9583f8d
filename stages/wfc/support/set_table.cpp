#include "wfc/support/set_table.hpp"

#include <algorithm>
#include <utility>

#include "mapstage/files.hpp"

namespace mapstage::stages::wfc {
namespace {

std::uint32_t hash_of(std::span<const Word> patterns) {
  Word hash = 0;
  Word factor = 0x9e3779b97f4a7c15;
  for (const Word word : patterns) {
    hash += (word ^ word >> 29) * factor;
    factor *= 0xd1342543de82ef95;
  }
  return std::uint32_t(hash >> 32);
}

/// std::popcount is a call into a library, unless the build is for a newer processor.
int count_bits(Word word) {
  word -= word >> 1 & 0x5555555555555555;
  word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
  return int(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

bool are_equal(std::span<const Word> one, std::span<const Word> other) {
  Word differs = 0;
  for (std::size_t i = 0; i < one.size(); ++i) differs |= one[i] ^ other[i];
  return differs == 0;
}

}  // namespace

SetTable::SetTable(const Rules& rules, std::size_t cells)
    : rules_(&rules),
      words_(rules.words()),
      slots_(256),
      singles_(rules.count()),
      intersections_(std::bit_ceil(std::clamp<std::size_t>(4 * cells, 1 << 8, 1 << 16))),
      intersection_mask_(intersections_.size() - 1),
      scratch_(words_) {
  // Growing step by step would cost a small map more than solving it.
  const std::size_t likely = std::min(32 * cells, 2 * mebibyte / bytes_per_set());
  bits_.reserve(likely * words_);
  facts_.reserve(likely);
  add(scratch_);
}

std::size_t SetTable::bytes() const {
  return (size() - free_.size()) * bytes_per_set() +
         options_.size() * (sizeof(std::uint16_t) + sizeof(double));
}

void SetTable::keep_only(const std::vector<char>& used) {
  free_.clear();
  for (Set set = Set(size()); set-- > 0;) {
    Facts& facts = facts_[set];
    facts = {.count = facts.count, .lowest = facts.lowest, .hash = facts.hash};
    if (used[set] != 0 || set == empty_set) continue;
    facts.count = 0;
    free_.push_back(set);
  }
  place_all(slots_.size());
  std::ranges::fill(singles_, empty_set);
  std::ranges::fill(intersections_, Intersection{});
  options_.clear();
  option_ends_.clear();
  last_beside_ = unknown;
}

Set SetTable::add(std::span<const Word> patterns) {
  const std::uint32_t hash = hash_of(patterns);
  const std::size_t mask = slots_.size() - 1;
  std::size_t place = hash & mask;
  for (; slots_[place].set != unknown; place = (place + 1) & mask) {
    const Slot slot = slots_[place];
    if (slot.hash == hash && are_equal(patterns, this->patterns(slot.set))) return slot.set;
  }
  int count = 0;
  std::size_t first = 0;
  for (std::size_t i = words_; i-- > 0;) {
    count += count_bits(patterns[i]);
    first = patterns[i] != 0 ? i : first;
  }
  if (free_.empty()) {
    free_.push_back(Set(size()));
    facts_.emplace_back();
    bits_.resize(size() * words_);
  }
  const Set set = free_.back();
  free_.pop_back();
  std::ranges::copy(patterns, &bits_[set * words_]);
  Facts& facts = facts_[set];
  facts.count = std::uint16_t(count);
  facts.lowest = std::uint16_t(first * 64 + std::size_t(std::countr_zero(patterns[first])));
  facts.hash = hash;
  slots_[place] = {hash, set};
  if (2 * size() > slots_.size()) place_all(2 * slots_.size());
  return set;
}

/// Builds the hash table anew, with this many slots.
void SetTable::place_all(std::size_t slots) {
  slots_.assign(slots, {});
  for (Set set = 0; set < size(); ++set) {
    if (count(set) == 0 && set != empty_set) continue;
    std::size_t place = facts_[set].hash & (slots - 1);
    while (slots_[place].set != unknown) place = (place + 1) & (slots - 1);
    slots_[place] = {facts_[set].hash, set};
  }
}

Set SetTable::add_single(std::size_t pattern) {
  std::ranges::fill(scratch_, 0);
  insert(scratch_, pattern);
  return singles_[pattern] = add(scratch_);
}

Set SetTable::without(Set set, std::size_t pattern) {
  std::ranges::copy(patterns(set), scratch_.begin());
  scratch_[pattern / 64] &= ~(Word{1} << (pattern % 64));
  return add(scratch_);
}

Set SetTable::intersect(Set set, std::span<const Word> other) {
  const std::span<Word> both = scratch_;
  const std::span<const Word> own = patterns(set);
  Word lost = 0;
  for (std::size_t i = 0; i < both.size(); ++i) {
    lost |= own[i] & ~other[i];
    both[i] = own[i] & other[i];
  }
  return lost == 0 ? set : add(both);
}

Set SetTable::find_fitting(Set set, std::size_t side, Set neighbour) {
  if (std::exchange(last_beside_, neighbour) != neighbour)
    rules_->find_beside(patterns(neighbour), sides_);
  const std::span<const Word> allowed = std::span(sides_).subspan(side * words_, words_);
  // Under some rules few sets come up again, and to remember all would cost more than it saves.
  if (++facts_[neighbour].misses > 4) {
    const Set number = add(allowed);
    facts_[neighbour].beside[side] = number;
  }
  return intersect(set, allowed);
}

void SetTable::list_options(Set set) {
  facts_[set].first_option = std::uint32_t(options_.size());
  double total = 0;
  for_each_in(patterns(set), [&](std::size_t pattern) {
    options_.push_back(std::uint16_t(pattern));
    option_ends_.push_back(total += rules_->weight(pattern));
  });
}

}  // namespace mapstage::stages::wfc
