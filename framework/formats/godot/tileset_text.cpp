#include "godot/tileset_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "art/atlases.hpp"
#include "art/image_path.hpp"
#include "mapstage/base64.hpp"
#include "mapstage/godot_data.hpp"
#include "mapstage/image.hpp"
#include "mapstage/json.hpp"

namespace mapstage {
namespace {

/// In the order of the bits of Links.
constexpr std::array<std::string_view, 8> peering_bits{
    "top_side",    "top_right_corner",   "right_side", "bottom_right_corner",
    "bottom_side", "bottom_left_corner", "left_side",  "top_left_corner"};

/// The same on a diamond, whose north is to the upper right.
constexpr std::array<std::string_view, 8> isometric_peering_bits{
    "top_right_side",   "right_corner", "bottom_right_side", "bottom_corner",
    "bottom_left_side", "left_corner",  "top_left_side",     "top_corner"};

struct TerrainMode {
  Autotile autotile;
  /// Godot's TileSet.TerrainMode.
  int mode;
};
constexpr std::array terrain_modes{TerrainMode{Autotile::sides, 2},
                                   TerrainMode{Autotile::corners, 1},
                                   TerrainMode{Autotile::blob, 0}};

/// Godot's TileData: what one alternative of a tile does.
struct TileData {
  std::string meaning;
  bool navigation = false;
  bool collision = false;
  double probability = 1;
  int terrain_set = -1;
  int terrain = -1;
  std::array<int, 8> peers{-1, -1, -1, -1, -1, -1, -1, -1};
};

/// A cell's outline, round its centre.
std::string outline_of(const Projection& projection) {
  return fmt::format(
      fmt::runtime(projection.isometric()
                       ? "PackedVector2Array(0, -{1}, {0}, 0, 0, {1}, -{0}, 0)"
                       : "PackedVector2Array(-{0}, -{1}, {0}, -{1}, {0}, {1}, -{0}, {1})"),
      projection.cell.width / 2.0, projection.cell.height / 2.0);
}

class TileSetWriter {
 public:
  TileSetWriter(const Tileset& tileset, std::span<const AtlasTile> tiles,
                std::span<const Sheet> sheets)
      : tileset_(tileset), written_(tiles), sheets_(sheets) {}

  TileSetText write() && {
    if (tileset_.projection().isometric()) text_.properties = "tile_shape = 1\ntile_layout = 5\n";
    text_.properties += fmt::format(
        "tile_size = Vector2i({}, {})\n"
        "physics_layer_0/collision_layer = 1\n"
        "navigation_layer_0/layers = 1\n"
        "custom_data_layer_0/name = \"meaning\"\n"
        "custom_data_layer_0/type = 4\n",
        grid_.width, grid_.height);
    text_.parts = fmt::format(
        "[sub_resource type=\"NavigationPolygon\" id=\"open\"]\n"
        "vertices = {0}\n"
        "polygons = Array[PackedInt32Array]([PackedInt32Array(0, 1, 2, 3)])\n"
        "outlines = Array[PackedVector2Array]([{0}])\n"
        "agent_radius = 0.0\n\n",
        outline_);
    for (const TileArt& art : tileset_.arts()) describe(art);
    int set = 0;
    for (const TerrainMode& mode : terrain_modes) set += add_terrain_set(mode, set) ? 1 : 0;
    for (const Sheet& sheet : sheets_) add_source(sheet);
    return std::move(text_);
  }

 private:
  /// Source, y, x and alternative, in the order in which Godot saves tiles.
  using Key = std::array<int, 4>;

  Key key_of(AtlasTile tile) const {
    tile = written_[tileset_.index(tile)];
    return {tile.source, tile.y, tile.x, tile.alternative % AtlasTile::flip_h};
  }

  bool is_written(AtlasTile tile) const {
    return std::any_of(sheets_.begin(), sheets_.end(),
                       [&](const Sheet& sheet) { return sheet.atlas.source == tile.source; });
  }

  void describe(const TileArt& art) {
    const bool ground = art.ground();
    for (const TileChoice& choice : art.choices) {
      const Key key = key_of(choice.tile);
      tiles_.try_emplace({key[0], key[1], key[2], 0});  // An alternative needs its base tile.
      TileData& data = tiles_[key];
      if (data.meaning.empty()) data.meaning = art.meaning;
      data.navigation = data.navigation || (ground && !choice.blocked);
      data.collision = data.collision || choice.blocked || (art.solid && !ground);
      data.probability = choice.weight;
    }
  }

  /// Returns whether any art has this mode.
  bool add_terrain_set(const TerrainMode& mode, int set) {
    int terrain = 0;
    for (const TileArt& art : tileset_.arts()) {
      if (art.autotile != mode.autotile || art.choices.empty() ||
          !is_written(art.choices.front().tile))
        continue;
      if (terrain == 0)
        text_.properties += fmt::format("terrain_set_{}/mode = {}\n", set, mode.mode);
      const std::uint64_t colour = hash_text(art.meaning);
      text_.properties += fmt::format(
          "terrain_set_{0}/terrain_{1}/name = {2}\n"
          "terrain_set_{0}/terrain_{1}/color = Color({3}, {4}, {5}, 1)\n",
          set, terrain, to_json(art.meaning), double(colour & 7) / 8, double(colour >> 3 & 7) / 8,
          double(colour >> 6 & 7) / 8);
      // Painting water should give the tiles that block, and painting grass those that do not.
      const bool paints_blocked = art.solid && art.ground();
      for (const TileChoice& choice : art.choices) {
        if (choice.blocked == paints_blocked && choice.tile.alternative < AtlasTile::flip_h)
          join_terrain(tiles_[key_of(choice.tile)], set, terrain,
                       choice.links & told_links(art.autotile));
      }
      ++terrain;
    }
    return terrain > 0;
  }

  static void join_terrain(TileData& data, int set, int terrain, int joined) {
    if (data.terrain_set < 0) {
      data.terrain_set = set;
      data.terrain = terrain;
    }
    if (data.terrain_set != set) return;
    for (std::size_t bit = 0; bit < 8; ++bit) {
      if ((joined >> bit & 1) != 0 && data.peers[bit] < 0) data.peers[bit] = terrain;
    }
  }

  void add_source(const Sheet& sheet) {
    const Atlas& atlas = sheet.atlas;
    std::string& out = text_.parts;
    append_texture(out, fmt::format("image_{}", atlas.source), sheet.image, atlas.image);
    out += fmt::format(
        "[sub_resource type=\"TileSetAtlasSource\" id=\"atlas_{0}\"]\n"
        "resource_name = {1}\ntexture = SubResource(\"image_{0}\")\n"
        "margins = Vector2i({2}, {2})\nseparation = Vector2i({3}, {3})\n"
        "texture_region_size = Vector2i({4}, {5})\n",
        atlas.source, to_json(atlas.name), atlas.margin, atlas.spacing, atlas.tile_size.width,
        atlas.tile_size.height);
    const auto end = tiles_.lower_bound({atlas.source + 1});
    for (auto each = tiles_.lower_bound({atlas.source}); each != end; ++each)
      add_tile(atlas, each->first, each->second);
    out += '\n';
    text_.properties += fmt::format("sources/{0} = SubResource(\"atlas_{0}\")\n", atlas.source);
  }

  /// What a tile covers of its atlas, with the frames of any animation.
  void add_extent(const Atlas& atlas, int x, int y) {
    const auto out = std::back_inserter(text_.parts);
    if (const Size span = atlas.shape(x, y).span; span != Size{1, 1})
      fmt::format_to(out, "{}:{}/size_in_atlas = Vector2i({}, {})\n", x, y, span.width,
                     span.height);
    if (x != 0 || y != 0) return;
    const std::vector<int> frames = ImagePath::parse(atlas.image).milliseconds;
    if (!frames.empty()) fmt::format_to(out, "0:0/animation_columns = {}\n", atlas.columns);
    for (std::size_t i = 0; i < frames.size(); ++i)
      fmt::format_to(out, "0:0/animation_frame_{}/duration = {}\n", i,
                     std::max(1, frames[i]) / 1e3);
  }

  void add_tile(const Atlas& atlas, const Key& key, const TileData& data) {
    const std::string tile = fmt::format("{}:{}/{}", key[2], key[1], key[3]);
    const auto put = [&](std::string_view name, const auto& value) {
      text_.parts += fmt::format("{}{} = {}\n", tile, name, value);
    };
    if (key[3] == 0) add_extent(atlas, key[2], key[1]);
    put("", key[3]);
    // Godot centres a tile on its cell.
    const Rect rect =
        tileset_.drawn_rect({std::uint16_t(key[0]), std::uint16_t(key[2]), std::uint16_t(key[1])});
    const Pixel origin{(grid_.width - rect.width) / 2 - rect.x,
                       (grid_.height - rect.height) / 2 - rect.y};
    if (origin != Pixel{})
      put("/texture_origin", fmt::format("Vector2i({}, {})", origin.x, origin.y));
    const auto& bits = tileset_.projection().isometric() ? isometric_peering_bits : peering_bits;
    if (data.terrain_set >= 0) {
      put("/terrain_set", data.terrain_set);
      put("/terrain", data.terrain);
    }
    for (std::size_t bit = 0; bit < 8; ++bit) {
      if (data.peers[bit] >= 0)
        put(fmt::format("/terrains_peering_bit/{}", bits[bit]), data.peers[bit]);
    }
    if (data.probability != 1) put("/probability", data.probability);
    if (data.collision) put("/physics_layer_0/polygon_0/points", outline_);
    if (data.navigation) put("/navigation_layer_0/polygon", "SubResource(\"open\")");
    if (!data.meaning.empty()) put("/custom_data_0", to_json(data.meaning));
  }

  const Tileset& tileset_;
  std::span<const AtlasTile> written_;
  std::span<const Sheet> sheets_;
  Size grid_ = tileset_.tile_size;
  std::string outline_ = outline_of(tileset_.projection());
  std::map<Key, TileData> tiles_;
  TileSetText text_;
};

}  // namespace

void append_texture(std::string& out, std::string_view id, const std::string& png,
                    const std::string& name) {
  constexpr std::uint32_t lossless = 0;
  constexpr std::uint32_t rgba8 = 5;
  constexpr std::uint32_t mipmaps = 1;
  const Size size = png_size(png, name);
  const std::array header{lossless,
                          rgba8,
                          mipmaps,
                          std::uint32_t(size.width),
                          std::uint32_t(size.height),
                          std::uint32_t(png.size())};
  out += fmt::format(
      "[sub_resource type=\"PortableCompressedTexture2D\" id=\"{}\"]\n"
      "keep_compressed_buffer = true\n_data = PackedByteArray(\"",
      id);
  append_base64(out,
                std::string(reinterpret_cast<const char*>(header.data()), sizeof header) + png);
  out += "\")\n\n";
}

TileSetText tileset_text(const Tileset& tileset, std::span<const AtlasTile> tiles,
                         std::span<const Sheet> sheets) {
  return TileSetWriter(tileset, tiles, sheets).write();
}

std::string godot_tileset_text(const Tileset& tileset, const FileReader& files) {
  std::vector<Sheet> sheets;
  for (const Atlas& atlas : tileset.atlases())
    sheets.push_back({atlas, atlas_file(tileset, atlas, files)});
  const TileSetText text = tileset_text(tileset, tileset.tiles(), sheets);
  return "[gd_resource type=\"TileSet\" format=4]\n\n" + text.parts + "[resource]\n" +
         text.properties;
}

}  // namespace mapstage
