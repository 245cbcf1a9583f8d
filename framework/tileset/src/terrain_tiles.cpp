#include "terrain_tiles.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "choosing.hpp"

namespace mapstage {
namespace {

/// Art that is drawn by its links alone counts as one terrain that has edges against none.
const TerrainGroup& group_of(const LayerArt& art, const TileArt& first) {
  static const TerrainGroup alone{.parent = {0, 0}, .rank = {0, 1}, .root = 1, .open = true};
  return art.is_terrain(first) ? art.tileset.terrain_groups()[first.group] : alone;
}

/// The terrain that `other` has in the group of `first`, or 0.
TerrainId terrain_in(const LayerArt& art, const TileArt& first, const TileArt* other) {
  if (!art.is_terrain(first)) return other && art.same_group(first, *other) ? 1 : 0;
  return other && other->group == first.group ? other->terrain : 0;
}

/// Roads matter most, and then what blocks. All layers count, so that they agree where they
/// overlap.
std::vector<int> weights_of(const LayerArt& art, const TileArt& first) {
  std::vector<int> weights(group_of(art, first).parent.size());
  for (const Layer& each : art.map.layers()) {
    const auto* layer = std::get_if<Tiles>(&each.data);
    for (std::size_t id = 1; layer && id < layer->legend().size(); ++id) {
      const TileArt* other = art.tileset.art_or_fallback(layer->legend()[id].name, each.name);
      if (const TerrainId terrain = terrain_in(art, first, other); terrain != 0)
        weights[terrain] = std::max(weights[terrain], art.is_way(*other) ? 2 : int(other->solid));
    }
  }
  return weights;
}

TerrainField field_of(const LayerArt& art, const TileArt& first) {
  const TerrainGroup& group = group_of(art, first);
  std::vector<int> weights = weights_of(art, first);
  // Other art is taken for what the terrains lie on. If that is a road, the road would have no
  // edge.
  TerrainId outside = group.open ? 0 : group.root;
  const auto second = std::find(group.rank.begin(), group.rank.end(), 2);
  if (weights[outside] == 2 && art.is_way(first) && second != group.rank.end())
    outside = TerrainId(second - group.rank.begin());

  std::vector<TerrainField::Source> sources;
  for (const Layer* each : art.map.layers_bottom_up()) {
    const auto* layer = std::get_if<Tiles>(&each->data);
    if (!layer) continue;
    const bool is_own = layer == &art.layer;
    std::vector<TerrainField::Kind> kinds(layer->legend().size(), {outside, 0});
    bool matters = is_own;
    for (std::size_t id = 1; id < kinds.size(); ++id) {
      const std::string& name = layer->legend()[id].name;
      const TileArt* other = art.tileset.art_or_fallback(name, each->name);
      if (const TerrainId terrain = terrain_in(art, first, other); terrain != 0) {
        kinds[id] = {terrain, TerrainField::real};
        if (is_own && art.same_group(first, *other)) kinds[id].flags |= TerrainField::own;
        if (art.is_way(*other)) kinds[id].flags |= TerrainField::way;
      } else if (first.runs_into(name) || (is_own && other && art.lies_over(*other, first))) {
        kinds[id].terrain = any_terrain;
      }
      matters = matters || kinds[id].terrain != outside;
    }
    // Edges that show what is beneath need not know what that is.
    if (is_own || (matters && (!first.see_through || !first.joins.empty())))
      sources.push_back({layer, std::move(kinds)});
    if (is_own) break;
  }
  // Ground runs on beneath the map's border, while what lies on it has an edge there.
  const Rect area = art.is_ground ? art.map.frame().area() : art.map.frame().bounds;
  return {TerrainGraph(group, std::move(weights)), std::move(sources), area, outside,
          first.dual_grid};
}

}  // namespace

TerrainTiles::TerrainTiles(const LayerArt& art, const TileArt& first)
    : art_(art), field_(field_of(art, first)), id_by_terrain_(group_of(art, first).parent.size()) {
  for (std::size_t id = art.by_id.size() - 1; id > 0; --id) {
    const TileArt* each = art.by_id[id];
    if (each && art.same_group(first, *each))
      id_by_terrain_[terrain_in(art, first, each)] = TileId(id);
  }
}

/// The shape of the terrain that owns the tile comes first, and what lies around it second.
TerrainTiles::Found TerrainTiles::search(const Terrains& terrains, TerrainId owner,
                                         const TileArt* art) const {
  const TerrainGroup& group = field_.graph().group();
  const Links told = told_links(group.mode);
  const Links links = links_of(terrains, owner) & told;
  Found found{owner};
  if (owner == 0) return found;
  if (art && ((links | links_of(terrains, group.parent[owner])) & told) == told) {
    found.links = group.mode == Autotile::corners ? links | links::sides : links;
    return found;
  }
  Choices nearest;
  int best = std::numeric_limits<int>::max();
  for (const TileChoice& choice : art ? art->choices : group.tiles) {
    if (choice.centre != owner) continue;
    int distance = 16 * misfit(links, choice.links & told);
    for (std::size_t bit = 0; bit < terrains.size(); ++bit)
      distance += int(choice.terrains[bit] != terrains[bit]);
    if (distance < best) nearest.clear();
    best = std::min(best, distance);
    if (distance == best) nearest.push_back(&choice);
  }
  // A terrain may have no tile of its own, and be only a part of the tiles of others.
  for (std::size_t blocked = 0; blocked < 2 && !nearest.empty(); ++blocked) {
    const auto suits = [&](const TileChoice* choice) { return choice->blocked == (blocked == 1); };
    add_picks(preferring(nearest, suits), found.picks[blocked],
              [&](AtlasTile tile) { return art_.tileset.index(tile); });
  }
  return found;
}

/// `id` is what the cell holds if that has the terrain `centre`, and otherwise `no_tile`.
const TerrainTiles::Found& TerrainTiles::find(const Terrains& terrains, TerrainId centre,
                                              TileId id) {
  // Real art has some hundred cases, and each may take four kilobytes.
  constexpr std::size_t most_kept = 16384;
  if (kept_ == most_kept) {
    found_.clear();
    kept_ = 0;
  }
  const auto [known, is_new] = found_[id].try_emplace(std::bit_cast<std::uint64_t>(terrains));
  if (!is_new) return known->second;
  ++kept_;
  const TerrainGraph& graph = field_.graph();
  TerrainId owner = centre;
  if (graph.group().mode == Autotile::corners) {
    owner = *std::max_element(terrains.begin(), terrains.end(), [&](TerrainId a, TerrainId b) {
      return graph.rank(a) < graph.rank(b);
    });
  }
  const TileId owner_id = id != no_tile && owner == centre ? id : id_by_terrain_[owner];
  return known->second = search(terrains, owner, art_.by_id[owner_id]);
}

void TerrainTiles::row(Part part, const CellTiles& cells, Cell first, std::span<TileIndex> out,
                       int step, std::uint32_t variety) {
  const bool whole_row = step == 1 && std::ssize(out) == art_.bounds.width;
  if (std::exchange(variety_, variety) != variety) reaching_.clear();
  if (const auto kept = reaching_.find(first.y);
      part == Part::reaching && whole_row && kept != reaching_.end()) {
    for (const auto& [index, tile] : kept->second) out[index] = tile;
    return;
  }
  std::vector<std::pair<std::uint16_t, TileIndex>> reaching;
  for (const TerrainField::Tile& tile : field_.row(first, out.size(), step)) {
    Cell cell = first + Cell{int(tile.index) * step, 0};
    const TerrainId centre = tile.cell.terrain;
    if (part != Part::dual && centre == any_terrain) continue;
    const bool is_own = part != Part::dual && (tile.cell.flags & TerrainField::own) != 0;
    const TileId id = is_own ? art_.layer.get(cell) : no_tile;
    const Found& found = find(tile.terrains, centre, id);
    const bool belongs = is_own && found.owner == centre;
    const bool blocked = belongs && cells.is_blocked(id, cell);
    const std::vector<TileIndex>& picks = found.picks[blocked ? 1 : 0];
    if (!found.links && picks.empty()) continue;

    // Only a dual grid has runs of several tiles.
    TileIndex one = 0;
    const std::span<TileIndex> run =
        part == Part::dual ? out.subspan(tile.index, tile.end - tile.index) : std::span(&one, 1);
    if (found.links) {
      cells.fill(belongs ? id : id_by_terrain_[found.owner], *found.links, blocked, cell, run, step,
                 variety);
    } else {
      for (std::size_t index = 0; index < run.size(); ++index, cell.x += step)
        run[index] = picks[hash_cell(cell) & variety & (picks.size() - 1)];
    }
    if (part == Part::dual) continue;
    if (belongs == (part == Part::own)) out[tile.index] = one;
    if (!belongs) reaching.emplace_back(std::uint16_t(tile.index), one);
  }
  if (whole_row && part != Part::dual) reaching_[first.y] = std::move(reaching);
}

}  // namespace mapstage
