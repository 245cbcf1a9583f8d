// Labelling by runs (He, Chao and Suzuki, 2008): those that touch in successive rows are united.
#include "mapstage/pieces.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>

#include "mapstage/shapes.hpp"

namespace mapstage {
namespace {

std::vector<Pieces::Run> runs_of(const Mask& mask) {
  std::vector<Pieces::Run> runs;
  const Rect bounds = mask.bounds();
  for (int y = bounds.y; y < bounds.bottom(); ++y) {
    std::uint64_t carry = 0;
    bool within = false;
    int left = bounds.x;
    int start = 0;
    // A row's spare bit ends its last run.
    for (const std::uint64_t word : mask.row(y)) {
      for (std::uint64_t edges = word ^ (word << 1 | carry); edges != 0; edges &= edges - 1) {
        const int x = left + std::countr_zero(edges);
        if (within) runs.push_back({{start, y}, x - start});
        within = !within;
        start = x;
      }
      carry = word >> 63;
      left += 64;
    }
  }
  return runs;
}

}  // namespace

Pieces::Pieces(const Mask& mask) : bounds(mask.bounds()), runs(runs_of(mask)) {
  const auto count = std::uint32_t(runs.size());
  std::vector<std::uint8_t> ranks(count);
  std::vector<std::uint32_t> parents(count);
  boost::disjoint_sets sets(ranks.data(), parents.data());
  std::uint32_t above = 0;
  for (std::uint32_t index = 0; index < count; ++index) {
    sets.make_set(index);
    const Rect here = runs[index].rect();
    const auto lies_before = [&](Rect other) {
      return other.y < here.y - 1 || (other.y < here.y && other.right() <= here.x);
    };
    while (lies_before(runs[above].rect())) ++above;
    for (std::uint32_t other = above;
         runs[other].first.y < here.y && runs[other].first.x < here.right(); ++other) {
      sets.union_set(index, other);
    }
  }

  std::vector<std::uint32_t> numbers(count, count);
  for (std::uint32_t index = 0; index < count; ++index) {
    std::uint32_t& number = numbers[sets.find_set(index)];
    if (number == count) {
      number = std::uint32_t(sizes.size());
      sizes.push_back(0);
    }
    runs[index].piece = number;
    sizes[number] += runs[index].length;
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

}  // namespace mapstage
