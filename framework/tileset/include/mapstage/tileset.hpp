// Which art stands for which meaning. A Tileset is filled from a description, a Tiled tileset or a
// Godot TileSet; TileLookup then chooses a tile for each cell.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "mapstage/projection.hpp"

namespace mapstage {

/// A name from an editor, as meanings are written: "Deep Water" is deep_water.
std::string as_meaning(std::string_view name);

/// How one tile differs from the rest of its atlas, as tiles can in a Godot TileSet.
struct TileShape {
  /// The columns and rows of the atlas that it covers, with any spacing between them.
  Size span{1, 1};
  /// Added to the atlas's offset.
  Pixel offset{};

  friend bool operator==(const TileShape&, const TileShape&) = default;
};

/// A grid of tiles. Lengths are in pixels.
struct Atlas {
  /// Godot's source id, from 0 to `max_source`.
  int source = 0;
  std::string name{};
  /// A path for the FileReader; empty if only the game has the image.
  std::string image{};
  Size image_size{};
  /// It need not be the size of a cell: see `Tileset::drawn_rect`.
  Size tile_size{};
  int margin = 0;
  int spacing = 0;
  /// Both 0 if unknown, and then no tile counts as outside.
  int columns = 0;
  int rows = 0;
  /// How far right and down its tiles are drawn: Tiled's `tileoffset`.
  Pixel offset{};
  /// By the column and row of a tile's top left. Most tiles are not in it.
  std::map<std::pair<int, int>, TileShape> shapes{};

  TileShape shape(int column, int row) const;
  /// The part of the image that a tile shows.
  Rect region(int column, int row) const;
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

/// The terrain at each side and corner of a tile, in the order of the bits of Links: a Wang id in
/// Tiled, and the peering bits in Godot. Terrains count from 1, and 0 is none.
using Terrains = std::array<std::uint8_t, 8>;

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
  /// For a tile of a TerrainSet, which then works out `links`.
  Terrains terrains{};
  /// The terrain in its middle, where the set says so, as Godot's do.
  std::uint8_t centre = 0;
};

/// Terrains that have tiles in common: a Wang set in Tiled, or a terrain set in Godot.
struct TerrainSet {
  struct Terrain {
    /// The meaning that it is the art of.
    std::string name;
    bool solid = false;
    /// It is a road or the like, which lies on other terrains.
    bool way = false;
  };
  static constexpr std::size_t max_terrains = 254;

  Autotile mode = Autotile::corners;
  std::vector<Terrain> terrains{};
  /// Each has `terrains`, and perhaps `centre`, `weight` and `blocked`.
  std::vector<TileChoice> tiles{};
  /// Whether what is beneath a tile shows through it. It is asked only about edges against no
  /// terrain, which are all taken to be so if this is not set.
  std::function<bool(AtlasTile)> is_see_through{};
};

/// Terrains of one set that are linked by transitions, as `Tileset::add` finds them. They form a
/// tree, whose root is the terrain that the others lie on. Vectors are indexed by terrain.
struct TerrainGroup {
  Autotile mode = Autotile::corners;
  std::vector<TileChoice> tiles{};
  /// The terrain that each lies on; 0 for the root.
  std::vector<std::uint8_t> parent{};
  /// A tile belongs to the terrain in it that has the highest rank. Parents have lower ranks.
  std::vector<std::uint8_t> rank{};
  std::uint8_t root = 0;
  /// Whether the root has edges against no terrain.
  bool open = false;
};

/// The tiles of one meaning.
struct TileArt {
  std::string meaning;
  /// Empty only if it is `blank`.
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
  /// It is not drawn at all.
  bool blank = false;
  /// Its edges show what is beneath, so the ground that it borders is drawn on under them.
  bool see_through = false;
  /// The art that is drawn under its edges instead, whatever it borders.
  std::string lies_on{};
  /// Its corner tiles are drawn half a cell off, where four cells meet.
  bool dual_grid = false;
  /// For a terrain: its number, and an index into `Tileset::terrain_groups()`.
  std::uint8_t terrain = 0;
  std::size_t group = 0;
  /// Set by `Tileset::add`. Of two arts that are layered, the later one is on top.
  std::size_t order = 0;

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
  /// The box around one cell, in pixels.
  Size tile_size{64, 64};
  Orientation orientation = Orientation::orthogonal;
  /// The res:// path of a Godot TileSet that holds these tiles, if there is one.
  std::string godot_resource;

  Projection projection() const { return {orientation, tile_size}; }
  /// The pixels that a tile covers when it is put in `cell`. As in Tiled, it stands on the bottom
  /// left of the cell's box, and is then moved by the offsets. A transposed tile's sides swap.
  /// Godot centres a tile on its cell instead, so its `texture_origin` is the cell's centre less
  /// the centre of this. For a shifted plane, add `projection().shift()`.
  Rect drawn_rect(AtlasTile tile, Cell cell = {}) const;

  /// Throws ConfigError if the source id is taken.
  void add(Atlas atlas);
  /// Replaces any art of the same meaning. Throws ConfigError if it has no tile, or one outside its
  /// atlas.
  /// With a `key`, it is found under that instead, in place of any art of that name in any letter
  /// case. This gives a meaning another look, for `over`.
  void add(TileArt art, const std::string& key = {});
  /// Adds an art for each terrain that has a tile. Throws ConfigError as for one art.
  void add(const TerrainSet& set);
  /// Takes in the atlases and the art of `other`, for one layer alone. Its source ids are changed.
  void add_for_layer(const std::string& layer, const Tileset& other);
  /// Says how a tile differs from the rest of its atlas. Throws ConfigError if it does not fit.
  void set_shape(AtlasTile tile, TileShape shape);
  /// Art for every meaning that has none: a meaning's name picks one of its variants.
  void set_fallback(TileArt art);
  /// What pictures show for the points or paths of a layer.
  void add_marker(const std::string& layer, AtlasTile tile);

  const std::vector<Atlas>& atlases() const { return atlases_; }
  /// Null if there is none.
  const Atlas* atlas(int source) const;
  /// The lowest source id above all that are taken.
  int free_source() const;

  /// The fallback is among them, with an empty meaning. So are terrains whose name other art took.
  const std::vector<TileArt>& arts() const { return arts_; }
  /// In any letter case, and with spaces for underscores. Null if there is none.
  const TileArt* art(std::string_view meaning) const;
  /// The art that a cell of this meaning gets. Null if there is no fallback either.
  /// A `layer` that has art of its own looks there first.
  const TileArt* art_or_fallback(std::string_view meaning, std::string_view layer = {}) const;
  const std::vector<TerrainGroup>& terrain_groups() const { return groups_; }
  /// What `art` finds something for, to suggest in a message.
  std::vector<std::string> keys() const;
  /// The layer's marker, or else a tile of the meaning that the layer is named after. 0 if neither.
  TileIndex marker(std::string_view layer) const;

  /// Every distinct tile, so that a writer can prepare its own form of each once.
  const std::vector<AtlasTile>& tiles() const { return tiles_; }
  /// Where one of them is in `tiles()`.
  TileIndex index(AtlasTile tile) const;

 private:
  friend class CellTiles;

  /// The tiles that fit one case, repeated by weight: `picks_[first + (hash & mask)]`.
  struct Draw {
    std::uint32_t first = 0;
    std::uint32_t mask = 0;
  };
  /// For each variant, 2 * links + blocked gives a Draw. Without autotiling, links is 0.
  using Table = std::vector<std::vector<Draw>>;

  TileIndex index_of(AtlasTile tile, std::string_view owner);
  Draw add_draw(const std::vector<const TileChoice*>& choices);
  std::vector<Draw> draws_for(const TileArt& art, int variant);

  std::vector<Atlas> atlases_;
  std::vector<TileArt> arts_;
  std::vector<TerrainGroup> groups_;
  std::size_t added_ = 0;
  bool has_layers_ = false;
  /// One for each of `arts_`.
  std::vector<Table> tables_;
  /// Indexes into `arts_`, by key as it was given, and in lower case with no spaces.
  std::map<std::string, std::size_t, std::less<>> art_by_key_;
  std::map<std::string, std::size_t, std::less<>> art_by_lower_key_;
  std::map<std::string, TileIndex, std::less<>> markers_;
  std::vector<AtlasTile> tiles_{1};
  std::map<std::uint64_t, TileIndex> index_by_tile_;
  std::vector<TileIndex> picks_{0};
  std::size_t effort_ = 0;
};

}  // namespace mapstage
