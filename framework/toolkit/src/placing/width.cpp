// Where a square unit can go, and whether a thing would stop it.
#include <algorithm>

#include "mapstage/passages.hpp"
#include "mapstage/shapes.hpp"

namespace mapstage {
namespace {

/// Whether a square now fits over a spawn in `near`, but does at none of `places`.
bool strands_spawn(const MapContext& map, const Mask& places, Rect near, int width) {
  for (const Layer& layer : map.layers()) {
    const auto* spawns = std::get_if<Points>(&layer.data);
    if (!spawns || layer.role != Role::spawn) continue;
    for (const Point& spawn : *spawns) {
      const Rect covering{spawn.cell.x - width + 1, spawn.cell.y - width + 1, width, width};
      if (!near.contains(spawn.cell) || any_in(places, covering)) continue;
      const Mask before = cropped(*map.mask(Role::walkable), places.bounds());
      if (any_in(places_for({0, 0, width, width}, before, places.bounds()), covering)) return true;
    }
  }
  return false;
}

}  // namespace

std::vector<Rect> prefab_rects(const MapContext& map) {
  std::vector<Rect> rects;
  for (const Layer& layer : map.layers()) {
    const auto* regions = std::get_if<Regions>(&layer.data);
    if (!regions || layer.role != Role::thing) continue;
    for (const Region& region : *regions) rects.push_back(region.rect);
  }
  return rects;
}

Mask open_places(const Mask& ground, int width, Rect area, std::span<const Rect> interiors) {
  Mask places = places_for({0, 0, width, width}, ground, area);
  if (interiors.empty()) return places;
  Mask outside = places;
  for (const Rect rect : interiors)
    outside.fill({rect.x, rect.y, rect.width - width + 1, rect.height - width + 1}, false);
  return flooded(places, outside);
}

bool keeps_width(const MapContext& map, Cell origin, std::span<const Part> parts, int width) {
  const Mask& walkable = *map.mask(Role::walkable);
  const Rect area = map.frame().area();
  Rect extent;
  for (const Part& part : parts) {
    const Cell cell = origin + part.offset;
    if (part.blocks) extent = extent.joined(Rect::spanning(cell, cell));
  }
  const Rect ring = extent.grown(width);
  if (extent.empty() || (ring == ring.clipped(area) && !any_in(walkable, ring, false))) return true;

  // The places that are lost, and those beside them.
  const Rect beside{ring.x, ring.y, extent.width + width + 1, extent.height + width + 1};
  const std::span<const Rect> interior(&extent,
                                       std::min(extent.width, extent.height) >= width ? 1 : 0);
  const int farthest = std::max(64, 4 * width);
  // Most cases are decided close by.
  for (const int reach : {2 * width + 1, std::max(20, 3 * width), farthest}) {
    const Rect window = extent.grown(reach).clipped(area);
    Mask open = cropped(walkable, window);
    for (const Part& part : parts) {
      if (part.blocks) open.clear(origin + part.offset);
    }
    const Mask places = open_places(open, width, window, interior);
    if (strands_spawn(map, places, ring, width)) return false;
    Mask touched(window);
    if (touched.flood(places, mask_of(beside, window)) <= 1) return true;
    if (reach == farthest) break;
    // A piece that does not reach the window's edge is shut in.
    Mask edge = mask_of(window, window);
    edge.fill({window.x + 1, window.y + 1, window.width - width - 1, window.height - width - 1},
              false);
    if (flooded(touched, edge) != touched) return false;
  }
  return false;
}

}  // namespace mapstage
