// Works out, from its tiles alone, which terrains of a set lie on which.
//
// Neither Tiled nor Godot records that, since a person paints one terrain after another. A map has
// only a meaning for each cell, so where two meet, the one that lies on top gets the edge.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "choosing.hpp"
#include "mapstage/errors.hpp"
#include "mapstage/tileset.hpp"

namespace mapstage {
namespace {

using Terrain = std::uint8_t;

/// The terrains that a tile shows, with 0 if it has an edge against none.
std::set<Terrain> shown_by(const TileChoice& tile, Autotile mode) {
  std::set<Terrain> shown;
  for (std::size_t bit = 0; bit < 8; ++bit) {
    if ((told_links(mode) >> bit & 1) != 0) shown.insert(tile.terrains[bit]);
  }
  if (tile.centre != 0) shown.insert(tile.centre);
  return shown;
}

/// The terrain that a tile plainly draws on top of another, or 0. In a blob, that is one which has
/// two sides but not the corner between them.
Terrain figure_of(const TileChoice& tile, Autotile mode) {
  if (tile.centre != 0 || mode != Autotile::blob) return tile.centre;
  for (std::size_t side = 0; side < 8; side += 2) {
    const Terrain here = tile.terrains[side];
    if (here == tile.terrains[(side + 2) % 8] && here != tile.terrains[side + 1]) return here;
  }
  return 0;
}

class Relations {
 public:
  explicit Relations(const TerrainSet& set)
      : set_(set), partners_(set.terrains.size() + 1), on_top_(partners_.size()) {
    for (const TileChoice& tile : set.tiles) {
      const std::set<Terrain> shown = shown_by(tile, set.mode);
      if (shown.size() != 2) continue;
      const Terrain low = *shown.begin();
      const Terrain high = *shown.rbegin();
      partners_[low].insert(high);
      partners_[high].insert(low);
      // The middle of a corner tile says nothing: any two terrains have the same 14 transitions.
      const Terrain figure = set.mode == Autotile::corners ? 0 : figure_of(tile, set.mode);
      if (low == 0 || figure == 0) continue;
      ++on_top_[figure];
      --on_top_[figure == low ? high : low];
    }
  }

  /// The terrains, with the likeliest root first.
  std::vector<Terrain> in_order() const {
    std::vector<Terrain> order;
    for (std::size_t each = 1; each < partners_.size(); ++each) order.push_back(Terrain(each));
    const auto height = [&](Terrain each) {
      const TerrainSet::Terrain& terrain = set_.terrains[each - 1U];
      const bool open = partners_[each].contains(0);
      return std::tuple(on_top_[each] > 0, -std::ssize(partners_[each]) + (open ? 1 : 0), !open,
                        terrain.solid || terrain.way, each);
    };
    std::sort(order.begin(), order.end(),
              [&](Terrain a, Terrain b) { return height(a) < height(b); });
    return order;
  }

  /// Breadth first, so that each terrain is as few transitions from the root as it can be.
  TerrainGroup grown_from(Terrain root, const std::vector<Terrain>& order) const {
    TerrainGroup group{.mode = set_.mode, .root = root};
    group.open = partners_[root].contains(0);
    group.parent.resize(partners_.size());
    group.rank.resize(partners_.size());
    group.rank[root] = 1;
    std::vector<Terrain> found{root};
    for (std::size_t next = 0; next < found.size(); ++next) {
      for (const Terrain other : order) {
        if (group.rank[other] != 0 || !partners_[found[next]].contains(other)) continue;
        group.parent[other] = found[next];
        found.push_back(other);
        group.rank[other] = Terrain(found.size());
      }
    }
    return group;
  }

 private:
  const TerrainSet& set_;
  /// By terrain, those that it has a transition to.
  std::vector<std::set<Terrain>> partners_;
  /// By terrain, in how many tiles it is drawn over another, less those in which it is under one.
  std::vector<int> on_top_;
};

/// Gives the group the tiles that show its terrains alone. Each one's `centre` becomes the terrain
/// that it belongs to.
void take_tiles(const TerrainSet& set, TerrainGroup& group) {
  const auto is_member = [&](Terrain each) { return group.rank[each] != 0; };
  for (TileChoice tile : set.tiles) {
    if (!is_member(tile.centre) &&
        std::none_of(tile.terrains.begin(), tile.terrains.end(), is_member))
      continue;
    const std::set<Terrain> shown = shown_by(tile, set.mode);
    const auto is_foreign = [&](Terrain each) { return each != 0 && !is_member(each); };
    if (*shown.rbegin() == 0 || std::any_of(shown.begin(), shown.end(), is_foreign)) continue;
    if (tile.centre == 0 || (set.mode == Autotile::corners && shown.size() > 1)) {
      tile.centre = *std::max_element(shown.begin(), shown.end(), [&](Terrain a, Terrain b) {
        return group.rank[a] < group.rank[b];
      });
    }
    for (std::size_t bit = 0; bit < 8; ++bit) {
      if ((told_links(set.mode) >> bit & 1) == 0) tile.terrains[bit] = 0;
    }
    tile.links = links_of(tile.terrains, tile.centre);
    group.tiles.push_back(tile);
  }
}

void check(const TerrainSet& set) {
  if (set.terrains.size() > TerrainSet::max_terrains) {
    throw ConfigError(fmt::format("a terrain set has more terrains than the limit of {}",
                                  TerrainSet::max_terrains));
  }
  for (const TileChoice& tile : set.tiles) {
    const Terrain last =
        std::max(tile.centre, *std::max_element(tile.terrains.begin(), tile.terrains.end()));
    if (last > set.terrains.size()) {
      throw ConfigError(fmt::format("the tile [{}, {}] has terrain {}, but its set has only {}",
                                    tile.tile.x, tile.tile.y, last, set.terrains.size()));
    }
  }
}

}  // namespace

void Tileset::add(const TerrainSet& set) {
  check(set);
  if (set.mode == Autotile::none) throw ConfigError("a terrain set needs sides or corners");
  const Relations relations(set);
  const std::vector<Terrain> order = relations.in_order();
  // By terrain, an index into `groups_`.
  std::map<Terrain, std::size_t> homes;
  std::set<std::size_t> see_through;
  for (const Terrain root : order) {
    if (homes.contains(root)) continue;
    TerrainGroup& group = groups_.emplace_back(relations.grown_from(root, order));
    take_tiles(set, group);
    const auto shows_through = [&](const TileChoice& tile) {
      return shown_by(tile, set.mode).contains(0) &&
             (!set.is_see_through || set.is_see_through(tile.tile));
    };
    if (group.open && std::any_of(group.tiles.begin(), group.tiles.end(), shows_through))
      see_through.insert(groups_.size() - 1);
    for (const Terrain each : order) {
      if (group.rank[each] != 0) homes[each] = groups_.size() - 1;
    }
  }
  for (const auto& [terrain, home] : homes) {
    const TerrainSet::Terrain& named = set.terrains[terrain - 1U];
    TileArt each{.meaning = named.name, .autotile = set.mode, .solid = named.solid};
    each.see_through = see_through.contains(home);
    each.terrain = terrain;
    each.group = home;
    for (const TileChoice& tile : groups_[home].tiles) {
      if (tile.centre == terrain) each.choices.push_back(tile);
    }
    if (!each.choices.empty()) add(std::move(each));
  }
}

}  // namespace mapstage
