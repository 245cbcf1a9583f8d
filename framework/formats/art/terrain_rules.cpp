#include "mapstage/terrain_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "mapstage/names.hpp"

namespace mapstage {
namespace {

/// How many times likelier a terrain's plain tile is than all its edges together. With even
/// chances a map would be nothing but edges.
constexpr double plain_share = 4;

/// The arts that have transitions to each other. One that only autotiles is a set of its own.
std::vector<const TileArt*> set_of(const Tileset& tileset, const TileArt& member) {
  if (member.terrain == 0) return {&member};
  std::vector<const TileArt*> arts;
  std::set<int> terrains;
  for (const TileArt& art : tileset.arts()) {
    // What is `like` a terrain comes after it.
    if (art.terrain != 0 && art.group == member.group && terrains.insert(art.terrain).second)
      arts.push_back(art.terrain == member.terrain ? &member : &art);
  }
  return arts;
}

std::vector<const TileArt*> chosen_set(const Tileset& tileset, const Import& file) {
  std::vector<const TileArt*> best;
  std::vector<std::string> names;
  for (const TileArt& art : tileset.arts()) {
    if (art.autotile == Autotile::none || art.meaning.empty() || art.choices.empty()) continue;
    std::vector<const TileArt*> arts = set_of(tileset, art);
    if (as_meaning(art.meaning) == as_meaning(file.part)) return arts;
    if (arts.size() > best.size()) best = std::move(arts);
    names.push_back(art.meaning);
  }
  if (names.empty()) {
    throw ConfigError("this tileset has no terrains: give its tiles some, or use a sample",
                      Location::in(file.path));
  }
  if (file.part.empty() && (best.size() > 1 || names.size() == 1)) return best;
  if (file.part.empty()) {
    throw ConfigError(
        fmt::format("no two terrains here have a transition: name one to lay over the "
                    "ground, as in wang_set: {}",
                    names.back()),
        Location::in(file.path));
  }
  throw ConfigError(fmt::format("there is no terrain {}: {}", file.part, suggest(file.part, names)),
                    Location::in(file.path));
}

Symbol symbol_of(const TileArt& art, const Import& file) {
  const std::string meaning = as_meaning(art.meaning);
  Symbol symbol = symbol_for(file.files.meanings, meaning);
  if (!file.files.meanings.find(meaning)) symbol.blocks = art.solid;
  for (const Symbol& given : file.legend) {
    if (as_meaning(given.key) != meaning) continue;
    if (!given.tile.name.empty()) return given;
    symbol.blocks = given.blocks;
    break;
  }
  return symbol;
}

}  // namespace

WangSet terrain_rules(const Tileset& tileset, const Import& file) {
  const std::vector<const TileArt*> arts = chosen_set(tileset, file);
  WangSet set{arts.front()->meaning};
  // By terrain. The last colour is that of no terrain, where the ground below shows.
  std::map<int, int> colours;
  for (const TileArt* art : arts) {
    set.colours.push_back(as_meaning(art->meaning));
    colours[art->terrain == 0 ? 1 : art->terrain] = int(set.colours.size());
  }
  const int bare = colours[0] = int(set.colours.size()) + 1;
  const Links told = told_links(arts.front()->autotile);
  const auto all_of = [&](int colour) {
    std::array<int, 8> same{};
    for (std::size_t bit = 0; bit < same.size(); ++bit) same[bit] = (told >> bit & 1) * colour;
    return same;
  };

  bool shows_bare = false;
  for (const TileArt* art : arts) {
    const int own = colours[art->terrain == 0 ? 1 : art->terrain];
    std::set<std::array<int, 8>> shapes;
    for (const TileChoice& choice : art->choices) {
      std::array<int, 8> shape = all_of(1);
      for (std::size_t bit = 0; bit < shape.size(); ++bit) {
        const int terrain = art->terrain == 0 ? choice.links >> bit & 1 : choice.terrains[bit];
        shape[bit] *= colours.contains(terrain) ? colours[terrain] : bare;
      }
      // Such a corner tile shows nothing of its terrain.
      const bool is_blank = told == links::corners && std::ranges::count(shape, own) == 0;
      if (choice.weight > 0 && !is_blank) shapes.insert(shape);
    }
    const Symbol symbol = symbol_of(*art, file);
    for (const std::array<int, 8>& shape : shapes) {
      shows_bare = shows_bare || std::ranges::count(shape, bare) > 0;
      const double weight = shape == all_of(own) ? plain_share : 1.0 / double(shapes.size());
      set.tiles.push_back({int(set.tiles.size()), symbol, shape, weight, own});
    }
  }
  if (shows_bare) {
    set.colours.emplace_back("none");
    set.tiles.push_back({int(set.tiles.size()), {}, all_of(bare), plain_share, bare});
  }
  return set;
}

}  // namespace mapstage
