#include "mirrored_things.hpp"

#include <fmt/format.h>

#include <map>

#include "mapstage/shapes.hpp"
#include "mapstage/things.hpp"

namespace mapstage::stages {
namespace {

bool is_cut(Rect rect, const Mirror& mirror) {
  for (std::size_t part = 1; part < mirror.parts(); ++part) {
    const Rect image = mirror.image(rect, part);
    if (image != rect && !image.clipped(rect).empty()) return true;
  }
  return any_in(mirror.target(), rect);
}

}  // namespace

std::vector<Rect> keep_mirrorable_things(const Run& run, const Mirror& mirror) {
  if (!has_footprints(run.map().meanings())) return {};
  remove_large_things(run, [&](Rect rect) { return is_cut(rect, mirror); });
  std::vector<Rect> kept;
  for (const auto& [slot, rect] : Footprints(run.map()).whole) {
    if (mirror.image(rect, 1).width != rect.width) {
      run.fail(
          fmt::format("{} covers {}×{} cells, so it cannot be turned by a quarter: use "
                      "both_mirrors, or place it after this stage",
                      std::get<Tiles>(run.layer(slot).data).tile_at({rect.x, rect.y}).name,
                      rect.width, rect.height));
    }
    kept.push_back(rect);
  }
  return kept;
}

void move_points_to_corners(MapContext& map, const Mirror& mirror,
                            std::span<const Rect> footprints) {
  if (footprints.empty()) return;
  // The routes are copied too, and must still meet their places.
  const Mask fixed = places_on_routes(map);
  std::map<std::pair<int, int>, Cell> corners;
  for (const Rect rect : footprints) {
    for (std::size_t part = 1; part < mirror.parts(); ++part) {
      const Cell landed = mirror.image(Cell{rect.x, rect.y}, part);
      const Rect image = mirror.image(rect, part);
      if (image != rect && !fixed.test(landed)) corners[{landed.x, landed.y}] = {image.x, image.y};
    }
  }
  for (Layer& layer : map.layers()) {
    auto* points = std::get_if<Points>(&layer.data);
    if (!points || layer.role != Role::thing) continue;
    for (Point& point : *points) {
      const auto corner = corners.find({point.cell.x, point.cell.y});
      if (corner != corners.end()) point.cell = corner->second;
    }
  }
}

}  // namespace mapstage::stages
