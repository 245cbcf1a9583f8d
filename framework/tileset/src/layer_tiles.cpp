#include "layer_tiles.hpp"

#include <fmt/format.h>

#include <set>

#include "mapstage/names.hpp"

namespace mapstage {
namespace {

/// Each is a plane as large as the map.
constexpr std::size_t max_groups = 64;

/// One art of each group that TerrainTiles draws, lowest first.
std::vector<const TileArt*> groups_in(const LayerArt& art) {
  std::vector<const TileArt*> groups;
  for (const TileArt* each : art.by_id) {
    const auto is_same = [&](const TileArt* other) { return art.same_group(*each, *other); };
    if (!each || !art.needs_field(*each) || std::any_of(groups.begin(), groups.end(), is_same))
      continue;
    groups.push_back(each);
    if (groups.size() > max_groups) {
      throw ConfigError(fmt::format("the layer {} has more terrain sets than the limit of {}",
                                    art.name, max_groups));
    }
  }
  std::sort(groups.begin(), groups.end(), [&](const TileArt* a, const TileArt* b) {
    return art.order_of(*a) < art.order_of(*b);
  });
  return groups;
}

}  // namespace

LayerTiles::LayerTiles(const Tileset& tileset, const MapContext& map, const Tiles& layer)
    : art_(tileset, map, layer), cells_(art_), drawn_(art_.drawn_cells()) {
  for (std::size_t depth = cells_.depth(); depth > 0; --depth)
    planes_.push_back(
        {Content::under, depth == 1 ? "_under" : fmt::format("_under_{}", depth), depth});
  planes_.push_back({});

  std::vector<std::string> dual_names;
  bool reaches = false;
  for (const TileArt* first : groups_in(art_)) {
    (first->dual_grid ? dual_ : terrains_).emplace_back(art_, *first);
    if (first->dual_grid) dual_names.push_back(first->meaning);
    reaches = reaches || (!first->dual_grid && first->autotile == Autotile::corners);
  }
  const auto is_flat = [](const TileArt* art) { return art && !art->blank && !art->dual_grid; };
  if (has_dual_grid() && std::any_of(art_.by_id.begin(), art_.by_id.end(), is_flat)) {
    planes_.push_back({Content::cells, "_cells"});
    flat_ = art_.layer.cells_where(
        [&](const Tile& tile) { return is_flat(tileset.art_or_fallback(tile.name, art_.name)); });
    flat_ &= main_cells();
  }
  if (reaches) planes_.push_back({Content::edges, "_edges"});
  for (std::size_t index = 0; index < dual_names.size(); ++index) {
    std::string suffix = dual_.size() == 1 ? "_dual" : "_dual_" + dual_names[index];
    if (std::count(dual_names.begin(), dual_names.end(), dual_names[index]) > 1)
      suffix += std::to_string(index + 1);
    planes_.push_back({Content::dual, std::move(suffix), index});
  }
}

std::vector<int> LayerTiles::sources() const {
  std::set<int> found;
  std::set<const TileArt*> seen{nullptr};
  std::set<std::size_t> groups;
  for (std::vector<const TileArt*> left = art_.by_id; !left.empty();) {
    const TileArt* art = left.back();
    left.pop_back();
    if (!seen.insert(art).second) continue;
    for (const TileChoice& choice : art->choices) found.insert(choice.tile.source);
    if (art->terrain != 0) groups.insert(art->group);
    left.push_back(art_.base_of(*art));
    for (const auto& [ground, look] : art->over) left.push_back(art_.tileset.art(look));
  }
  for (const std::size_t group : groups) {
    for (const TileChoice& choice : art_.tileset.terrain_groups()[group].tiles)
      found.insert(choice.tile.source);
  }
  return {found.begin(), found.end()};
}

void LayerTiles::row(const Plane& plane, Cell first, std::span<TileIndex> out, int step,
                     std::uint32_t variety) {
  using Part = TerrainTiles::Part;
  std::fill(out.begin(), out.end(), TileIndex{0});
  if (plane.content == Content::under) {
    cells_.row_beneath(plane.index, first, out, step, variety);
  } else if (plane.content == Content::dual) {
    dual_[plane.index].row(Part::dual, cells_, first, out, step, variety);
  } else if (plane.content == Content::edges) {
    for (TerrainTiles& each : terrains_)
      each.row(Part::reaching, cells_, first, out, step, variety);
  } else {
    const Mask& cells = plane.content == Content::cells ? flat_ : main_cells();
    cells_.row(cells, first, out, step, variety);
    for (TerrainTiles& each : terrains_) each.row(Part::own, cells_, first, out, step, variety);
  }
}

}  // namespace mapstage
