#include "mapstage/surroundings.hpp"

#include <algorithm>

#include "mapstage/copy_cells.hpp"

namespace mapstage {
namespace {

bool decides_tiles(const Layer& layer) {
  return layer.kind() == Kind::tiles ||
         (layer.kind() == Kind::mask && layer.role == Role::walkable);
}

bool is_part(const Mask& part, const Mask& whole) {
  Mask same(part.bounds());
  copy_cells(whole, {}, same);
  return same == part;
}

bool is_part(const Layer& part, const Layer& whole) {
  if (part.name != whole.name || part.role != whole.role || part.kind() != whole.kind())
    return false;
  if (const auto* mask = std::get_if<Mask>(&part.data))
    return is_part(*mask, std::get<Mask>(whole.data));
  const auto& inner = std::get<Tiles>(part.data);
  const auto& outer = std::get<Tiles>(whole.data);
  return inner.legend() == outer.legend() && is_part(inner.used(), outer.used()) &&
         std::ranges::equal(inner.planes(), outer.planes(),
                            [](const Mask& a, const Mask& b) { return is_part(a, b); });
}

bool is_unchanged(const MapContext& map, const MapContext& around) {
  auto next = around.layers().begin();
  const auto end = around.layers().end();
  for (const Layer& layer : map.layers()) {
    if (!decides_tiles(layer)) continue;
    next = std::find_if(next, end, decides_tiles);
    if (next == end || !is_part(layer, *next++)) return false;
  }
  return std::none_of(next, end, decides_tiles);
}

void paste(const Mask& from, Mask& to) {
  Mask shared(from.bounds());
  shared.fill(to.bounds());
  copy_chosen(from, shared, {}, from.bounds(), to);
}

void paste(const Tiles& from, Tiles& to) {
  std::vector<TileId> ids{no_tile};
  for (const Tile& tile : std::span(from.legend()).subspan(1)) {
    // Most legends agree, and searching a long one for each of its tiles would be slow.
    const bool agrees = ids.size() < to.legend().size() && to.legend()[ids.size()] == tile;
    ids.push_back(agrees ? TileId(ids.size()) : to.id(tile.name, tile.variant, tile.blocks));
  }
  const Rect shared = from.bounds().clipped(to.bounds());
  std::vector<TileId> source(std::size_t(from.bounds().width));
  std::vector<TileId> target(std::size_t(to.bounds().width));
  for (int y = shared.y; y < shared.bottom() && !shared.empty(); ++y) {
    from.read_row(y, source);
    to.read_row(y, target);
    const auto first = source.begin() + (shared.x - from.bounds().x);
    std::transform(first, first + shared.width, target.begin() + (shared.x - to.bounds().x),
                   [&](TileId id) { return ids[id]; });
    to.write_row(y, target);
  }
}

}  // namespace

void paste(const Layer& from, Layer& to) {
  if (const auto* tiles = std::get_if<Tiles>(&from.data)) {
    paste(*tiles, std::get<Tiles>(to.data));
  } else {
    paste(std::get<Mask>(from.data), std::get<Mask>(to.data));
  }
}

std::shared_ptr<const MapContext> with_surroundings(const MapContext& map) {
  const MapContext* around = map.surroundings();
  if (!around || is_unchanged(map, *around)) return {std::shared_ptr<void>(), around};
  auto whole = std::make_shared<MapContext>(around->frame(), map.seed(), map.shared_meanings());
  for (const Layer& layer : map.layers()) {
    if (!decides_tiles(layer)) continue;
    Layer& added = whole->add(layer.spec());
    const Layer* old = around->find_layer(layer.name);
    if (old && old->kind() == layer.kind()) added.data = old->data;
    paste(layer, added);
  }
  return whole;
}

}  // namespace mapstage
