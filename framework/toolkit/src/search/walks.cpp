#include "mapstage/walks.hpp"

namespace mapstage {

Field distance_field(const Mask& open, const Mask& starts, int unreached) {
  const Rect bounds = open.bounds();
  Field field(bounds);
  for (int y = bounds.y; y < bounds.bottom(); ++y)
    std::fill_n(field.row(y).data(), bounds.width, unreached);
  breadth_first(open, starts.cells(),
                [&](Mask::Bit bit, int distance) { field.set(open.cell_of(bit), distance); });
  return field;
}

// Hadlock's algorithm (1977), a word at a time. A walk is as long as the Manhattan distance, plus
// two for each detour: a step away from the goal. So each round floods all that steps toward the
// goal can reach, and the detours start the next round.
std::optional<int> ShortestWalk::length(const Mask& open, Cell from, Cell to) {
  if (!open.test(from) || !open.test(to)) return std::nullopt;
  unseen_ = open;
  const int left = open.bounds().x;
  const auto span_at = [&](Cell cell) {
    return Span{cell.y, (cell.x - left) / 64, std::uint64_t{1} << ((cell.x - left) % 64)};
  };
  goal_ = span_at(to);
  now_.assign(1, span_at(from));
  later_.clear();
  for (int detours = 0; !now_.empty(); ++detours, std::swap(now_, later_)) {
    while (!now_.empty()) {
      const Span span = now_.back();
      now_.pop_back();
      expand(span);
      if (!unseen_.test_near(to)) return manhattan(from, to) + 2 * detours;
    }
  }
  return std::nullopt;
}

inline void ShortestWalk::expand(Span span) {
  const auto [y, word, seeds] = span;
  std::uint64_t& room = unseen_.row(y)[std::size_t(word)];
  if ((seeds & room) == 0) return;
  // The cells that lie west of the goal's column, and east of it.
  const std::uint64_t west = word == goal_.word ? goal_.bits - 1 : word < goal_.word ? ~0ULL : 0;
  const std::uint64_t east = word == goal_.word ? ~(west | goal_.bits) : ~west;
  const std::uint64_t bits = fill_east(seeds, room & ~east) | fill_west(seeds, room & ~west);
  room &= ~bits;

  const auto push = [this](std::vector<Span>& stack, Span next) {
    if ((next.bits & unseen_.row(next.y)[std::size_t(next.word)]) != 0) stack.push_back(next);
  };
  push(y > goal_.y ? now_ : later_, {y - 1, word, bits});
  push(y < goal_.y ? now_ : later_, {y + 1, word, bits});
  push(later_, {y, word, bits >> 1 | bits << 1});
  if (word > 0) push(word > goal_.word ? now_ : later_, {y, word - 1, bits << 63});
  if (bits >> 63 != 0) push(word < goal_.word ? now_ : later_, {y, word + 1, 1});
}

}  // namespace mapstage
