#include "tiled/wang_set.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "mapstage/config_file.hpp"
#include "mapstage/image.hpp"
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

/// One of a tile's flips and turns.
struct Turn {
  std::array<int, 8> colours{};
  /// In the order of `gid_flips`.
  std::array<bool, 3> flips{};

  /// Its flips in one word, given the flag of each.
  template <class Flag>
  Flag flags(const std::array<Flag, 3>& each) const {
    return Flag((flips[0] ? each[0] : 0) | (flips[1] ? each[1] : 0) | (flips[2] ? each[2] : 0));
  }
};

/// The tile as it is, and each flip and turn that the tileset allows and that has other colours.
std::vector<Turn> turns_of(const Tsx& tsx, const WangTile& tile) {
  const tiled::Node allowed = tsx.element().child("transformations");
  const bool may_h = allowed.attribute("hflip").as_bool();
  const bool may_v = allowed.attribute("vflip").as_bool();
  const bool may_turn = allowed.attribute("rotate").as_bool();
  std::vector<Turn> turns;
  for (unsigned flips = 0; flips < 8; ++flips) {
    const bool h = (flips & 1) != 0;
    const bool v = (flips & 2) != 0;
    const bool d = (flips & 4) != 0;
    // An even number of flips is a turn.
    if (may_turn ? !may_h && !may_v && (h != v) != d : d || (h && !may_h) || (v && !may_v))
      continue;
    Turn turned{{}, {h, v, d}};
    for (unsigned from = 0; from < 8; ++from) {
      unsigned place = d ? 6 - from : from;
      if (h) place = 8 - place;
      if (v) place = 4 - place;
      turned.colours[place % 8] = tile.colours[from];
    }
    const auto alike = [&](const Turn& other) { return other.colours == turned.colours; };
    if (std::none_of(turns.begin(), turns.end(), alike)) turns.push_back(turned);
  }
  return turns;
}

/// Many tilesets have a set for each pair, as in grass to dirt and grass to water. A set that
/// shares one colour's name with an earlier one is joined to it. If it shares more, it is another
/// look.
std::vector<WangSet> joined_sets(const std::vector<WangSet>& sets) {
  std::vector<WangSet> joined;
  for (const WangSet& set : sets) {
    const auto colour_in = [](const WangSet& other, const std::string& colour) {
      const auto same = [&](const std::string& each) { return same_name(each, colour); };
      return int(std::find_if(other.colours.begin(), other.colours.end(), same) -
                 other.colours.begin()) +
             1;
    };
    const auto home = std::find_if(joined.rbegin(), joined.rend(), [&](const WangSet& other) {
      const auto is_shared = [&](const std::string& colour) {
        return colour_in(other, colour) <= std::ssize(other.colours);
      };
      return std::min(set.colours.size(), other.colours.size()) > 1 &&
             set.colours.size() + other.colours.size() <= TerrainSet::max_terrains &&
             std::count_if(set.colours.begin(), set.colours.end(), is_shared) == 1 &&
             mode_of(set) == mode_of(other);
    });
    if (home == joined.rend()) {
      joined.push_back(set);
      continue;
    }
    std::vector<int> moved{0};
    for (const std::string& colour : set.colours) {
      moved.push_back(colour_in(*home, colour));
      if (moved.back() > std::ssize(home->colours)) home->colours.push_back(colour);
    }
    for (WangTile tile : set.tiles) {
      for (int& colour : tile.colours) colour = moved[std::size_t(colour)];
      home->tiles.push_back(std::move(tile));
    }
  }
  // Of two terrains with one name the later is kept, and a larger set has more transitions.
  std::stable_sort(joined.begin(), joined.end(), [](const WangSet& a, const WangSet& b) {
    return a.colours.size() < b.colours.size();
  });
  return joined;
}

/// Of terrains that share a name the last keeps it. The others are called after their set, as in
/// "night grass", and then numbered.
void tell_apart(std::span<const WangSet> sets, std::span<TerrainSet> read) {
  std::map<std::string, int> seen;
  for (std::size_t set = sets.size(); set-- > 0;) {
    for (std::size_t each = read[set].terrains.size(); each-- > 0;) {
      std::string& name = read[set].terrains[each].name;
      if (++seen[name] == 1) continue;
      name = fmt::format("{} {}", lower_case(sets[set].name), name);
      if (const int count = ++seen[name]; count > 1) name += fmt::format(" {}", count);
    }
  }
}

class ArtReader {
 public:
  ArtReader(const Tsx& tsx, int first_source) : tsx_(tsx), first_source_(first_source) {}

  TerrainSet terrains(const WangSet& set) {
    TerrainSet found{mode_of(set)};
    for (const std::string& colour : set.colours) {
      const Tile named{as_meaning(colour)};
      found.terrains.push_back({lower_case(colour), builtin_meanings().blocks(named),
                                builtin_meanings().role_of(named) == Role::way});
    }
    std::set<std::array<int, 8>> unturned;
    for (const WangTile& tile : set.tiles) unturned.insert(tile.colours);
    for (const WangTile& tile : set.tiles) {
      for (const Turn& turn : turns_of(tsx_, tile)) {
        TileChoice choice{.tile = place(tile.id), .weight = tile.probability};
        choice.tile.alternative =
            turn.flags(std::array{AtlasTile::flip_h, AtlasTile::flip_v, AtlasTile::transpose});
        std::copy(turn.colours.begin(), turn.colours.end(), choice.terrains.begin());
        // Light and shade turn with a tile, so turns only fill gaps.
        if (choice.tile.alternative == 0 || !unturned.contains(turn.colours))
          found.tiles.push_back(choice);
      }
    }
    found.is_see_through = [this](AtlasTile tile) { return is_see_through(tile); };
    return found;
  }

  std::map<std::string, TileArt> classes() const {
    std::map<std::string, TileArt> arts;
    for (const tiled::Node tile : tsx_.element().children("tile")) {
      const std::string meaning = lower_case(tiled::class_of(tile));
      if (meaning.empty()) continue;
      const int id = tiled::whole(tile, "id", 0, std::numeric_limits<int>::max());
      if (!tsx_.place(id)) continue;
      const TileChoice choice{place(id), links::all,
                              std::max(0.0, tiled::real(tile, "probability", 1))};
      TileArt& art = arts.try_emplace(meaning, TileArt{meaning}).first->second;
      art.choices.push_back(choice);
      art.solid = art.solid || tsx_.symbol(id, 0, {}, builtin_meanings()).blocks;
    }
    return arts;
  }

 private:
  bool is_see_through(AtlasTile tile) {
    const auto index = std::size_t(tile.source - first_source_);
    const Sheet& sheet = tsx_.sheets()[index];
    const std::string& bytes = tsx_.sheets()[tsx_.holder(index)].image;
    if (!bytes.starts_with("\x89PNG")) return false;
    const auto file = [&](const std::string& /*path*/, std::size_t /*limit*/) { return bytes; };
    if (decoded_ != &sheet) image_ = ImagePath::parse(sheet.atlas.image).decode(file);
    decoded_ = &sheet;
    const Rect region =
        sheet.atlas.region(tile.x, tile.y).clipped({0, 0, image_.width, image_.height});
    for (int y = region.y; y < region.bottom(); ++y) {
      for (int x = region.x; x < region.right(); ++x) {
        if (image_.at(x, y).a < 255) return true;
      }
    }
    return false;
  }

  /// For a tile that lies within its image.
  AtlasTile place(int id) const {
    AtlasTile tile = tsx_.place(id).value();
    tile.source = std::uint16_t(tile.source + first_source_);
    return tile;
  }

  const Tsx& tsx_;
  int first_source_;
  const Sheet* decoded_ = nullptr;
  Image image_;
};

}  // namespace

void read_tsx(const std::string& path, const FileReader& files, Tileset& tileset) {
  const Tsx tsx = Tsx::read(path, files);
  within(path, [&] {
    int source = tileset.free_source();
    ArtReader reader(tsx, source);
    for (const Sheet& sheet : tsx.sheets()) {
      Atlas atlas = sheet.atlas;
      atlas.source = source++;
      atlas.image = path_from(path, atlas.image);
      tileset.add(std::move(atlas));
    }
    for (const auto& [meaning, art] : reader.classes()) tileset.add(art);
    const std::vector<WangSet> sets = joined_sets(tsx.wang_sets());
    std::vector<TerrainSet> terrains;
    terrains.reserve(sets.size());
    for (const WangSet& set : sets) terrains.push_back(reader.terrains(set));
    tell_apart(sets, terrains);
    for (const TerrainSet& set : terrains) tileset.add(set);

    const tiled::Node grid = tsx.element().child("grid");
    if (tiled::text(grid, "orientation") == "isometric") {
      tileset.orientation = Orientation::isometric;
      tileset.tile_size = {tiled::whole(grid, "width", 1, max_cell_size),
                           tiled::whole(grid, "height", 1, max_cell_size)};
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
  for (const WangTile& tile : found->tiles) {
    for (const Turn& turn : turns_of(tsx, tile)) {
      WangTile& turned = set.tiles.emplace_back(tile);
      turned.colours = turn.colours;
      turned.symbol =
          tsx.symbol(tile.id, turn.flags(tiled::gid_flips), file.legend, file.files.meanings);
    }
  }
  set.drawn = {tsx.to_record()};
  return set;
}

}  // namespace mapstage
