#include "tiled/wang_set.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mapstage/config_file.hpp"
#include "mapstage/names.hpp"
#include "src/reading.hpp"
#include "tiled/tsx.hpp"

namespace mapstage {
namespace {

using tiled::Tsx;

/// Sets that have no `type` are told by the places at which their tiles have colours.
Autotile mode_of(const WangSet& set) {
  unsigned coloured = 0;
  for (const WangTile& tile : set.tiles) {
    for (std::size_t bit = 0; bit < 8; ++bit) coloured |= unsigned{tile.colours[bit] != 0} << bit;
  }
  if ((coloured & links::corners) == 0) return Autotile::sides;
  return (coloured & links::sides) == 0 ? Autotile::corners : Autotile::blob;
}

Links links_of(const WangTile& tile, int colour) {
  unsigned found = 0;
  for (std::size_t bit = 0; bit < 8; ++bit) found |= unsigned{tile.colours[bit] == colour} << bit;
  return Links(found);
}

/// What `colour` most often has an edge against, which may be no colour. A colour that borders
/// several others would otherwise show them all by turns.
int backdrop_of(const WangSet& set, int colour, Links told) {
  std::vector<int> counts(set.colours.size() + 1);
  for (const WangTile& tile : set.tiles) {
    const Links own = links_of(tile, colour) & told;
    if (own == 0 || own == told) continue;
    const int other = tile.colours[std::size_t(std::countr_zero(unsigned(told & ~own)))];
    if (((links_of(tile, other) | own) & told) == told) ++counts[std::size_t(other)];
  }
  return int(std::max_element(counts.begin(), counts.end()) - counts.begin());
}

/// Adds the tile, and each of its flips and turns that the tileset allows and that has other
/// colours.
void add_turns(const Tsx& tsx, const WangTile& tile, const Import& file,
               std::vector<WangTile>& to) {
  const tiled::Node allowed = tsx.element().child("transformations");
  const bool may_h = allowed.attribute("hflip").as_bool();
  const bool may_v = allowed.attribute("vflip").as_bool();
  const bool may_turn = allowed.attribute("rotate").as_bool();
  const auto first = std::ptrdiff_t(to.size());
  for (unsigned flips = 0; flips < 8; ++flips) {
    const bool h = (flips & 1) != 0;
    const bool v = (flips & 2) != 0;
    const bool d = (flips & 4) != 0;
    // An even number of flips is a turn.
    if (may_turn ? !may_h && !may_v && (h != v) != d : d || (h && !may_h) || (v && !may_v))
      continue;
    WangTile turned = tile;
    for (unsigned from = 0; from < 8; ++from) {
      unsigned place = d ? 6 - from : from;
      if (h) place = 8 - place;
      if (v) place = 4 - place;
      turned.colours[place % 8] = tile.colours[from];
    }
    const auto alike = [&](const WangTile& other) { return other.colours == turned.colours; };
    if (std::any_of(to.begin() + first, to.end(), alike)) continue;
    const auto [h_flag, v_flag, d_flag] = tiled::gid_flips;
    turned.symbol = tsx.symbol(tile.id, (h ? h_flag : 0) | (v ? v_flag : 0) | (d ? d_flag : 0),
                               file.legend, file.files.meanings);
    to.push_back(std::move(turned));
  }
}

class ArtReader {
 public:
  ArtReader(const Tsx& tsx, int first_source) : tsx_(tsx), first_source_(first_source) {}

  TileArt colour(const WangSet& set, int colour) const {
    TileArt art{lower_case(set.colours[std::size_t(colour) - 1]), {}, mode_of(set)};
    art.solid = builtin_meanings().blocks({art.meaning});
    const Links told = told_links(art.autotile);
    const int backdrop = backdrop_of(set, colour, told);
    // Where two colours meet, only one of them is to draw the edge.
    if (backdrop > colour && backdrop_of(set, backdrop, told) == colour)
      art.joins = {lower_case(set.colours[std::size_t(backdrop) - 1])};
    for (const WangTile& tile : set.tiles) {
      const Links own = links_of(tile, colour) & told;
      if (own != 0 && ((own | links_of(tile, backdrop)) & told) == told)
        art.choices.push_back({place(tile.id), own, tile.probability});
    }
    return art;
  }

  std::map<std::string, TileArt> classes() const {
    std::map<std::string, TileArt> arts;
    for (const tiled::Node tile : tsx_.element().children("tile")) {
      const std::string meaning = lower_case(tiled::class_of(tile));
      if (meaning.empty()) continue;
      const int id = tiled::whole(tile, "id", 0, std::numeric_limits<int>::max());
      const TileChoice choice{place(id), links::all,
                              std::max(0.0, tiled::real(tile, "probability", 1))};
      TileArt& art = arts.try_emplace(meaning, TileArt{meaning}).first->second;
      art.choices.push_back(choice);
      art.solid = art.solid || tsx_.symbol(id, 0, {}, builtin_meanings()).blocks;
    }
    return arts;
  }

 private:
  AtlasTile place(int id) const {
    std::optional<AtlasTile> tile = tsx_.place(id);
    if (!tile)
      throw ConfigError(fmt::format("the tile {} is outside the atlas of {}", id, tsx_.name()));
    tile->source = std::uint16_t(tile->source + first_source_);
    return *tile;
  }

  const Tsx& tsx_;
  int first_source_;
};

}  // namespace

void read_tsx(const std::string& path, const FileReader& files, Tileset& tileset) {
  const Tsx tsx = Tsx::read(path, files);
  within(path, [&] {
    int source = tileset.free_source();
    const ArtReader reader(tsx, source);
    for (const Sheet& sheet : tsx.sheets()) {
      Atlas atlas = sheet.atlas;
      atlas.source = source++;
      atlas.image = path_from(path, atlas.image);
      tileset.add(std::move(atlas));
    }
    for (const auto& [meaning, art] : reader.classes()) tileset.add(art);
    for (const WangSet& set : tsx.wang_sets()) {
      for (int colour = 1; colour <= int(set.colours.size()); ++colour) {
        if (TileArt art = reader.colour(set, colour); !art.choices.empty())
          tileset.add(std::move(art));
      }
    }
  });
}

WangSet read_wang_set(const Import& file) {
  const std::string& path = file.path;
  const std::string_view name = file.part;
  const Tsx tsx = Tsx::read(path, file.files);
  const std::vector<WangSet>& sets = tsx.wang_sets();
  if (sets.empty())
    throw ConfigError("this tileset has no Wang set: add a terrain set in Tiled",
                      Location::in(path));
  const WangSet* found = name.empty() ? sets.data() : find_named(sets, name);
  if (!found) {
    throw ConfigError(
        fmt::format("there is no Wang set {}: {}", name, suggest(name, names_of(sets))),
        Location::in(path));
  }
  WangSet set = *found;
  set.tiles.clear();
  for (const WangTile& tile : found->tiles) add_turns(tsx, tile, file, set.tiles);
  set.drawn = {tsx.to_record()};
  return set;
}

}  // namespace mapstage
