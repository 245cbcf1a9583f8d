#include "tile_meanings.hpp"

#include <algorithm>

namespace mapstage::godot {
namespace {

std::int64_t id_of(const Variant& object) {
  return object.call("get_instance_id").as<std::int64_t>();
}

AtlasTile unturned(AtlasTile tile) {
  tile.alternative %= AtlasTile::flip_h;
  return tile;
}

/// Several arts have one tile where `like` lends it, or where a description turns it. An exact
/// match wins, then the layer's namesake, then a declared meaning, and then the earliest.
std::optional<Tile> shown_by(AtlasTile tile, const Tileset& tileset, const Meanings& meanings,
                             const std::string& layer) {
  std::optional<Tile> best;
  int best_rank = -1;
  for (const TileArt& art : tileset.arts()) {
    for (const TileChoice& choice : art.choices) {
      if (art.meaning.empty() || unturned(choice.tile) != unturned(tile)) continue;
      const int rank = 4 * int{choice.tile == tile} + 2 * int{art.meaning == layer} +
                       int{meanings.find(art.meaning) != nullptr};
      if (rank > best_rank) best = Tile{art.meaning, std::max(choice.variant, 0)};
      best_rank = std::max(rank, best_rank);
    }
  }
  return best;
}

/// The custom data `meaning` of a tile, or the name of a source of scenes. Empty if there is none.
std::string named_by(AtlasTile tile, const Variant& tile_set) {
  if (!tile_set.call("has_source", tile.source)) return "";
  const Variant source = tile_set.call("get_source", tile.source);
  if (!source.call("is_class", "TileSetAtlasSource"))
    return as_meaning(source["resource_name"].text());
  const int layer = tile_set.call("get_custom_data_layer_by_name", "meaning").as<int>();
  const Cell at{tile.x, tile.y};
  if (layer < 0 || !source.call("has_tile", at) ||
      !source.call("has_alternative_tile", at, tile.alternative))
    return "";
  const Variant name =
      source.call("get_tile_data", at, tile.alternative).call("get_custom_data_by_layer_id", layer);
  return name ? as_meaning(name.text()) : "";
}

}  // namespace

bool TileMeanings::is_own(const Variant& tile_set) const {
  return own_ && id_of(own_->tile_set) == id_of(tile_set);
}

const Tileset& TileMeanings::tileset_of(const Variant& tile_set) {
  if (is_own(tile_set)) return *own_->tileset;
  auto found = others_.find(id_of(tile_set));
  if (found == others_.end())
    found = others_.emplace(id_of(tile_set), Art::from(tile_set, "", {}, {})).first;
  return *found->second.tileset;
}

std::optional<Tile> TileMeanings::of(const Variant& tile_set, AtlasTile tile,
                                     const std::string& layer) {
  std::optional<Tile> shown =
      own_ ? shown_by(tile, *own_->tileset, meanings_, layer) : std::nullopt;
  if (shown && is_own(tile_set)) return shown;
  // A copy of a TileSet that the node made has the same tiles, and so their variants.
  if (const std::string name = named_by(unturned(tile), tile_set); !name.empty())
    return shown && shown->name == name ? *shown : Tile{name};
  return shown_by(tile, tileset_of(tile_set), meanings_, layer);
}

}  // namespace mapstage::godot
