#include "mapstage/mirror.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "mapstage/parallel.hpp"
#include "mapstage/shapes.hpp"

namespace mapstage {
namespace {

std::uint64_t reversed(std::uint64_t word) {
  std::uint64_t low_halves = ~std::uint64_t{0};
  for (int shift = 32; shift > 0; shift /= 2) {
    low_halves ^= low_halves << shift;
    word = (word >> shift & low_halves) | (word & low_halves) << shift;
  }
  return word;
}

bool make_a_rectangle(Rect a, Rect b) {
  return a.joined(b).area() == a.area() + b.area() - a.clipped(b).area();
}

}  // namespace

std::vector<Mirror::Move> Mirror::moves_of(SymmetryMode mode) {
  constexpr Move across{.flips_x = true};
  constexpr Move down{.flips_y = true};
  constexpr Move half_turn{.flips_x = true, .flips_y = true};
  if (mode == SymmetryMode::rotate) return {{}, half_turn};
  if (mode == SymmetryMode::left_right) return {{}, across};
  if (mode == SymmetryMode::top_bottom) return {{}, down};
  if (mode == SymmetryMode::both_mirrors) return {{}, across, down, half_turn};
  return {{}, {.swaps = true, .flips_x = true}, half_turn, {.swaps = true, .flips_y = true}};
}

Mirror::Mirror(const Frame& frame, SymmetryMode mode, Cell inside)
    : area_(frame.area()),
      moves_(moves_of(mode)),
      corner_(area_),
      source_(frame.bounds),
      target_(playing_area(frame)) {
  // Worked out for the top or left part, and then moved to the part that holds the cell.
  const auto [left, top] = Cell{area_.width / 2, area_.height / 2};
  const auto [odd_width, odd_height] = Cell{area_.width % 2, area_.height % 2};
  // A half turn may be cut either way. The cut that is farther from the cell is taken.
  const Cell gap = inside - image(inside, 1);
  const bool turns = mode == SymmetryMode::rotate;
  const bool side_by_side =
      mode == SymmetryMode::left_right || (turns && std::abs(gap.x) >= std::abs(gap.y));
  if (side_by_side || parts() == 4) corner_.width = left + odd_width;
  if (!side_by_side) corner_.height = top + odd_height;
  source_rects_ = {corner_, Rect{}};
  if (turns && side_by_side) {
    source_rects_ = {Rect{0, 0, left, area_.height}, {left, 0, odd_width, top + odd_height}};
  } else if (turns) {
    source_rects_ = {Rect{0, 0, area_.width, top}, {0, top, left + odd_width, odd_height}};
  } else if (mode == SymmetryMode::quarter_turns) {
    source_rects_ = {Rect{0, 0, left + odd_width, top}, {left, top, odd_width, odd_height}};
  }

  for (std::size_t part = 0; part < parts(); ++part) {
    const auto holds = [&](Rect rect) { return image(rect, part).contains(inside); };
    if (std::ranges::none_of(source_rects_, holds)) continue;
    corner_ = image(corner_, part);
    for (Rect& rect : source_rects_) rect = image(rect, part);
    break;
  }
  for (const Rect rect : source_rects_) source_.fill(rect);
  target_ -= source_;
}

Cell Mirror::image(Cell cell, std::size_t part) const {
  const Move move = moves_[part];
  if (move.swaps) std::swap(cell.x, cell.y);
  return {move.flips_x ? area_.width - 1 - cell.x : cell.x,
          move.flips_y ? area_.height - 1 - cell.y : cell.y};
}

Cell Mirror::original(Cell cell) const {
  for (std::size_t part = 1; part < parts(); ++part) {
    if (source_.test(image(cell, part))) return image(cell, part);
  }
  return cell;
}

Rect Mirror::image(Rect rect, std::size_t part) const {
  if (rect.empty()) return {};
  return Rect::spanning(image(Cell{rect.x, rect.y}, part),
                        image(Cell{rect.right() - 1, rect.bottom() - 1}, part));
}

Mask Mirror::image(const Mask& mask, std::size_t part) const {
  Mask result(mask.bounds());
  if (moves_[part].swaps) {
    mask.for_each([&](Cell cell) { result.set(image(cell, part)); });
    return result;
  }
  // Bit i of a row goes to the bit `mirrored_first` - i.
  const int mirrored_first = area_.width - 1 - 2 * mask.bounds().x;
  const bool flips_x = moves_[part].flips_x;
  for (int y = 0; y < area_.height; ++y) {
    const auto from = mask.row(image(Cell{0, y}, part).y);
    const auto to = result.row(y);
    for (std::size_t word = 0; word < to.size(); ++word) {
      to[word] =
          flips_x ? reversed(bits_from(from, mirrored_first - 64 * int(word) - 63)) : from[word];
    }
  }
  return result;
}

Mask Mirror::with_images(const Mask& mask) const {
  Mask all = image(mask, 1);
  for (std::size_t part = 2; part < parts(); ++part) all |= image(mask, part);
  all |= mask;
  return all;
}

Mask Mirror::seam() const {
  Mask cells;
  cells.assign_beside(target_, source_);
  return with_images(cells);
}

void Mirror::apply(Mask& mask) const {
  mask -= target_;
  Mask kept = mask;
  mask |= with_images(kept &= source_);
}

void Mirror::apply(Tiles& tiles) const {
  tiles.rearrange([this](Mask& mask) { apply(mask); });
}

void Mirror::apply(Field& field) const {
  const Rect bounds = field.bounds();
  const auto at = [&](Cell cell) { return &field.row(cell.y)[std::size_t(cell.x - bounds.x)]; };
  for (std::size_t part = 1; part < parts(); ++part) {
    const Cell step = image(Cell{1, 0}, part) - image(Cell{0, 0}, part);
    const std::ptrdiff_t stride = step.x + std::ptrdiff_t{step.y} * bounds.width;
    const auto copy_rows = [&](Rect rect) {
      for (Cell first{rect.x, rect.y}; first.y < rect.bottom() && !rect.empty(); ++first.y) {
        const std::int32_t* from = at(first);
        std::int32_t* to = at(image(first, part));
        if (stride == -1) {
          // A constant stride is vectorised.
          for (int x = 0; x < rect.width; ++x) to[-x] = from[x];
        } else {
          for (int x = 0; x < rect.width; ++x) to[x * stride] = from[x];
        }
      }
    };
    for (const Rect rect : source_rects_) {
      // A cell of the source is the image of no other, so no band reads what another writes.
      for_each_band(rect, copy_rows);
    }
  }
}

void Mirror::apply(Points& points) const {
  for (const Point& point : std::exchange(points, {})) {
    if (target_.test(point.cell)) continue;
    const auto first = std::ssize(points);
    points.push_back(point);
    for (std::size_t part = 1; part < parts() && source_.test(point.cell); ++part) {
      const Cell cell = image(point.cell, part);
      if (std::ranges::count(points.begin() + first, points.end(), cell, &Point::cell) == 0)
        points.push_back({cell, point.properties});
    }
  }
}

void Mirror::apply(Paths& paths) const {
  const Paths before = std::exchange(paths, {});
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (!std::ranges::all_of(before[i], [&](Cell cell) { return source_.test(cell); })) continue;
    std::vector<std::vector<Cell>> copies;
    for (std::size_t part = 0; part < parts(); ++part) {
      std::vector<Cell> cells;
      for (const Cell cell : before[i]) cells.push_back(image(cell, part));
      if (std::ranges::count(copies, cells) == 0) paths.add(copies.emplace_back(std::move(cells)));
    }
  }
}

void Mirror::apply(Regions& regions) const {
  for (const Region& region : std::exchange(regions, {})) {
    const Rect kept = region.rect.clipped(corner_);
    if (kept.empty()) continue;
    std::vector<Rect> copies;
    for (std::size_t part = 0; part < parts(); ++part) {
      Rect rect = image(kept, part);
      for (std::size_t i = copies.size(); i-- > 0;) {
        if (!make_a_rectangle(rect, copies[i])) continue;
        rect = rect.joined(copies[i]);
        copies.erase(copies.begin() + std::ptrdiff_t(i));
      }
      copies.push_back(rect);
    }
    for (const Rect rect : copies) regions.push_back({rect, region.properties});
  }
}

}  // namespace mapstage
