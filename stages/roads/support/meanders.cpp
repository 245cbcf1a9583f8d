#include "roads/support/meanders.hpp"

#include <algorithm>

#include "mapstage/router.hpp"
#include "mapstage/shapes.hpp"

namespace mapstage::stages {
namespace {

/// How many steps from `cell` in `direction` lead to the far edge of `rect`.
int steps_to_edge(Rect rect, Cell cell, Cell direction) {
  if (direction.x != 0) return direction.x > 0 ? rect.right() - 1 - cell.x : cell.x - rect.x;
  return direction.y > 0 ? rect.bottom() - 1 - cell.y : cell.y - rect.y;
}

Cell direction_of(Cell from, Cell to) {
  return {std::clamp(to.x - from.x, -1, 1), std::clamp(to.y - from.y, -1, 1)};
}

}  // namespace

void Meanders::start(Road& road, int widest_gap) {
  const std::span<const Cell> path = road.route();
  road_ = &road;
  length_ = std::int64_t(path.size());
  if (road.is_planned()) {
    const Rect near = road.area().joined(bounding_rect(path)).grown(widest_gap + 2);
    taken_ = cropped(road.cells(), near.clipped(road.cells().bounds()));
  } else {
    taken_ = road.cells();
  }
  corners_.clear();
  for (std::size_t i = 0; i < path.size(); ++i) {
    if (i == 0 || i + 1 == path.size() || path[i] - path[i - 1] != path[i + 1] - path[i])
      corners_.push_back({path[i], std::uint32_t(corners_.size() + 1)});
  }
  corners_.back().next = 0;
  road.rewind(1);
}

int Meanders::straight_from(std::uint32_t corner) const {
  const Corner& from = corners_[corner];
  return from.next == 0 ? 0 : manhattan(from.cell, corners_[from.next].cell);
}

void Meanders::queue(std::uint32_t corner, int width) {
  if (width <= gap_) return;
  heap_.push_back({width, corner});
  std::push_heap(heap_.begin(), heap_.end());
}

void Meanders::grow(std::int64_t length, int gap) {
  gap_ = gap;
  heap_.clear();
  for (std::uint32_t corner = 0; corner < corners_.size(); ++corner)
    queue(corner, straight_from(corner));
  while (length_ < length && !heap_.empty()) {
    road_->run().checkpoint();
    std::pop_heap(heap_.begin(), heap_.end());
    const Straight candidate = heap_.back();
    heap_.pop_back();
    if (!try_push(candidate)) queue(candidate.corner, candidate.width * 3 / 4);
  }
}

/// How much of a straight, from one of its ends, is too near a junction to be pushed.
int Meanders::crowded_steps(Cell cell, Cell along, int straight) const {
  int count = 0;
  for (; count < straight && !road_->room().test(cell); cell = cell + along) ++count;
  return count == 0 ? 0 : count + gap_ - road_->setup().width;
}

bool Meanders::try_push(Straight candidate) {
  Random& random = road_->run().random();
  const Cell start = corners_[candidate.corner].cell;
  const Cell end = corners_[corners_[candidate.corner].next].cell;
  const Cell along = direction_of(start, end);
  const int straight = straight_from(candidate.corner);
  const int pitch = gap_ + 1;

  // The segment lies abreast of the road area, and leaves no stub too short to look like a lane.
  const Rect area = road_->area();
  const int low =
      std::max(crowded_steps(start, along, straight), -steps_to_edge(area, start, Cell{} - along));
  const int high = std::min(straight - crowded_steps(end, Cell{} - along, straight),
                            steps_to_edge(area, start, along));
  const int widest = std::min(high - low, std::max(pitch, candidate.width * 2 / 3));
  if (widest < pitch) return false;
  const int width = random.between(std::max(pitch, widest / 3), widest);
  int first = random.between(low, high - width);
  int last = first + width;
  if (first < low + pitch) first = low;
  if (last > high - pitch) last = high;

  Segment segment{start, along,
                  random.chance(0.5) ? Cell{along.y, along.x} : Cell{-along.y, -along.x},
                  last - first};
  segment.first = segment.at(first, 0);
  const int shallowest = road_->setup().width + 1;
  for (int side = 0; side < 2; ++side, segment.out = Cell{} - segment.out) {
    const int deepest =
        std::min(steps_to_edge(area, segment.first, segment.out), 2 * candidate.width);
    if (deepest < shallowest) continue;
    const int depth = room_for(segment, random.between(std::max(shallowest, deepest / 2), deepest));
    if (depth < shallowest) continue;
    push(candidate.corner, segment, depth);
    return true;
  }
  return false;
}

/// How far the segment can move, up to `depth`.
int Meanders::room_for(const Segment& segment, int depth) const {
  const Mask& open = road_->open();
  const auto sweeps_road = [&](int steps_out) {
    const Cell far = segment.at(segment.width + gap_, steps_out + gap_);
    return any_in(taken_, Rect::spanning(segment.at(-gap_, 1), far));
  };
  if (sweeps_road(2)) return 0;
  // Bisects: the segment can sweep as far as `clear`, and no farther than `depth`.
  for (int clear = 2; clear < depth;) {
    const int middle = (clear + depth + 1) / 2;
    sweeps_road(middle) ? depth = middle - 1 : clear = middle;
  }
  int reach = 0;
  while (reach < depth && open.test(segment.at(0, reach + 1)) &&
         open.test(segment.at(segment.width, reach + 1)))
    ++reach;
  // It may jump over blocked ground, but must land on open ground.
  while (
      reach >= 2 &&
      any_in(open, Rect::spanning(segment.at(0, reach), segment.at(segment.width, reach)), false))
    --reach;
  return reach;
}

void Meanders::push(std::uint32_t corner, const Segment& segment, int depth) {
  for (int i = 1; i < segment.width; ++i)
    taken_.set(segment.at(i, 0), road_->cells().test_near(segment.at(i, 0)));
  const std::array<Cell, 4> bend{segment.at(0, 0), segment.at(0, depth),
                                 segment.at(segment.width, depth), segment.at(segment.width, 0)};
  for (std::size_t i = 1; i < bend.size(); ++i) taken_.fill(Rect::spanning(bend[i - 1], bend[i]));
  length_ += std::int64_t{2} * depth;

  const std::uint32_t end = corners_[corner].next;
  for (const Cell cell : bend) {
    const auto added = std::uint32_t(corners_.size());
    corners_.push_back({cell, end});
    corners_[corner].next = added;
    queue(corner, straight_from(corner));
    corner = added;
  }
  queue(corner, straight_from(corner));
}

std::span<const Cell> Meanders::path() {
  path_.assign(1, corners_.front().cell);
  for (std::uint32_t corner = corners_.front().next; corner != 0; corner = corners_[corner].next)
    draw_line(path_, corners_[corner].cell);
  return path_;
}

}  // namespace mapstage::stages
