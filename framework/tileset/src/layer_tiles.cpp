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
    : shared_(std::make_shared<Shared>(tileset, map, layer)) {
  const LayerArt& art = shared_->art;
  for (std::size_t depth = shared_->cells.depth(); depth > 0; --depth)
    planes_.push_back(
        {Content::under, depth == 1 ? "_under" : fmt::format("_under_{}", depth), depth});
  planes_.push_back({});

  std::vector<std::string> dual_names;
  bool reaches = false;
  for (const TileArt* first : groups_in(art)) {
    (first->dual_grid ? dual_ : terrains_).emplace_back(art, *first);
    if (first->dual_grid) dual_names.push_back(first->meaning);
    reaches = reaches || (!first->dual_grid && first->autotile == Autotile::corners);
  }
  const auto is_flat = [](const TileArt* each) { return each && !each->blank && !each->dual_grid; };
  if (has_dual_grid() && std::any_of(art.by_id.begin(), art.by_id.end(), is_flat)) {
    planes_.push_back({Content::cells, "_cells"});
    shared_->flat = art.layer.cells_where(
        [&](const Tile& tile) { return is_flat(tileset.art_or_fallback(tile.name, art.name)); });
    shared_->flat &= main_cells();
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
  for (std::vector<const TileArt*> left = shared_->art.by_id; !left.empty();) {
    const TileArt* art = left.back();
    left.pop_back();
    if (!seen.insert(art).second) continue;
    for (const TileChoice& choice : art->choices) found.insert(choice.tile.source);
    if (art->terrain != 0) groups.insert(art->group);
    left.push_back(shared_->art.base_of(*art));
    for (const auto& [ground, look] : art->over) left.push_back(shared_->art.tileset.art(look));
  }
  for (const std::size_t group : groups) {
    for (const TileChoice& choice : shared_->art.tileset.terrain_groups()[group].tiles)
      found.insert(choice.tile.source);
  }
  return {found.begin(), found.end()};
}

void LayerTiles::row(const Plane& plane, Cell first, std::span<TileIndex> out, int step,
                     std::uint32_t variety) {
  using Part = TerrainTiles::Part;
  const CellTiles& cells = shared_->cells;
  std::fill(out.begin(), out.end(), TileIndex{0});
  if (plane.content == Content::under) {
    cells.row_beneath(plane.index, first, out, step, variety);
  } else if (plane.content == Content::dual) {
    dual_[plane.index].row(Part::dual, cells, first, out, step, variety);
  } else if (plane.content == Content::edges) {
    for (TerrainTiles& each : terrains_) each.row(Part::reaching, cells, first, out, step, variety);
  } else {
    const Mask& wanted = plane.content == Content::cells ? shared_->flat : main_cells();
    cells.row(wanted, first, out, step, variety);
    for (TerrainTiles& each : terrains_) each.row(Part::own, cells, first, out, step, variety);
  }
}

}  // namespace mapstage
