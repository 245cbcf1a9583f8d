#include "planes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "mapstage/footprints.hpp"

namespace mapstage::godot {
namespace {

/// The lookup would hold one layer's TileSet against the meanings of all layers.
void check_own_tile_sets(const Arts& arts, const MapContext& map) {
  std::vector<std::string> missing;
  for (const Layer* layer : map.layers_bottom_up()) {
    const auto* tiles = std::get_if<Tiles>(&layer->data);
    if (!tiles) continue;
    const std::vector<std::int64_t> cells = tiles->tally(tiles->used());
    for (std::size_t id = 1; id < cells.size(); ++id) {
      const std::string& name = tiles->legend()[id].name;
      if (cells[id] == 0 || arts.of(layer->name).tileset->art_or_fallback(name, layer->name))
        continue;
      const std::string entry = fmt::format("{} (layer {})", name, layer->name);
      if (std::ranges::count(missing, entry) == 0) missing.push_back(entry);
    }
  }
  if (missing.empty()) return;
  throw ConfigError(fmt::format(
      "the TileSets have no tile for {}: give a tile of that layer's TileSet this meaning",
      fmt::join(missing, ", ")));
}

/// How far above its cell the art of a tile reaches, in pixels; nothing unless it overhangs.
std::optional<int> rise_of(const Plane& plane, const Tile& tile) {
  const auto found =
      plane.art->rises.find(plane.art->tileset->art_or_fallback(tile.name, plane.layer->name));
  return found == plane.art->rises.end() ? std::nullopt : std::optional(found->second);
}

/// The cells of ground that blocks and rises well above the open ground of its layer, as walls do.
/// Nothing if the legend has no such ground.
std::optional<Mask> walls_of(const Plane& plane, const Meanings& meanings) {
  const Tiles& tiles = std::get<Tiles>(plane.layer->data);
  int floor = 0;
  for (const Tile& tile : std::span(tiles.legend()).subspan(1)) {
    if (!meanings.blocks(tile)) floor = std::max(floor, rise_of(plane, tile).value_or(0));
  }
  const int least = floor + plane.art->layout.projection().cell.height / 4;
  Mask cells(tiles.bounds());
  const auto is_wall = [&](const Tile& tile) { return rise_of(plane, tile).value_or(0) > least; };
  return tiles.add_cells(is_wall, cells) ? std::optional(std::move(cells)) : std::nullopt;
}

/// The lookup puts a large tile at the bottom left of its footprint, as Tiled does. In a user's
/// TileSet it is wherever its origin says, and usually centred.
void move_large_tiles(Plane& plane, const MapContext& map, const Footprints& footprints) {
  std::map<std::tuple<TileIndex, int, int>, Cell> places;
  for (const auto& [slot, rect] : footprints.whole) {
    const Cell from{rect.x, rect.bottom() - 1};
    if (&map.layers()[slot] != plane.layer || plane.lookup.at({rect.right() - 1, rect.y}) != 0)
      continue;
    const TileIndex tile = plane.lookup.at(from);
    if (tile == 0) continue;
    const auto [place, is_new] = places.try_emplace({tile, rect.width, rect.height});
    if (is_new) {
      place->second = plane.art->facts[tile].place_in({rect.width, rect.height},
                                                      plane.art->layout.projection());
    }
    plane.moved[{from.y, from.x}] = 0;
    plane.moved[{rect.y + place->second.y, rect.x + place->second.x}] = tile;
  }
}

/// Walls must be sorted with things, while the floor of their layer stays below those.
void split_off_walls(std::vector<Plane>& planes, const Meanings& meanings) {
  Plane& ground = planes.back();
  std::optional<Mask> walls = walls_of(ground, meanings);
  if (!walls) return;
  Plane upright = ground;
  upright.name += "_walls";
  upright.stands = true;
  ground.only = Mask(std::get<Tiles>(ground.layer->data).used()) -= *walls;
  upright.only = std::move(walls);
  planes.push_back(std::move(upright));
}

}  // namespace

void Plane::freeze() {
  if (!frozen.empty()) return;
  const Rect bounds = lookup.bounds();
  std::vector<TileIndex> tiles(std::size_t(bounds.area()));
  for (Cell first{bounds.x, bounds.y}; first.y < bounds.bottom(); ++first.y)
    row(first, std::span(tiles).subspan(index_of(first), std::size_t(bounds.width)));
  frozen = std::move(tiles);
}

void Plane::row(Cell first, std::span<TileIndex> out) const {
  if (!frozen.empty()) return void(std::copy_n(&frozen[index_of(first)], out.size(), out.begin()));
  lookup.row(first, out);
  for (std::size_t x = 0; only && x < out.size(); ++x) {
    if (!only->test_near(first + Cell{int(x), 0})) out[x] = 0;
  }
  const std::pair end{first.y, first.x + int(out.size())};
  auto each = moved.lower_bound({first.y, first.x});
  for (; each != moved.end() && each->first < end; ++each)
    out[std::size_t(each->first.second - first.x)] = each->second;
}

std::vector<Plane> planes_to_show(const Arts& arts, MapContext& map) {
  if (!arts.by_layer.empty()) check_own_tile_sets(arts, map);
  std::optional<Footprints> footprints;
  if (has_footprints(map.meanings())) footprints.emplace(map);
  std::vector<Plane> planes;
  bool has_things = false;
  for_each_bottom_up(map.layers(), [&](Layer& layer) {
    const auto* tiles = std::get_if<Tiles>(&layer.data);
    if (!tiles) return;
    const Art& art = arts.of(layer.name);
    has_things = has_things || layer.role == Role::thing;
    const bool stands = has_things && layer.role != Role::ground && layer.role != Role::way;
    for (TileLookup& lookup : planes_of(*art.tileset, map, *tiles)) {
      std::string name = layer.name + lookup.suffix();
      Plane& plane =
          planes.emplace_back(Plane{std::move(name), &layer, &art, std::move(lookup), stands});
      plane.overhangs =
          !art.rises.empty() &&
          std::any_of(tiles->legend().begin() + 1, tiles->legend().end(),
                      [&](const Tile& tile) { return rise_of(plane, tile).has_value(); });
      if (!plane.lookup.is_main()) continue;
      if (footprints && !art.made) move_large_tiles(plane, map, *footprints);
      if (plane.overhangs && !stands && !plane.lookup.hidden())
        split_off_walls(planes, map.meanings());
    }
  });
  for (Plane& plane : planes) {
    if (plane.name == plane.layer->name) continue;
    while (map.find_layer(plane.name)) plane.name += '_';
  }
  return planes;
}

}  // namespace mapstage::godot
