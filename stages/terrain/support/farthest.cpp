#include "terrain/support/farthest.hpp"

#include <algorithm>
#include <limits>

#include "mapstage/walks.hpp"

namespace mapstage::stages {
namespace {

/// With fewer starts, a search of all the ground for each is quicker than to keep their distances.
constexpr std::size_t many_starts = 6;

Cell last_site_found(const Mask& sites, std::span<const Cell> starts, const Mask& ground) {
  Mask::Bit last = ground.bit_of(starts.front());
  breadth_first(ground, starts,
                [&](Mask::Bit bit, int /*distance*/) { last = sites.test_bit(bit) ? bit : last; });
  return ground.cell_of(last);
}

}  // namespace

Cell Farthest::among(const Mask& sites, std::span<const Cell> starts) {
  if (starts.size() < many_starts) return last_site_found(sites, starts, ground_);
  if (known_ == 0) {
    Mask cells(ground_.bounds());
    for (const Cell start : starts) cells.set(start);
    steps_ = distance_field(ground_, cells);
    known_ = starts.size();
    ceilings_.assign(ground_.words().size(), std::numeric_limits<int>::max());
  }
  for (; known_ < starts.size(); ++known_) add_start(starts[known_]);
  std::vector<Cell> tied = farthest_sites(sites);
  if (tied.size() == 1) return tied.front();
  // A search finds these in the same order on just the shortest ways to them.
  return last_site_found(sites, starts, shortest_ways_to(std::move(tied)));
}

/// Visits only the cells that are nearer to it than to any other start.
void Farthest::add_start(Cell start) {
  steps_.set(start, 0);
  std::vector<Cell> queue{start};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const int distance = steps_.get(queue[next]) + 1;
    for (const Cell beside : neighbours(queue[next])) {
      if (steps_.get(beside) <= distance) continue;
      steps_.set(beside, distance);
      queue.push_back(beside);
    }
  }
}

std::vector<Cell> Farthest::farthest_sites(const Mask& sites) {
  const Rect bounds = sites.bounds();
  std::vector<Cell> tied;
  int most = 0;
  auto ceiling = ceilings_.begin();
  for (int y = bounds.y; y < bounds.bottom(); ++y) {
    const std::span<const std::uint64_t> words = sites.row(y);
    for (std::size_t word = 0; word < words.size(); ++word, ++ceiling) {
      if (*ceiling < most || words[word] == 0) continue;
      const std::span<const int> rest = steps_.row(y).subspan(64 * word);
      *ceiling = std::ranges::max(rest.first(std::min<std::size_t>(64, rest.size())));
      for (std::uint64_t bits = words[word]; bits != 0 && *ceiling >= most; bits &= bits - 1) {
        const int i = std::countr_zero(bits);
        if (rest[i] > most) tied.clear();
        most = std::max(most, rest[i]);
        if (rest[i] == most) tied.push_back({bounds.x + 64 * int(word) + i, y});
      }
    }
  }
  return tied;
}

Mask Farthest::shortest_ways_to(std::vector<Cell> cells) const {
  Mask ways(ground_.bounds());
  for (const Cell cell : cells) ways.set(cell);
  while (!cells.empty()) {
    const Cell cell = cells.back();
    cells.pop_back();
    const int before = steps_.get(cell) - 1;
    for (const Cell beside : neighbours(cell)) {
      if (before <= 0 || steps_.get(beside) != before || ways.test(beside)) continue;
      ways.set(beside);
      cells.push_back(beside);
    }
  }
  return ways;
}

}  // namespace mapstage::stages
