// Decides when a search that floods the ground gets a ReverseSearch to guide it.
//
// The guide changes no path. A vertex that it rules out is the parent of none on a cheapest way,
// and the rest keep their order in the queue.
#pragma once

#include <algorithm>
#include <utility>

#include "reverse_search.hpp"

namespace mapstage {

class Guide {
 public:
  /// The costs of `query` must be within their limits.
  Guide(const PathQuery& query, ReverseSearch& reverse) : query_(query), reverse_(reverse) {
    // Where turns are free, so many ways tie that it would rule out too little.
    const bool overestimates = query.overestimates || (!query.cost && query.least_cost > 1);
    if (query.turn_cost == 0 || query.max_cost > 0 || overestimates) return;
    // Two terms spare the searches that head straight for the goal, and two are a small part of
    // what the reverse search may take.
    patience_ = 1024 + 4 * manhattan(query.from, query.to) +
                Rect::spanning(query.from, query.to).area() / 256 +
                query.open.bounds().area() / 8192;
    expanded_ = patience_;
  }

  /// Whether to pass over the vertex at `cell`, which has cost `so_far`.
  [[gnu::always_inline]] bool rules_out(Cell cell, std::uint32_t so_far) {
    if (--patience_ == 0)
      consult(so_far + std::uint32_t(manhattan(cell, query_.to) * query_.least_cost));
    return is_ready_ && (!least_ || reverse_.rules_out(cell, so_far));
  }

  /// After a search has failed: says whether another may find a way, and lets that go farther. To
  /// stay clean, a road may need a dearer way than was measured.
  bool relax() {
    if (!is_ready_ || !least_) return false;
    bends_ = std::max(4, 8 * bends_);
    is_ready_ = bends_ <= 32;
    if (is_ready_)
      reverse_.allow(*least_ + std::uint32_t(bends_ * (query_.turn_cost + query_.least_cost)));
    return true;
  }

 private:
  /// Gives the reverse search a turn, each time that the search has doubled its work. An expansion
  /// takes as long as about ten of its steps, and the same ground takes two steps for each.
  [[gnu::noinline]] void consult(std::uint32_t rank) {
    if (!std::exchange(has_started_, true)) {
      if (!ReverseSearch::can_measure(query_)) return;
      reverse_.start(query_);
      // If the start lies in dear ground, the search is soon out of it, but the reverse search
      // floods the map before it goes in. That shows in its being slow to reach the same rank.
      if (!reverse_.measure(12 * expanded_, rank) && reverse_.rank() < rank) return;
    }
    is_ready_ = reverse_.measure(128 * expanded_);
    if (!is_ready_) {
      patience_ = expanded_;
      expanded_ *= 2;
    } else if (least_ = reverse_.least(); least_) {
      reverse_.allow(*least_);
    }
  }

  const PathQuery& query_;
  ReverseSearch& reverse_;
  /// The vertices until the next consultation, if above 0, and how many there will then have been.
  std::int64_t patience_ = 0;
  std::int64_t expanded_ = 0;
  bool has_started_ = false;
  bool is_ready_ = false;
  std::optional<std::uint32_t> least_;
  int bends_ = 0;
};

}  // namespace mapstage
