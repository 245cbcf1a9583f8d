#include "godot/scene_art.hpp"

#include <fmt/format.h>

#include <set>

#include "art/atlases.hpp"
#include "art/colour_art.hpp"
#include "art/fitted_art.hpp"
#include "godot/tileset_text.hpp"
#include "mapstage/embedded.hpp"
#include "mapstage/json.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/tile_lookup.hpp"

namespace mapstage {

std::span<const EmbeddedFile> scene_scripts();

namespace {

/// Adds two clear tiles, one of which is for blocked cells.
MapArt with_bare(MapArt base) {
  auto tileset = std::make_shared<Tileset>(*base.tileset);
  const auto source = std::uint16_t(tileset->free_source());
  const Atlas atlas{source, SceneArt::bare, "made://clear.png", {4, 2}, {2, 2}, 0, 0, 2, 1};
  tileset->add(atlas);
  tileset->add(TileArt{"", {{.tile = {source, 0, 0}}, {.tile = {source, 1, 0}, .blocked = true}}},
               SceneArt::bare);
  const auto make = [](const FileReader&) { return encode_png(Image({4, 2})); };
  return {tileset, with_made(std::move(base.files), {{atlas.image, make}})};
}

Projection scene_cells(const MapContext& map, Projection art) {
  const int side = map.frame().cell_size;
  const bool keeps_shape = art.isometric() || map.find_layer(drawn_layer);
  const int height = std::max(1, int(std::lround(double(side) * art.cell.height / art.cell.width)));
  return {art.orientation, {side, keeps_shape ? height : side}};
}

}  // namespace

SceneArt::SceneArt(const MapContext& map, const tiled::GivenArt& base)
    : drawn(map),
      given(base.art.tileset->projection()),
      art(with_bare(with_drawn(drawn, map, tiled::undrawn_art(map, base.art, given), true))),
      cells(scene_cells(map, art.tileset->projection())) {
  const int bare_source = art.tileset->free_source() - 1;
  const std::vector<tiled::Animation> animations = add_animations(base, art);
  const Tileset& tileset = *art.tileset;
  std::set<int> sources;
  for (const Layer& layer : map.layers()) {
    const auto* tiles = std::get_if<Tiles>(&layer.data);
    if (!tiles || refers(*tiles)) continue;
    for (const int source : TileLookup(tileset, map, *tiles).sources()) sources.insert(source);
  }
  if (!tileset.godot_resource.empty()) {
    resources = fmt::format("[ext_resource type=\"TileSet\" path={} id=\"tiles\"]\n\n",
                            to_json(tileset.godot_resource));
  }
  has_own = tileset.godot_resource.empty() || !sources.empty();
  if (!has_own) return;
  sources.insert(bare_source);
  std::map<std::array<int, 3>, std::uint16_t> animated;
  for (const auto& [tile, source] : animations) {
    if (!sources.contains(tile.source)) continue;
    sources.insert(source);
    animated[{tile.source, tile.x, tile.y}] = std::uint16_t(source);
  }
  own_tiles = tileset.tiles();
  for (AtlasTile& tile : own_tiles) {
    if (const auto found = animated.find({tile.source, tile.x, tile.y}); found != animated.end())
      tile = {found->second, 0, 0, tile.alternative};
  }
  std::vector<Sheet> sheets;
  for (const int source : sources) {
    const Atlas& atlas = *tileset.atlas(source);
    sheets.push_back({atlas, atlas_file(tileset, atlas, art.files)});
  }
  const TileSetText text = tileset_text(tileset, own_tiles, sheets);
  resources +=
      text.parts + "[sub_resource type=\"TileSet\" id=\"tiles\"]\n" + text.properties + '\n';
  resources += "[sub_resource type=\"GDScript\" id=\"navigated\"]\nscript/source = " +
               to_json(scene_scripts().front().bytes) + "\n\n";
}

std::uint64_t SceneArt::key(const MapContext& map) {
  std::uint64_t key = art_key(map) + std::uint64_t(map.frame().cell_size);
  for (const Layer& layer : map.layers()) {
    const auto* tiles = std::get_if<Tiles>(&layer.data);
    for (std::size_t id = 1; tiles && id < tiles->legend().size(); ++id)
      key += mix(hash_text(tiles->legend()[id].name) ^ hash_text(layer.name));
  }
  return key;
}

bool SceneArt::refers(const Tiles& tiles) const {
  return !art.tileset->godot_resource.empty() &&
         std::none_of(tiles.legend().begin(), tiles.legend().end(), [&](const Tile& tile) {
           return drawn.find(tile.name) || colour_named(tile.name);
         });
}

Mask SceneArt::bare_cells(const MapContext& map, std::span<const Tiles* const> navigated) const {
  const Mask* walkable = map.mask(Role::walkable);
  if (!walkable || !has_own) return Mask(map.frame().bounds);
  Mask left = tiled_cells(map) |= *walkable;
  for (const Layer& layer : map.layers()) {
    const auto* tiles = std::get_if<Tiles>(&layer.data);
    if (!tiles) continue;
    // Only the user's TileSet knows what its ground carries.
    if (refers(*tiles) && layer.role == Role::ground) left -= tiles->used();
    const bool has_navigation = std::ranges::count(navigated, tiles) > 0;
    left -= tiles->cells_where([&](const Tile& tile) {
      const TileArt* look = art.tileset->art_or_fallback(tile.name, layer.name);
      return look && look->ground() && has_navigation;
    });
    left -= tiles->cells_where([&](const Tile& tile) {
      const TileArt* look = art.tileset->art_or_fallback(tile.name, layer.name);
      const Meaning* meaning = map.meanings().find(tile.name);
      // A large tile collides on its own cell alone.
      return look && !look->blank && (look->solid || look->ground()) &&
             (!meaning || meaning->size == Size{1, 1});
    }) -= *walkable;
  }
  return left;
}

}  // namespace mapstage
