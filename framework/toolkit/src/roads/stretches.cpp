// The part of Road that works through a plan, stretch by stretch.
#include "mapstage/copy_cells.hpp"
#include "plan.hpp"

namespace mapstage {

bool has_wide_block(const Mask& cells, std::span<const Cell> path, int width) {
  // So many cells of a path, with the road that matters on both sides, fit the width of a word.
  constexpr std::size_t piece = 64 - 4 * max_road_width;
  for (std::size_t first = 0; first < path.size(); first += piece) {
    const Rect window = bounding_rect(path.subspan(first, std::min(piece, path.size() - first)))
                            .grown(2 * width - 1)
                            .clipped(cells.bounds());
    // The last rows of the centre lines, painted along x, and of the road's runs that are too long.
    std::array<std::uint64_t, max_road_width> painted{};
    std::array<std::uint64_t, max_road_width + 1> long_runs{};
    const auto rows = std::size_t(width);
    for (int y = 0; y < window.height + width - 1; ++y) {
      std::uint64_t row = 0;
      if (y < window.height) row = bits_from(cells.row(window.y + y), window.x - cells.bounds().x);
      row &= ~std::uint64_t{0} >> (64 - window.width);
      for (int i = 1; i < width; ++i) row |= row << 1;
      painted[std::size_t(y) % rows] = row;
      for (std::size_t i = 0; i < rows; ++i) row |= painted[i];
      for (int i = 0; i < width; ++i) row &= row >> 1;
      long_runs[std::size_t(y) % (rows + 1)] = row;
      for (std::size_t i = 0; i <= rows; ++i) row &= long_runs[i];
      if (row != 0) return true;
    }
  }
  return false;
}

void Road::start_plan() {
  for (const std::size_t slot : {setup_.from, setup_.to}) {
    const auto* points = std::get_if<Points>(&run_.layer(slot).data);
    if (points && points->size() > 1) run_.corrects("only the first spawn got a road");
  }
  plan_ = &run_.scratch<RoadPlan>();
  plan_->make(run_, setup_);
  earlier_ = &plan_->ground.earlier;
  (memory_.cells = plan_->lines) |= *earlier_;
  memory_.open.reset(cells().bounds());
  open_ = &memory_.open;
  room_ = &memory_.room;
  memory_.room = memory_.open;
  memory_.route.assign(1, goal_);
  waypoint_count_ = 0;
  touched_ = cells().bounds();
  if (has_stretch()) start_stretch();
}

bool Road::has_stretch() const { return !plan_->waiting.empty(); }

void Road::start_stretch() {
  const auto& [line, waypoints] = plan_->stretches[plan_->waiting.back()];
  memory_.route.assign(1, line.front());
  memory_.branch_ends.clear();
  goal_ = line.back();
  waypoint_count_ = waypoints;

  // The planned line makes way, but its ends belong to other stretches too.
  const Rect extent = bounding_rect(line);
  for (const Cell cell : line) {
    if (cell != start() && cell != goal_) memory_.cells.set(cell, earlier_->test_near(cell));
  }
  area_ = whole_area();
  if (plan_->stretches.size() > 1) {
    area_ = extent.grown(2 * setup_.width + int(line.size()) / 3).clipped(area_);
    if (area_.empty()) area_ = extent;
  }

  // A network has thousands of stretches, so none may cost as much as the whole map.
  survey_room(touched_, line);
  if (touched_.joined(extent) != touched_) survey_room(extent, line);
  touched_ = extent;
  for (const Cell cell : line) memory_.open.set(cell);
}

// Near other stretches and on bridges, only the planned line is open.
void Road::survey_room(Rect changed, std::span<const Cell> line) {
  const int gap = setup_.width + (is_between_gates(run_) ? gap_between_roads : 0);
  const Rect part = changed.grown(gap).clipped(cells().bounds());
  const Rect seen = part.grown(gap).clipped(cells().bounds());
  Mask taken = cropped(cells(), seen);
  taken -= cropped(*earlier_, seen);
  for (const Cell cell : line) {
    if (seen.contains(cell)) taken.set(cell, plan_->ground.spans.test_near(cell));
  }
  grow(taken, gap);
  Mask room = cropped(plan_->ground.bare, seen);
  room -= taken;
  for (Mask* mask : {&memory_.room, &memory_.open}) {
    mask->fill(part, false);
    add_cells(room, part, *mask);
  }
}

bool Road::follow_plan() {
  if (!plan_ || !has_stretch()) return false;
  rewind(1);
  memory_.route = plan_->stretches[plan_->waiting.back()].cells;
  memory_.lays.resize(std::max(memory_.lays.size(), route().size()));
  for (std::size_t i = 0; i < route().size(); ++i) {
    memory_.lays[i] = cells().test_near(route()[i]) ? Lay::old_road : Lay::new_road;
    memory_.cells.set(route()[i]);
  }
  return true;
}

void Road::end_stretch(std::span<const Cell> waypoints) {
  end_route(waypoints);
  plan_->stretches[plan_->waiting.back()].cells = memory_.route;
  touched_ = touched_.joined(bounding_rect(route()));
  plan_->waiting.pop_back();
  if (has_stretch()) start_stretch();
}

void Road::finish_plan() {
  while (follow_plan()) end_stretch({});
  plan_->write_routes(run_[setup_.route]);
  Mask& painted = memory_.cells;
  plan_->ground.widen(painted);
  painted -= run_[setup_.road].used();
  // A place that the road joins may itself be a thing, such as a town's point or a chest.
  Things::remove(run_, (memory_.room = painted) -= plan_->ground.ends);
  Painter(run_, setup_.brush).put(painted);
  if (setup_.bridge) *run_.map().mask(Role::walkable) |= painted;
}

}  // namespace mapstage
