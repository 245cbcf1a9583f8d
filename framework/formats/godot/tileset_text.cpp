#include "godot/tileset_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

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

/// The bytes of a PortableCompressedTexture2D that holds one PNG.
std::string portable_texture(const Sheet& sheet) {
  constexpr std::uint32_t lossless = 0;
  constexpr std::uint32_t rgba8 = 5;
  constexpr std::uint32_t mipmaps = 1;
  const Size size = png_size(sheet.image, sheet.atlas.image);
  const std::array header{lossless,
                          rgba8,
                          mipmaps,
                          std::uint32_t(size.width),
                          std::uint32_t(size.height),
                          std::uint32_t(sheet.image.size())};
  return std::string(reinterpret_cast<const char*>(header.data()), sizeof header) + sheet.image;
}

class TileSetWriter {
 public:
  TileSetWriter(const Tileset& tileset, std::span<const Sheet> sheets, Size grid)
      : tileset_(tileset),
        sheets_(sheets),
        grid_(grid),
        square_(fmt::format("PackedVector2Array(-{0}, -{1}, {0}, -{1}, {0}, {1}, -{0}, {1})",
                            grid.width / 2.0, grid.height / 2.0)) {}

  TileSetText write() && {
    text_.properties = fmt::format(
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
        square_);
    for (const TileArt& art : tileset_.arts()) describe(art);
    int set = 0;
    for (const TerrainMode& mode : terrain_modes) set += add_terrain_set(mode, set) ? 1 : 0;
    for (const Sheet& sheet : sheets_) add_source(sheet);
    return std::move(text_);
  }

 private:
  /// Source, y, x and alternative, in the order in which Godot saves tiles.
  using Key = std::array<int, 4>;

  static Key key_of(AtlasTile tile) {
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
      if (art.autotile != mode.autotile || !is_written(art.choices.front().tile)) continue;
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
    out += fmt::format(
        "[sub_resource type=\"PortableCompressedTexture2D\" id=\"image_{}\"]\n"
        "keep_compressed_buffer = true\n_data = PackedByteArray(\"",
        atlas.source);
    append_base64(out, portable_texture(sheet));
    out += fmt::format(
        "\")\n\n[sub_resource type=\"TileSetAtlasSource\" id=\"atlas_{0}\"]\n"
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

  void add_tile(const Atlas& atlas, const Key& key, const TileData& data) {
    const std::string tile = fmt::format("{}:{}/{}", key[2], key[1], key[3]);
    const auto put = [&](std::string_view name, const auto& value) {
      text_.parts += fmt::format("{}{} = {}\n", tile, name, value);
    };
    put("", key[3]);
    if (atlas.tile_size != grid_) {
      // Godot centres a large tile on its cell. As in Tiled, it is to stand on the bottom left.
      put("/texture_origin",
          fmt::format("Vector2i({}, {})", (grid_.width - atlas.tile_size.width) / 2,
                      (atlas.tile_size.height - grid_.height) / 2));
    }
    if (data.terrain_set >= 0) {
      put("/terrain_set", data.terrain_set);
      put("/terrain", data.terrain);
    }
    for (std::size_t bit = 0; bit < 8; ++bit) {
      if (data.peers[bit] >= 0)
        put(fmt::format("/terrains_peering_bit/{}", peering_bits[bit]), data.peers[bit]);
    }
    if (data.probability != 1) put("/probability", data.probability);
    if (data.collision) put("/physics_layer_0/polygon_0/points", square_);
    if (data.navigation) put("/navigation_layer_0/polygon", "SubResource(\"open\")");
    if (!data.meaning.empty()) put("/custom_data_0", to_json(data.meaning));
  }

  const Tileset& tileset_;
  std::span<const Sheet> sheets_;
  Size grid_;
  /// A cell's outline, round its centre.
  std::string square_;
  std::map<Key, TileData> tiles_;
  TileSetText text_;
};

}  // namespace

TileSetText tileset_text(const Tileset& tileset, std::span<const Sheet> sheets, Size grid) {
  return TileSetWriter(tileset, sheets, grid).write();
}

std::string godot_tileset_text(const Tileset& tileset, const FileReader& files) {
  std::vector<Sheet> sheets;
  for (const Atlas& atlas : tileset.atlases())
    sheets.push_back(sheet_of(tileset, atlas, files, tileset.tile_size));
  const TileSetText text = tileset_text(tileset, sheets, tileset.tile_size);
  return "[gd_resource type=\"TileSet\" format=4]\n\n" + text.parts + "[resource]\n" +
         text.properties;
}

}  // namespace mapstage
