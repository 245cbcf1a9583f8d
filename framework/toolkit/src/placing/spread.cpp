// Things that stand close together are thinned by rank (Matérn, 1960): a candidate stays unless one
// that outranks it is too close. That looks twice the spacing away, which for things that stand far
// apart would make every window dear. Those get windows with the spacing between them instead, laid
// like bricks.
#include "mapstage/spread.hpp"

#include <cmath>
#include <cstdlib>

namespace mapstage {
namespace {

constexpr int widest_thinned = 12;

struct Candidate {
  Cell cell;
  /// 0 where there is none.
  std::uint64_t rank = 0;
};

/// Calls `visit(first cell, bits)` for the words of a window, until it returns true.
template <class Visit>
void for_each_word(const Mask& cells, Rect window, Visit visit) {
  for (int y = window.y; y < window.bottom(); ++y) {
    for (int x = window.x; x < window.right(); x += 64) {
      const std::uint64_t bits = bits_from(cells.row(y), x - cells.bounds().x) &
                                 ~std::uint64_t{0} >> std::max(0, 64 - (window.right() - x));
      if (bits != 0 && visit(Cell{x, y}, bits)) return;
    }
  }
}

/// One of the window's sites, each as likely as any other. `key` is the stage's own.
Candidate candidate_in(const Mask& sites, Rect window, std::uint64_t key) {
  if (window.clipped(sites.bounds()) != window) return {};
  int count = 0;
  for_each_word(sites, window, [&](Cell /*first*/, std::uint64_t bits) {
    count += std::popcount(bits);
    return false;
  });
  if (count == 0) return {};
  Random random(key, place_key({window.x, window.y}));
  Candidate chosen{{}, random.next() | 1};
  int left = random.below(count);
  for_each_word(sites, window, [&](Cell first, std::uint64_t bits) {
    for (; bits != 0 && left > 0; --left) bits &= bits - 1;
    chosen.cell = {first.x + std::countr_zero(bits), first.y};
    return bits != 0;
  });
  return chosen;
}

}  // namespace

Spread::Spread(double spacing, Rect shape, bool blocks)
    : spacing_(spacing),
      radius_(std::max({-shape.x, -shape.y, shape.right() - 1, shape.bottom() - 1})) {
  // `can_block` looks 1 cell round a single thing, and 3 round a large one. Large things never
  // touch, because a window that starts within a row of them could not tell one from the next.
  const int round = shape.area() == 1 ? int(blocks) : blocks ? 3 : 1;
  looks_ = radius_ + round;
  apart_ = std::max(shape.width, shape.height) + round;
  const int distance = std::max(int(std::ceil(spacing)), apart_);
  window_ = distance <= widest_thinned ? distance : distance / 2;
  square_ = distance <= widest_thinned ? distance : distance + window_;
}

int Spread::reach() const {
  // From a cell to the thing that covers it, through its window and its rivals', and round those.
  return radius_ + (has_rivals() ? 2 : 1) * (window_ - 1) + looks_;
}

bool Spread::are_close(Cell a, Cell b) const {
  return double(squared_distance(a, b)) < spacing_ * spacing_ ||
         std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)) < apart_;
}

void Spread::for_each(Run& run, const Mask& sites, const std::function<void(Cell)>& place) const {
  const std::uint64_t key = run.side_stream(0).next();
  const Rect near = run.wanted().grown(radius_);
  // One more all round, for rivals and for rows that are shifted.
  const Rect squares = squares_of(near, square_).grown(1);
  std::vector<Candidate> candidates;
  candidates.reserve(std::size_t(squares.area()));
  for (int y = squares.y; y < squares.bottom(); ++y) {
    run.checkpoint();
    const int shift = has_rivals() ? 0 : Random(key, std::uint32_t(y)).below(square_);
    for (int x = squares.x; x < squares.right(); ++x)
      candidates.push_back(
          candidate_in(sites, {x * square_ + shift, y * square_, window_, window_}, key));
  }
  const auto is_outranked = [&](const Candidate* own) {
    for (int y = -1; y <= 1; ++y) {
      for (const Candidate& rival : std::span(own + std::ptrdiff_t{y} * squares.width - 1, 3)) {
        if (rival.rank > own->rank && are_close(rival.cell, own->cell)) return true;
      }
    }
    return false;
  };
  for (const Candidate& own : candidates) {
    if (own.rank == 0 || !near.contains(own.cell) || (has_rivals() && is_outranked(&own))) continue;
    run.random() = Random(own.rank);
    place(own.cell);
  }
}

void LargestRegion::note(Declaration& declare, std::size_t slot, Size size) {
  Size& largest = declare.notes<LargestRegion>(slot)->size;
  largest = {std::max(largest.width, size.width), std::max(largest.height, size.height)};
}

}  // namespace mapstage
