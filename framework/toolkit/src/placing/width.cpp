// Where a square unit can go, and whether a thing would stop it.
#include <algorithm>

#include "mapstage/passages.hpp"
#include "mapstage/pieces.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"

namespace mapstage {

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
  Mask reached(places.bounds());
  reached.flood(places, outside);
  return reached;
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

  // The places that are lost, and those beside them. A way round is sought ever farther afield.
  const Rect lost{ring.x + 1, ring.y + 1, extent.width + width - 1, extent.height + width - 1};
  constexpr int farthest = 512;
  for (int reach = 4 * width; reach < 4 * std::max(farthest, 4 * width); reach *= 4) {
    const Rect window = extent.grown(reach).clipped(area);
    Mask open = cropped(walkable, window);
    const Mask before = places_for({0, 0, width, width}, open, window);
    for (const Part& part : parts) {
      if (part.blocks) open.clear(origin + part.offset);
    }
    const Mask after = open_places(open, width, window, {&extent, 1});
    Mask spawns(window);
    for (const Layer& layer : map.layers()) {
      if (layer.role == Role::spawn && layer.kind() == Kind::points) mark(spawns, layer);
    }
    for (const Cell spawn : spawns.cells()) {
      const Rect covering{spawn.x - width + 1, spawn.y - width + 1, width, width};
      if (any_in(before, covering) && !any_in(after, covering)) return false;
    }

    Mask beside = mask_of(lost.grown(1), window);
    const Pieces pieces(after);
    const std::vector<bool> touched = pieces.touching(beside);
    if (std::ranges::count(touched, true) <= 1) return true;
    // A piece that does not reach the window's edge is shut in.
    Mask edge = mask_of(window, window);
    edge.fill({window.x + 1, window.y + 1, window.width - width - 1, window.height - width - 1},
              false);
    const std::vector<bool> leaves = pieces.touching(edge);
    for (std::size_t piece = 0; piece < touched.size(); ++piece) {
      if (touched[piece] && (!leaves[piece] || window == area)) return false;
    }
  }
  return false;
}

}  // namespace mapstage
