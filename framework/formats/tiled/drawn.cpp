#include "tiled/drawn.hpp"

#include <algorithm>
#include <set>

#include "art/colour_art.hpp"
#include "mapstage/image.hpp"
#include "src/reading.hpp"
#include "src/spelling.hpp"

namespace mapstage {
namespace tiled {
namespace {

/// Tiled can treat one colour of an image as clear.
struct KeyedImage {
  Sheet sheet;
  std::optional<std::uint32_t> clear;

  std::string file() const {
    if (!clear) return sheet.image;
    Image image = decode_png(sheet.image, sheet.atlas.image);
    const Rgba colour{std::uint8_t(*clear >> 16), std::uint8_t(*clear >> 8), std::uint8_t(*clear),
                      255};
    std::replace(image.pixels.begin(), image.pixels.end(), colour, Rgba{});
    return encode_png(image);
  }
};

template <class Visit>
void for_each_meaning(const MapContext& map, Visit visit) {
  for (const Layer& layer : map.layers()) {
    if (const auto* tiles = std::get_if<Tiles>(&layer.data)) {
      for (const Tile& tile : tiles->legend()) visit(tile.name);
    }
  }
}

}  // namespace

Drawn::Drawn(const MapContext& map) {
  const auto* rows = map.find<Records>(drawn_layer);
  if (!rows) return;
  for (const Properties& properties : *rows) {
    const Value row = properties;
    if (row.find("tileset")) {
      check_count(tilesets_.size() + 1, max_tilesets, "drawn tilesets");
      tilesets_.push_back(Tsx::from_record(row));
    } else if (const Value* layer = row.find("layer"); layer || row.find("map")) {
      const Document document =
          parse_document(row["xml"].text(), "the layer drawn", layer ? "layer" : "map");
      const Node element = elements_.append_copy(document.document_element());
      if (layer) layers_[layer->text()] = element;
    }
  }
}

Node Drawn::layer(const std::string& name) const {
  const auto found = layers_.find(name);
  return found == layers_.end() ? Node() : found->second;
}

std::optional<Size> Drawn::grid() const {
  const Node owner = !map().empty() || tilesets_.empty() ? map() : tilesets_.front().element();
  if (owner.empty()) return std::nullopt;
  return Size{whole(owner, "tilewidth", 1, max_cell_size),
              whole(owner, "tileheight", 1, max_cell_size)};
}

std::optional<Drawn::Found> Drawn::find(std::string_view meaning) const {
  const std::optional<DrawnTile> tile = DrawnTile::parse(meaning);
  for (std::size_t index = 0; tile && index < tilesets_.size(); ++index) {
    if (tilesets_[index].name() == tile->tileset && tilesets_[index].place(tile->id))
      return Found{index, *tile};
  }
  return std::nullopt;
}

MapArt Drawn::art(const MapContext& map, MapArt base) const {
  if (tilesets_.empty()) return base;
  auto tileset = std::make_shared<Tileset>(*base.tileset);
  auto images = std::make_shared<std::map<std::string, KeyedImage>>();
  std::vector<int> first_sources;
  int source = tileset->free_source();
  for (const Tsx& tsx : tilesets_) {
    first_sources.push_back(source);
    for (std::size_t i = 0; i < tsx.sheets().size(); ++i) {
      Atlas atlas = tsx.sheets()[i].atlas;
      atlas.source = source++;
      atlas.image = "drawn://" + std::to_string(atlas.source) + "/" + atlas.image;
      (*images)[atlas.image] = {tsx.sheets()[i], parse_colour(text(tsx.images()[i], "trans"))};
      tileset->add(std::move(atlas));
    }
  }
  std::set<std::string_view> seen;
  for_each_meaning(map, [&](const std::string& meaning) {
    const std::optional<Found> found = seen.insert(meaning).second ? find(meaning) : std::nullopt;
    if (!found) return;
    AtlasTile tile = tilesets_[found->tileset].place(found->tile.id).value_or(AtlasTile{});
    tile.source = std::uint16_t(tile.source + first_sources[found->tileset]);
    for (std::size_t i = 0; i < gid_flips.size(); ++i) {
      if ((found->tile.flips & gid_flips[i]) != 0) tile.alternative |= atlas_flips[i];
    }
    tileset->add(TileArt{meaning, {{tile}}});
  });
  return {tileset,
          [images, others = std::move(base.files)](const std::string& path, std::size_t limit) {
            const auto found = images->find(path);
            return found == images->end() ? others(path, limit) : found->second.file();
          }};
}

std::uint64_t drawn_key(const MapContext& map) {
  const Layer* layer = map.find_layer(drawn_layer);
  std::uint64_t key = layer ? hash_layer(*layer) : 0;
  for_each_meaning(map, [&](const std::string& meaning) {
    if (meaning.find('#') != std::string::npos) key += hash_text(meaning);
  });
  return key;
}

}  // namespace tiled

MapArt art_for(const MapContext& map, MapArt base) {
  return tiled::Drawn(map).art(map, with_colours(map, std::move(base)));
}

}  // namespace mapstage
