// Labelling by runs (He, Chao and Suzuki, 2008): those that touch in successive rows are united.
#include "mapstage/pieces.hpp"

#include <algorithm>

#include "mapstage/parallel.hpp"
#include "mapstage/shapes.hpp"

namespace mapstage {
namespace {

using Runs = std::vector<Pieces::Run>;

std::uint32_t count_runs(std::span<const std::uint64_t> row) {
  int count = 0;
  std::uint64_t carry = 0;
  for (const std::uint64_t word : row) {
    if (const std::uint64_t starts = word & ~(word << 1 | carry)) count += std::popcount(starts);
    carry = word >> 63;
  }
  return std::uint32_t(count);
}

/// Writes the runs of a row from the index `next` on. Each is a tree of its own.
void list_runs(const Mask& mask, int y, Runs& runs, std::uint32_t next) {
  std::uint32_t unended = next;
  std::uint64_t carry = 0;
  int left = mask.bounds().x;
  // A row's spare bit ends its last run.
  for (const std::uint64_t word : mask.row(y)) {
    const std::uint64_t before = word << 1 | carry;
    for (std::uint64_t starts = word & ~before; starts != 0; starts &= starts - 1, ++next)
      runs[next] = {{left + std::countr_zero(starts), y}, 0, next};
    for (std::uint64_t ends = before & ~word; ends != 0; ends &= ends - 1, ++unended)
      runs[unended].length = left + std::countr_zero(ends) - runs[unended].first.x;
    carry = word >> 63;
    left += 64;
  }
}

// Until the pieces are numbered, a run's `piece` is its parent in a forest. A parent never comes
// after its child, which Boost's disjoint sets do not promise, and so one pass can number them.

std::uint32_t root_of(Runs& runs, std::uint32_t run) {
  while (runs[run].piece != run) run = runs[run].piece = runs[runs[run].piece].piece;
  return run;
}

/// Unites the runs that touch in two rows, which start at `above` and `below`.
void join_rows(Runs& runs, std::uint32_t above, std::uint32_t below, std::uint32_t end) {
  for (const std::uint32_t middle = below; above < middle && below < end;) {
    const Rect upper = runs[above].rect();
    const Rect lower = runs[below].rect();
    if (std::max(upper.x, lower.x) < std::min(upper.right(), lower.right())) {
      const std::uint32_t a = root_of(runs, runs[above].piece);
      const std::uint32_t b = root_of(runs, runs[below].piece);
      runs[std::max(a, b)].piece = std::min(a, b);
    }
    above += unsigned{upper.right() <= lower.right()};
    below += unsigned{lower.right() <= upper.right()};
  }
}

}  // namespace

Pieces::Pieces(const Mask& mask) : bounds(mask.bounds()) {
  // The index of each row's first run.
  std::vector<std::uint32_t> firsts(std::size_t(bounds.height) + 1);
  for (int y = 0; y < bounds.height; ++y)
    firsts[y + 1] = firsts[y] + count_runs(mask.row(bounds.y + y));
  runs.resize(firsts.back());

  const auto join_to_row_above = [&](int y) {
    join_rows(runs, firsts[y - 1], firsts[y], firsts[y + 1]);
  };
  std::vector<std::uint8_t> starts_band(firsts.size());
  for_each_band({0, 0, bounds.width, bounds.height}, [&](Rect band) {
    starts_band[band.y] = 1;
    for (int y = band.y; y < band.bottom(); ++y) {
      list_runs(mask, bounds.y + y, runs, firsts[y]);
      if (y > band.y) join_to_row_above(y);
    }
  });
  for (int y = 1; y < bounds.height; ++y) {
    if (starts_band[y] != 0) join_to_row_above(y);
  }

  for (std::uint32_t index = 0; index < runs.size(); ++index) {
    Run& run = runs[index];
    if (run.piece == index) {
      run.piece = std::uint32_t(sizes.size());
      sizes.push_back(0);
    } else {
      run.piece = runs[run.piece].piece;
    }
    sizes[run.piece] += run.length;
  }
}

std::uint32_t Pieces::largest() const {
  return std::uint32_t(std::max_element(sizes.begin(), sizes.end()) - sizes.begin());
}

std::vector<bool> Pieces::touching(const Mask& cells) const {
  std::vector<bool> touches(count());
  for (const Run& run : runs) {
    if (!touches[run.piece]) touches[run.piece] = any_in(cells, run.rect());
  }
  return touches;
}

Mask largest_piece(Mask mask) {
  const Pieces pieces(mask);
  const std::uint32_t largest = pieces.largest();
  for (const Pieces::Run& run : pieces.runs) {
    if (run.piece != largest) mask.fill(run.rect(), false);
  }
  return mask;
}

}  // namespace mapstage
