#include "found_tiles.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "mapstage/config_file.hpp"

namespace mapstage::godot {
namespace {

using Terrain = std::uint8_t;

std::set<Terrain> shown_by(const TileChoice& choice) {
  std::set<Terrain> shown(choice.terrains.begin(), choice.terrains.end());
  shown.insert(choice.centre);
  shown.erase(0);
  return shown;
}

/// A tile with no centre terrain belongs to the last terrain among its bits, since sets list the
/// ground before what lies on it.
Terrain owner_of(const TileChoice& choice) {
  return choice.centre != 0 ? choice.centre : std::ranges::max(choice.terrains);
}

/// Empty for no terrain.
std::string name_of(const TerrainSet& set, Terrain terrain) {
  return terrain == 0 || terrain > set.terrains.size() ? "" : set.terrains[terrain - 1U].name;
}

/// Where tiles that could stand for each other differ in navigation, or else in collision, the
/// impassable ones are for blocked cells.
void mark_blocked(std::span<FoundTile> tiles) {
  const bool by_navigation = std::ranges::any_of(tiles, &FoundTile::navigable);
  const bool is_solid = std::ranges::all_of(tiles, &FoundTile::collides);
  for (FoundTile& tile : tiles)
    tile.choice.blocked = by_navigation ? !tile.navigable : tile.collides && !is_solid;
}

/// The art of a meaning that has no transition to another.
TileArt art_of(const std::string& meaning, std::vector<FoundTile> tiles,
               std::span<const TerrainSet> sets) {
  // Beside the first terrain of its own name, others are special looks, such as a bridge.
  const auto terrain_of = [](const FoundTile& tile) {
    return std::pair(tile.set, owner_of(tile.choice));
  };
  std::optional<std::pair<int, Terrain>> own;
  for (const FoundTile& tile : tiles) {
    if (tile.set < 0 || name_of(sets[std::size_t(tile.set)], owner_of(tile.choice)) != meaning)
      continue;
    own = std::min(own.value_or(terrain_of(tile)), terrain_of(tile));
  }
  std::erase_if(tiles, [&](const FoundTile& tile) {
    return own && tile.set >= 0 && terrain_of(tile) != own;
  });

  mark_blocked(tiles);
  TileArt art{.meaning = meaning, .solid = std::ranges::all_of(tiles, &FoundTile::collides)};
  for (const FoundTile& tile : tiles) {
    TileChoice& choice = art.choices.emplace_back(tile.choice);
    if (tile.set < 0) continue;
    const Autotile mode = sets[std::size_t(tile.set)].mode;
    choice.links = 0;
    for (std::size_t bit = 0; bit < choice.terrains.size(); ++bit)
      choice.links |= Links(unsigned{choice.terrains[bit] == owner_of(choice)} << bit);
    choice.terrains = {};
    choice.centre = 0;
    art.autotile = std::max(art.autotile, mode);
    // An edge against no terrain is drawn to lie over something else.
    art.see_through = art.see_through || (choice.links & told_links(mode)) != told_links(mode);
  }
  return art;
}

/// Moves to the set the tiles of its terrains that have a transition to another.
void take_linked(int index, TerrainSet& set, std::vector<FoundTile>& tiles) {
  const auto is_member = [&](const FoundTile& tile) {
    return tile.set == index && std::ranges::any_of(shown_by(tile.choice), [&](Terrain each) {
             return name_of(set, each) == tile.meaning;
           });
  };
  std::map<std::string, Terrain> linked;
  for (const FoundTile& tile : tiles) {
    if (!is_member(tile) || shown_by(tile.choice).size() < 2) continue;
    for (const Terrain each : shown_by(tile.choice)) linked.emplace(name_of(set, each), each);
  }
  linked.erase("");

  // By what they show.
  std::map<std::pair<Terrains, Terrain>, std::vector<FoundTile>> alike;
  std::erase_if(tiles, [&](FoundTile tile) {
    const auto found = linked.find(tile.meaning);
    if (found == linked.end() || (tile.set >= 0 && !is_member(tile))) return false;
    // One with the meaning and no terrain is all of that terrain.
    for (std::size_t bit = 0; tile.set < 0 && bit < tile.choice.terrains.size(); ++bit)
      tile.choice.terrains[bit] = (told_links(set.mode) >> bit & 1) != 0 ? found->second : 0;
    const Terrain centre = set.mode == Autotile::corners ? 0 : owner_of(tile.choice);
    alike[{tile.choice.terrains, centre}].push_back(tile);
    return true;
  });
  std::map<Terrain, bool> solid;
  for (auto& [shown, group] : alike) {
    mark_blocked(group);
    for (const FoundTile& tile : group) {
      set.tiles.push_back(tile.choice);
      if (shown_by(tile.choice).size() == 1)
        solid.try_emplace(owner_of(tile.choice), true).first->second &= tile.collides;
    }
  }
  for (const auto& [name, terrain] : linked) {
    set.terrains[terrain - 1U].solid = solid[terrain];
    set.terrains[terrain - 1U].way = builtin_meanings().role_of({name}) == Role::way;
  }
}

}  // namespace

void add_found_tiles(std::vector<FoundTile> tiles, std::vector<TerrainSet> sets, Tileset& tileset) {
  for (FoundTile& tile : tiles) {
    if (owner_of(tile.choice) == 0) tile.set = -1;
    if (tile.meaning.empty() && tile.set >= 0)
      tile.meaning = name_of(sets[std::size_t(tile.set)], owner_of(tile.choice));
    if (tile.meaning.empty()) tile.meaning = tile.source_name;
  }
  for (std::size_t index = 0; index < sets.size(); ++index)
    take_linked(int(index), sets[index], tiles);

  std::map<std::string, std::vector<FoundTile>> by_meaning;
  for (FoundTile& tile : tiles) by_meaning[tile.meaning].push_back(tile);
  by_meaning.erase("");
  for (auto& [meaning, own] : by_meaning) tileset.add(art_of(meaning, std::move(own), sets));
  // Later art replaces earlier, and of two terrains with one name the first is meant.
  std::ranges::reverse(sets);
  for (const TerrainSet& set : sets) {
    if (!set.tiles.empty()) tileset.add(set);
  }
}

}  // namespace mapstage::godot
