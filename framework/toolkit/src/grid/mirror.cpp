#include "mapstage/mirror.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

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

}  // namespace

Mirror::Mirror(const Frame& frame, bool flips_x, bool flips_y, Cell inside)
    : area_(frame.area()), flips_x_(flips_x), flips_y_(flips_y), target_(frame.bounds) {
  // A half turn may be cut either way. The cut that is farther from the cell is taken.
  const Cell gap = inside - image(inside);
  side_by_side_ = !flips_y || (flips_x && std::abs(gap.x) >= std::abs(gap.y));
  from_far_half_ = (side_by_side_ ? gap.x : gap.y) > 0;
  for (int y = 0; y < area_.height; ++y) target_.fill(target_in(y));
  source_ = playing_area(frame);
  source_ -= target_;
}

Rect Mirror::target_in(int y) const {
  // Worked out for the near half as the source, and mirrored if it is the far one.
  const int near_y = from_far_half_ ? image(Cell{0, y}).y : y;
  const int image_y = image(Cell{0, near_y}).y;
  int length = flips_x_ ? area_.width / 2 : 0;
  if (side_by_side_ && near_y > image_y) length += area_.width % 2;
  if (!side_by_side_ && near_y != image_y) length = near_y > image_y ? area_.width : 0;
  return {from_far_half_ ? 0 : area_.width - length, y, length, 1};
}

Mask Mirror::image(const Mask& mask) const {
  Mask result(mask.bounds());
  // Bit i of a row goes to the bit `mirrored_first` - i.
  const int mirrored_first = area_.width - 1 - 2 * mask.bounds().x;
  for (int y = 0; y < area_.height; ++y) {
    const auto from = mask.row(image(Cell{0, y}).y);
    const auto to = result.row(y);
    for (std::size_t word = 0; word < to.size(); ++word) {
      to[word] =
          flips_x_ ? reversed(bits_from(from, mirrored_first - 64 * int(word) - 63)) : from[word];
    }
  }
  return result;
}

Mask Mirror::seam() const {
  Mask cells;
  cells.assign_beside(target_, source_);
  cells |= image(cells);
  return cells;
}

void Mirror::apply(Mask& mask) const {
  mask -= target_;
  Mask half = mask;
  half &= source_;
  mask |= image(half);
}

void Mirror::apply(Tiles& tiles) const {
  tiles.rearrange([this](Mask& mask) { apply(mask); });
}

void Mirror::apply(Field& field) const {
  const int left = field.bounds().x;
  for (int y = 0; y < area_.height; ++y) {
    const Rect target = target_in(y);
    if (target.empty()) continue;
    const auto first = field.row(image(Cell{0, y}).y).begin() + (image(target).x - left);
    const auto out = field.row(y).begin() + (target.x - left);
    flips_x_ ? std::reverse_copy(first, first + target.width, out)
             : std::copy(first, first + target.width, out);
  }
}

void Mirror::apply(Points& points) const {
  for (const Point& point : std::exchange(points, {})) {
    if (target_.test(point.cell)) continue;
    points.push_back(point);
    if (target_.test(image(point.cell))) points.push_back({image(point.cell), point.properties});
  }
}

void Mirror::apply(Paths& paths) const {
  const Paths before = std::exchange(paths, {});
  for (std::size_t i = 0; i < before.size(); ++i) {
    std::vector<Cell> cells(before[i].begin(), before[i].end());
    if (!std::all_of(cells.begin(), cells.end(), [&](Cell cell) { return source_.test(cell); }))
      continue;
    paths.add(cells);
    for (Cell& cell : cells) cell = image(cell);
    if (!std::equal(cells.begin(), cells.end(), before[i].begin())) paths.add(cells);
  }
}

void Mirror::apply(Regions& regions) const {
  Rect half = area_;
  int& side = side_by_side_ ? half.width : half.height;
  side -= side / 2;
  if (from_far_half_) half = image(half);
  for (const Region& region : std::exchange(regions, {})) {
    const Rect part = region.rect.clipped(half);
    if (part.empty()) continue;
    const Rect twin = image(part);
    const Rect both = part.joined(twin);
    const bool joins = both.area() == 2 * part.area() - part.clipped(twin).area();
    regions.push_back({joins ? both : part, region.properties});
    if (!joins) regions.push_back({twin, region.properties});
  }
}

}  // namespace mapstage
