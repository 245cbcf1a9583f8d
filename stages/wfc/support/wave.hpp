// The patterns that each cell can still be, and how one cell's loss propagates to the others.
#pragma once

#include <algorithm>
#include <functional>

#include "wfc/support/rules.hpp"
#include "wfc/support/surface.hpp"

namespace mapstage::stages::wfc {

/// A set of patterns for each cell. A ring of empty sets lies round them: nothing can be taken
/// from those, so propagation needs no edge test.
class Wave {
 public:
  /// Every cell can be any of the first `count` patterns.
  void reset(Surface surface, const Rules& rules, std::size_t count);

  const Surface& surface() const { return surface_; }
  Rect area() const { return surface_.area(); }
  std::uint32_t stride() const { return std::uint32_t(surface_.size.width) + 2; }
  /// One past the highest index.
  std::size_t end() const { return sets_.size() / words_; }
  std::uint32_t index(Cell cell) const {
    return std::uint32_t(cell.y + 1) * stride() + std::uint32_t(cell.x + 1);
  }
  Cell cell(std::uint32_t index) const {
    return {int(index % stride()) - 1, int(index / stride()) - 1};
  }

  /// For each index, that of the cell which it stands for: the ring beyond a joined edge stands for
  /// the opposite edge. Empty if no edges are joined.
  std::vector<std::uint32_t> homes() const;

  Word* data() { return sets_.data(); }
  std::span<Word> at(Cell cell) { return {&sets_[index(cell) * words_], words_}; }
  std::span<const Word> at(Cell cell) const { return {&sets_[index(cell) * words_], words_}; }

  /// The lowest pattern that the cell can be.
  std::size_t pattern_at(Cell cell) const {
    const Word* set = at(cell).data();
    std::size_t word = 0;
    while (set[word] == 0) ++word;
    return word * 64 + std::size_t(std::countr_zero(set[word]));
  }

 private:
  Surface surface_;
  std::size_t words_ = 1;
  std::vector<Word> sets_;
};

/// Takes from each cell the patterns that have no partner in one of its neighbours.
/// `Words` is the length of a set, or 0 where that is known only at run time. `Joined` is
/// whether any edges are.
template <std::size_t Words, bool Joined>
class Propagator {
 public:
  Propagator(const Rules& rules, Wave& wave, const std::function<void()>& checkpoint)
      : rules_(rules),
        checkpoint_(checkpoint),
        sets_(wave.data()),
        words_(rules.words()),
        offsets_{0U - wave.stride(), 1, wave.stride(), 0U - 1},
        homes_(wave.homes()),
        flags_(wave.end()),
        slot_bits_(std::clamp(int(std::bit_width(wave.end())), 8, 13)),
        memo_((5 * words_) << slot_bits_) {}

  std::size_t words() const { return Words != 0 ? Words : words_; }
  std::span<Word> set(std::uint32_t cell) const { return {sets_ + cell * words(), words()}; }

  /// Has the next `propagate` check the cell's neighbours against it.
  void enqueue(std::uint32_t cell) {
    if ((flags_[cell] & queued) != 0) return;
    flags_[cell] |= queued;
    next_.push_back(cell);
  }

  /// Call this before changing the cell's set.
  void will_change(std::uint32_t cell) {
    if (choosing_ && (flags_[cell] & saved) == 0) {
      flags_[cell] |= saved;
      saved_cells_.push_back(cell);
      for (const Word word : set(cell)) saved_sets_.push_back(word);
    }
    enqueue(cell);
  }

  /// From now on changes can be undone, and speed counts for more than looking far ahead.
  void start_choosing() {
    choosing_ = true;
    max_propagated_ = 32;
    std::fill(memo_.begin(), memo_.end(), 0);
  }

  /// Sets the point to which `undo` returns.
  void mark() {
    for (const std::uint32_t cell : saved_cells_) flags_[cell] = 0;
    saved_cells_.clear();
    saved_sets_.clear();
  }

  void undo() {
    for (std::size_t i = 0; i < saved_cells_.size(); ++i) {
      std::copy_n(&saved_sets_[i * words()], words(), set(saved_cells_[i]).data());
    }
  }

  /// Returns false, before emptying it, if a cell can be nothing. That is the neighbour on
  /// `contradiction_side` of `contradiction_cell`.
  bool propagate() {
    while (!next_.empty()) {
      now_.swap(next_);
      next_.clear();
      for (const std::uint32_t cell : now_) {
        if (visit(cell)) continue;
        for (const std::uint32_t left : now_) flags_[left] &= saved;
        for (const std::uint32_t left : next_) flags_[left] &= saved;
        next_.clear();
        return false;
      }
    }
    return true;
  }

  /// How many cells were visited so far: the measure of work.
  std::int64_t visits = 0;
  std::uint32_t contradiction_cell = 0;
  std::size_t contradiction_side = 0;

 private:
  static constexpr std::uint16_t queued = 1;
  static constexpr std::uint16_t saved = 2;

  bool visit(std::uint32_t cell) {
    if (++visits % 4096 == 0) checkpoint_();
    flags_[cell] &= saved;
    const Word* allowed = beside(set(cell));
    for (std::size_t side = 0; side < 4; ++side, allowed += words()) {
      const std::uint32_t other = Joined ? homes_[cell + offsets_[side]] : cell + offsets_[side];
      const std::span<Word> theirs = set(other);
      Word lost = 0;
      Word kept = 0;
      for (std::size_t i = 0; i < words(); ++i) {
        lost |= theirs[i] & ~allowed[i];
        kept |= theirs[i] & allowed[i];
      }
      if (lost == 0) continue;
      if (kept == 0) {
        contradiction_cell = cell;
        contradiction_side = side;
        return false;
      }
      will_change(other);
      for (std::size_t i = 0; i < words(); ++i) theirs[i] &= allowed[i];
    }
    return true;
  }

  /// What may lie on each side of any of the patterns. The same few sets arise all over the map,
  /// so the answers are remembered.
  const Word* beside(std::span<const Word> patterns) {
    Word hash = 0;
    for (std::size_t i = 0; i < words(); ++i) {
      hash += (patterns[i] ^ patterns[i] >> 29) * (0x9e3779b97f4a7c15 * (2 * i + 1));
    }
    Word* key = &memo_[(hash >> (64 - slot_bits_)) * 5 * words()];
    Word* answer = key + words();
    Word differs = 0;
    for (std::size_t i = 0; i < words(); ++i) differs |= key[i] ^ patterns[i];
    if (differs == 0) return answer;

    const std::size_t length = 4 * words();
    std::copy_n(patterns.data(), words(), key);
    int count = 0;
    for (const Word word : patterns) count += word != 0 ? std::popcount(word) : 0;
    std::fill_n(answer, length, count > max_propagated_ ? ~Word{0} : 0);
    if (count > max_propagated_) return answer;
    for_each_in(patterns, [&](std::size_t pattern) {
      for (const Rules::Entry& entry : rules_.beside(pattern)) answer[entry.place] |= entry.bits;
    });
    return answer;
  }

  const Rules& rules_;
  const std::function<void()>& checkpoint_;
  Word* sets_;
  std::size_t words_;
  /// From a cell's index to its neighbours', wrapping round.
  std::array<std::uint32_t, 4> offsets_;
  std::vector<std::uint32_t> homes_;
  /// Wider than a byte, because the compiler must assume that writing a byte changes anything.
  std::vector<std::uint16_t> flags_;
  std::vector<std::uint32_t> now_;
  std::vector<std::uint32_t> next_;
  bool choosing_ = false;
  /// A cell that can still be more patterns than this tells its neighbours nothing. Such cells cost
  /// the most and rule out the least, and each propagates before it is decided.
  int max_propagated_ = max_patterns;
  std::vector<std::uint32_t> saved_cells_;
  std::vector<Word> saved_sets_;
  int slot_bits_;
  /// Each slot is a set and then its four answers.
  std::vector<Word> memo_;
};

}  // namespace mapstage::stages::wfc
