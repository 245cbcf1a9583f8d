// What is made of a finished map: its hash, metrics, chosen tiles and files.
#include <fmt/format.h>

#include "handles.hpp"
#include "mapstage/json.hpp"
#include "mapstage/save.hpp"

namespace mapstage::c {
namespace {

const ChosenArt& art_of(const mapstage_map* map) {
  const Built& built = maker_of(map);
  if (map->art) return *map->art;
  ChosenArt chosen{art_for(map->own, {built.tileset(), built.files}), {}};
  for (const Layer* layer : map->own.layers_bottom_up()) {
    const auto* tiles = std::get_if<Tiles>(&layer->data);
    if (!tiles || is_helper(layer->role)) continue;
    for (TileLookup& plane : planes_of(*chosen.art.tileset, map->own, *tiles))
      chosen.planes.push_back({layer, std::move(plane)});
  }
  return map->art.emplace(std::move(chosen));
}

Value value_of(Size size) { return Value::List{size.width, size.height}; }

Value description_of(const ChosenArt& chosen) {
  const Tileset& tileset = *chosen.art.tileset;
  Value::List atlases;
  for (const Atlas& atlas : tileset.atlases()) {
    atlases.emplace_back(Value::Table{{"source", atlas.source},
                                      {"name", atlas.name},
                                      {"tile_size", value_of(atlas.tile_size)},
                                      {"margin", atlas.margin},
                                      {"spacing", atlas.spacing},
                                      {"offset", Value::List{atlas.offset.x, atlas.offset.y}}});
  }
  Value::List planes;
  for (const auto& [layer, tiles] : chosen.planes) {
    const Rect bounds = tiles.bounds();
    planes.emplace_back(
        Value::Table{{"name", layer->name + tiles.suffix()},
                     {"layer", layer->name},
                     {"bounds", Value::List{bounds.x, bounds.y, bounds.width, bounds.height}},
                     {"shifted", tiles.shifted()},
                     {"hidden", tiles.hidden()}});
  }
  return Value::Table{{"tile_size", value_of(tileset.tile_size)},
                      {"isometric", tileset.orientation != Orientation::orthogonal},
                      {"atlases", std::move(atlases)},
                      {"planes", std::move(planes)}};
}

}  // namespace
}  // namespace mapstage::c

using namespace mapstage;
using namespace mapstage::c;

mapstage_status mapstage_hash(const mapstage_map* map, uint64_t* hash) {
  return guarded([&] { given(hash, "hash") = hash_map(context_of(map)); });
}

mapstage_status mapstage_metric(const mapstage_map* map, const char* name, double* value) {
  return guarded([&] {
    const Built& built = maker_of(map);
    const Metric& metric = built.stock.registry.metric(given_text(name, "name"));
    metric.check(built.pipeline.layers());
    given(value, "value") = metric.of(map->own);
  });
}

mapstage_status mapstage_describe_art(const mapstage_map* map, char** json) {
  return guarded([&] {
    char*& result = given(json, "json");
    result = text_for_caller(to_json(description_of(art_of(map))));
  });
}

mapstage_status mapstage_read_tiles(const mapstage_map* map, int32_t plane,
                                    const mapstage_rect* rect, mapstage_tile* tiles, size_t size) {
  return guarded([&] {
    const ChosenArt& chosen = art_of(map);
    const TileLookup& lookup =
        chosen.planes[index_within(plane, chosen.planes.size(), "plane")].tiles;
    const Rect part = cells_to_copy(rect, lookup.bounds(), sizeof(mapstage_tile), tiles, size);
    const std::vector<AtlasTile>& known = chosen.art.tileset->tiles();
    std::vector<TileIndex> row(std::size_t(part.width));
    for (int y = part.y; y < part.bottom(); ++y) {
      lookup.row({part.x, y}, row);
      for (const TileIndex index : row)
        *tiles++ = {known[index].source, known[index].x, known[index].y, known[index].alternative};
    }
  });
}

mapstage_status mapstage_read_atlas(const mapstage_map* map, int32_t source, char** png,
                                    size_t* size) {
  return guarded([&] {
    const MapArt& art = art_of(map).art;
    const Atlas* atlas = art.tileset->atlas(source);
    if (!atlas) throw BadArgument(fmt::format("no atlas has the source {}", source));
    char*& result = given(png, "png");
    std::size_t& length = given(size, "size");
    const std::string bytes = encode_png(atlas_image(*atlas, art.files));
    result = text_for_caller(bytes);
    length = bytes.size();
  });
}

mapstage_status mapstage_write(const mapstage_map* map, const char* format, mapstage_sink sink,
                               void* user) {
  return guarded([&] {
    const Built& built = maker_of(map);
    if (!sink) refuse_null("sink");
    Written written;
    built.writer(built.stock.registry.format(given_text(format, "format")))({map->own}, written);
    written.sidecars.insert(written.sidecars.begin(), {"", std::move(written.bytes)});
    for (const Sidecar& file : written.sidecars) {
      call_back<OutputError>(
          [&] { return sink(user, file.name.c_str(), file.bytes.data(), file.bytes.size()); });
    }
  });
}

mapstage_status mapstage_save(const mapstage_map* map, const char* path) {
  return guarded([&] {
    const Built& built = maker_of(map);
    save_map(map->own, std::string(given_text(path, "path")),
             WriteOptions::of(built.pipeline, built.files), built.stock.registry);
  });
}
