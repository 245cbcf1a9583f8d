// How one cell's loss of patterns spreads to the others, and how it is taken back.
//
// Cells are visited first in, first out. A propagation that succeeds would end the same in any
// order, but where one fails, and after how many visits, steers the solver. So another order would
// change the maps.
#pragma once

#include <functional>
#include <memory>

#include "wfc/support/wave.hpp"

namespace mapstage::stages::wfc {

/// Takes from each cell the patterns that have no partner in one of its neighbours. Whenever it
/// propagates, it may drop from the table the sets that no cell has.
class Propagator {
 public:
  /// `checkpoint` is called every few thousand visits.
  Propagator(Wave& wave, const std::function<void()>& checkpoint);

  /// Has the next `propagate` check the cell's neighbours against it.
  void enqueue(std::uint32_t cell) {
    if (states_[cell] == State::queued) return;
    states_[cell] = State::queued;
    queue_[queue_end_] = cell;
    if (++queue_end_ == states_.size()) queue_end_ = 0;
  }

  /// Returns false, before emptying it, if a cell can be nothing. That is the neighbour on
  /// `contradiction_side` of `contradiction_cell`.
  bool propagate() { return homes_.empty() ? visit_queue<false>() : visit_queue<true>(); }

  /// From now on speed counts for more than looking far ahead.
  void start_choosing();
  /// Gives the cell the patterns that it had at `start_choosing`. This cannot be undone.
  void erase(std::uint32_t cell) {
    wave_.sets[cell] = start_[cell];
    can_undo_ = false;
  }

  /// Narrows the cell to `set`, and propagates. `undo` returns to the wave as it was before.
  bool narrow(std::uint32_t cell, Set set) {
    can_undo_ = true;
    trail_[0] = {cell, wave_.sets[cell]};
    trail_size_ = 1;
    wave_.sets[cell] = set;
    enqueue(cell);
    return propagate();
  }

  void undo();

  /// How many cells were visited so far: the measure of work.
  std::int64_t visits = 0;
  std::uint32_t contradiction_cell = 0;
  std::size_t contradiction_side = 0;

 private:
  /// A settled cell has one pattern and has told its neighbours so. All that is left in them fits
  /// it, so they need not check it. The ring counts as settled.
  enum class State : std::uint8_t { idle, queued, settled };

  struct Change {
    std::uint32_t cell;
    Set before;
  };

  template <bool Joined>
  bool visit_queue();
  void tidy();
  void drop_unused_sets();

  Wave& wave_;
  const std::function<void()>& checkpoint_;
  std::vector<std::uint32_t> homes_;
  std::vector<State> states_;
  /// A ring buffer with room for every cell. Between propagations it starts at 0, so most of its
  /// memory is never touched.
  std::unique_ptr<std::uint32_t[]> queue_;
  std::size_t queue_end_ = 0;
  /// The first `trail_size_` are the changes since `narrow`.
  std::vector<Change> trail_;
  std::size_t trail_size_ = 0;
  bool can_undo_ = false;
  /// A cell that can still be more patterns than this tells its neighbours nothing. Such cells cost
  /// the most and rule out the least, and each propagates before it is decided.
  int max_propagated_ = max_patterns;
  /// The wave before any choice.
  std::vector<Set> start_;
  /// The table's bytes after unused sets were last dropped.
  std::size_t used_bytes_ = 0;
};

}  // namespace mapstage::stages::wfc
