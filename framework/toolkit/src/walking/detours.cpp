#include "detours.hpp"

namespace mapstage {

std::size_t Detours::search(const Mask& open, Cell from, Cell to) {
  now_.assign(1, {open.bit_of(from).index, 1, to - from});
  later_.clear();
  std::uint8_t* const sides = sides_.data();
  const std::uint32_t down = open.offset({0, 1});
  for (auto cells = std::size_t(manhattan(from, to)) + 1; !now_.empty(); cells += 2) {
    while (!now_.empty()) {
      Step at = now_.back();
      now_.pop_back();
      // The step that would come off the stack next stays in registers.
      while (sides[at.bit] == 0) {
        sides[at.bit] = std::uint8_t(at.side);
        reached_.push_back(at.bit);
        if (at.gap == Cell{}) return cells;
        Step next = at;
        const auto add = [&](std::uint32_t side, std::uint32_t bit, bool nears) {
          if (!open.test_bit({bit}) || sides[bit] != 0) return;
          const Step step{bit, side + 1, at.gap - steps[side]};
          if (!nears) return later_.push_back(step);
          if (next.bit != at.bit) now_.push_back(next);
          next = step;
        };
        add(0, at.bit - down, at.gap.y < 0);
        add(2, at.bit + down, at.gap.y > 0);
        add(1, at.bit + 1, at.gap.x > 0);
        add(3, at.bit - 1, at.gap.x < 0);
        at = next;
      }
    }
    now_.swap(later_);
  }
  return 0;
}

std::span<const Cell> Detours::find(const Mask& open, Cell from, Cell to) {
  const Rect bounds = open.bounds();
  sides_.resize(open.bit_of({bounds.x, bounds.bottom()}).index);
  path_.resize(open.test(to) ? search(open, from, to) : 0);
  Cell cell = to;
  for (std::size_t left = path_.size(); left > 0;) {
    // A straight run needs no cell's side before the next can be read.
    const std::uint8_t side = sides_[open.bit_of(cell).index];
    for (; left > 0 && sides_[open.bit_of(cell).index] == side; cell = cell - steps[side - 1U])
      path_[--left] = cell;
  }
  for (const std::uint32_t bit : reached_) sides_[bit] = 0;
  reached_.clear();
  return path_;
}

}  // namespace mapstage
