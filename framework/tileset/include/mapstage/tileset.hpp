// Which art stands for which meaning. A Tileset is filled from a description, a Tiled tileset or a
// Godot TileSet; TileLookup then chooses a tile for each cell.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "mapstage/geometry.hpp"

namespace mapstage {

/// A grid of tiles. Lengths are in pixels.
struct Atlas {
  /// Godot's source id, from 0 to `max_source`.
  int source = 0;
  std::string name{};
  /// A path for the FileReader; empty if only the game has the image.
  std::string image{};
  Size image_size{};
  Size tile_size{};
  int margin = 0;
  int spacing = 0;
  /// Both 0 if unknown, and then no tile counts as outside.
  int columns = 0;
  int rows = 0;

  /// Works out `columns` and `rows` from the other measures.
  void fit_grid();
};
inline constexpr int max_source = 65534;

/// The last eight bytes of a cell in Godot's tile_map_data. The default is "no tile".
struct AtlasTile {
  std::uint16_t source = 0xffff;
  std::uint16_t x = 0xffff;
  std::uint16_t y = 0xffff;
  /// Godot's alternative id, with any of the flags below. Transposing comes before flipping.
  std::uint16_t alternative = 0;

  static constexpr std::uint16_t flip_h = 1 << 12;
  static constexpr std::uint16_t flip_v = 1 << 13;
  static constexpr std::uint16_t transpose = 1 << 14;

  friend bool operator==(const AtlasTile&, const AtlasTile&) = default;
};

/// A set of neighbours, clockwise from north: the order of a Wang id in Tiled.
using Links = std::uint8_t;
namespace links {
inline constexpr Links n = 1, ne = 2, e = 4, se = 8, s = 16, sw = 32, w = 64, nw = 128;
inline constexpr Links sides = n | e | s | w, corners = ne | se | sw | nw, all = sides | corners;
}  // namespace links

/// Which neighbours decide a tile: none, the sides (16 tiles), the corners (16) or both (47).
enum class Autotile { none, sides, corners, blob };

/// The links that a mode's tiles can differ in.
Links told_links(Autotile mode);
/// The part of `joined` that a mode's tiles show. A corner counts only with both sides beside it.
Links shown_links(Autotile mode, Links joined);
/// The links of each tile of a complete set, in rising order.
std::vector<Links> sheet_links(Autotile mode);

struct TileChoice {
  AtlasTile tile;
  /// Where the tile's art runs on into its neighbours.
  Links links = links::all;
  /// How often it is picked among the tiles that fit equally well.
  double weight = 1;
  /// The one variant of the meaning that it shows, or -1 for any.
  int variant = -1;
  /// Whether it is for cells that are not walkable.
  bool blocked = false;
};

/// The tiles of one meaning.
struct TileArt {
  std::string meaning;
  std::vector<TileChoice> choices{};
  Autotile autotile = Autotile::none;
  /// The other meanings that it runs on into.
  std::vector<std::string> joins{};
  /// Turns `joins` into the list of those that it does not run on into.
  bool joins_all_but = false;
  /// Units cannot pass it. For ground this matters only in a map with no `walkable`.
  bool solid = false;
  /// Weights are drawn once for each rectangle of it, so that a house has one colour of roof.
  bool one_look = false;
  /// Over the first meaning it takes the art of the second, which must autotile in the same way.
  std::vector<std::pair<std::string, std::string>> over{};

  /// Ground has tiles for blocked cells. Its other tiles are the ones that carry navigation.
  bool ground() const;
  bool runs_into(std::string_view other) const;
};

/// An index into `Tileset::tiles()`. 0 is no tile.
using TileIndex = std::uint16_t;

/// Adding art builds its lookup tables, so keep one Tileset for many maps. Const use is
/// thread-safe.
class Tileset {
 public:
  std::string name;
  /// In pixels.
  Size tile_size{64, 64};
  /// The res:// path of a Godot TileSet that holds these tiles, if there is one.
  std::string godot_resource;

  /// Throws ConfigError if the source id is taken.
  void add(Atlas atlas);
  /// Replaces any art of the same meaning. Throws ConfigError if it has no tile, or one outside its
  /// atlas.
  /// With a `key`, it is found under that instead, in place of any art of that name in any letter
  /// case. This gives a meaning another look, for `over`.
  void add(TileArt art, const std::string& key = {});
  /// Art for every meaning that has none: a meaning's name picks one of its variants.
  void set_fallback(TileArt art);
  /// What pictures show for the points or paths of a layer.
  void add_marker(const std::string& layer, AtlasTile tile);

  const std::vector<Atlas>& atlases() const { return atlases_; }
  /// Null if there is none.
  const Atlas* atlas(int source) const;
  /// The lowest source id above all that are taken.
  int free_source() const;

  /// The fallback is among them, with an empty meaning.
  const std::vector<TileArt>& arts() const { return arts_; }
  /// In any letter case. Null if there is none.
  const TileArt* art(std::string_view meaning) const;
  /// The art that a cell of this meaning gets. Null if there is no fallback either.
  const TileArt* art_or_fallback(std::string_view meaning) const;
  /// What `art` finds something for, to suggest in a message.
  std::vector<std::string> keys() const;
  /// The layer's marker, or else a tile of the meaning that the layer is named after. 0 if neither.
  TileIndex marker(std::string_view layer) const;

  /// Every distinct tile, so that a writer can prepare its own form of each once.
  const std::vector<AtlasTile>& tiles() const { return tiles_; }

 private:
  friend class TileLookup;

  /// The tiles that fit one case, repeated by weight: `picks_[first + (hash & mask)]`.
  struct Draw {
    std::uint32_t first = 0;
    std::uint32_t mask = 0;
  };
  /// For each variant, 2 * links + blocked gives a Draw. Without autotiling, links is 0.
  using Table = std::vector<std::vector<Draw>>;

  TileIndex index_of(AtlasTile tile, std::string_view owner);
  Draw add_draw(const std::vector<const TileChoice*>& choices, std::string_view owner);
  std::vector<Draw> draws_for(const TileArt& art, int variant);

  std::vector<Atlas> atlases_;
  std::vector<TileArt> arts_;
  /// One for each of `arts_`.
  std::vector<Table> tables_;
  /// Indexes into `arts_`, by key as it was given and in lower case.
  std::map<std::string, std::size_t, std::less<>> art_by_key_;
  std::map<std::string, std::size_t, std::less<>> art_by_lower_key_;
  std::map<std::string, TileIndex, std::less<>> markers_;
  std::vector<AtlasTile> tiles_{1};
  std::map<std::uint64_t, TileIndex> index_by_tile_;
  std::vector<TileIndex> picks_;
  std::size_t effort_ = 0;
};

}  // namespace mapstage
