#include "world_views.hpp"

#include <fmt/format.h>

#include "mapstage/tile_lookup.hpp"

namespace mapstage::preview {
namespace {

void check_view(Rect cells) {
  if (std::max(cells.width, cells.height) > WorldViews::max_side) {
    throw ConfigError(fmt::format("{}×{} cells are past the page's limit of {} a side: zoom in",
                                  cells.width, cells.height, WorldViews::max_side));
  }
}

/// Ends a trace at the step that is wanted.
struct Reached : std::exception {};

}  // namespace

WorldViews::WorldViews(const Pipeline& pipeline, const Seed& seed,
                       const std::function<bool()>& cancelled)
    : world_(pipeline, seed), home_(window(world_.home(cancelled), cancelled)) {}

MapContext WorldViews::window(Rect cells, const std::function<bool()>& cancelled) const {
  check_view(cells);
  return world_.window(cells, {.cancelled = cancelled});
}

std::shared_ptr<const MapContext> WorldViews::around(Rect cells, std::size_t step,
                                                     const std::function<bool()>& cancelled) const {
  check_view(cells);
  const std::size_t last = world_.pipeline().steps().size() - 1;
  step = std::min(step, last);
  {
    const std::lock_guard lock(mutex_);
    if (recent_ && recent_step_ == step && cells.clipped(recent_->frame().bounds) == cells)
      return recent_;
  }
  const auto map = std::make_shared<MapContext>();
  if (step == last) {
    *map = window(cells, cancelled);
  } else {
    Hooks hooks{.cancelled = cancelled};
    hooks.after_step = [&](std::size_t index, const MapContext& so_far) {
      if (index < step) return;
      *map = so_far;
      throw Reached();
    };
    try {
      MapContext unfinished;
      // What a hook sees has no surroundings, so it takes a margin to get the tiles right.
      world_.trace(cells.grown(cells.area() > 1 ? TileLookup::reach : 0), unfinished, hooks);
    } catch (const Reached&) {  // NOLINT(bugprone-empty-catch)
    }
  }
  const std::lock_guard lock(mutex_);
  if (cells.area() > 1) {
    recent_ = map;
    recent_step_ = step;
  }
  return map;
}

Rect cells_in_picture(Rect window, bool isometric) {
  if (!isometric) return window;
  // The picture is the box round a diamond, and has other cells in its corners.
  constexpr int tallest_art = 8;
  const Size half{window.width / 2 + 1, window.height / 2 + 1};
  constexpr Rect world{-max_coordinate, -max_coordinate, 2 * max_coordinate + 1,
                       2 * max_coordinate + 1};
  return Rect{window.x - half.height, window.y - half.width, window.width + 2 * half.height,
              window.height + 2 * half.width}
      .grown(tallest_art)
      .clipped(world);
}

}  // namespace mapstage::preview
