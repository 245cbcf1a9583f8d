#include "tiled/stored_layers.hpp"

#include <zstd.h>

#include <algorithm>

#include "mapstage/base64.hpp"
#include "mapstage/json.hpp"
#include "mapstage/shapes.hpp"
#include "src/reading.hpp"
#include "src/spelling.hpp"
#include "src/stored_layers.hpp"
#include "tiled/conventions.hpp"
#include "tiled/read/layout.hpp"

namespace mapstage::tiled {
namespace {

/// The bytes that hold the cells of a mask or a field, row by row: a bit a cell, lowest first, or
/// four bytes a cell. Empty for any other layer.
std::vector<std::span<const std::byte>> rows_of(const Layer& layer, Rect bounds) {
  std::vector<std::span<const std::byte>> rows;
  for (int y = bounds.y; y < bounds.bottom(); ++y) {
    if (const auto* mask = std::get_if<Mask>(&layer.data))
      rows.push_back(std::as_bytes(mask->row(y)).first(std::size_t(bounds.width + 7) / 8));
    if (const auto* field = std::get_if<Field>(&layer.data))
      rows.push_back(std::as_bytes(field->row(y)));
  }
  return rows;
}
using Rows = std::span<const std::span<const std::byte>>;

std::size_t size_of(Rows rows) { return rows.empty() ? 0 : rows.size() * rows[0].size(); }

/// Appends base64.
void append_packed(std::string& out, Rows rows) {
  std::vector<std::byte> bytes;
  bytes.reserve(size_of(rows));
  for (const auto row : rows) bytes.insert(bytes.end(), row.begin(), row.end());
  const std::size_t room = ZSTD_compressBound(bytes.size());
  const auto buffer = std::make_unique_for_overwrite<char[]>(room);
  const std::size_t size = ZSTD_compress(buffer.get(), room, bytes.data(), bytes.size(), 1);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  append_base64(out, {buffer.get(), size});
}

void unpack(const std::string& text, Rows rows, Layer& layer, const char* property) {
  const std::string bytes = from_base64(text).value_or("");
  std::vector<std::byte> cells(size_of(rows));
  if (ZSTD_decompress(cells.data(), cells.size(), bytes.data(), bytes.size()) != cells.size()) {
    throw ConfigError(fmt::format("the property {} is damaged in the cells of {}: delete it",
                                  property, layer.name));
  }
  for (std::size_t y = 0; y < rows.size(); ++y)
    std::copy_n(&cells[y * rows[y].size()], rows[y].size(), const_cast<std::byte*>(rows[y].data()));
  if (auto* mask = std::get_if<Mask>(&layer.data)) *mask &= mask_of(mask->bounds(), mask->bounds());
}

Value size_of(Rect bounds) { return Value::List{bounds.width, bounds.height}; }

/// Appends the table `header` as JSON, with the `size` and `cells` of a mask or a field.
void append_stored(std::string& json, Value header, const Layer* layer, Rect bounds) {
  const auto rows = layer ? rows_of(*layer, bounds) : std::vector<std::span<const std::byte>>();
  if (!rows.empty()) header.at("size") = size_of(bounds);
  json += to_json(header);
  if (rows.empty()) return;
  // The cells may be megabytes, none of which needs escaping.
  json.back() = ',';
  json += R"("cells":")";
  append_packed(json, rows);
  json += R"("})";
}

std::vector<std::string> tile_layers(std::span<const Layer* const> layers) {
  std::vector<std::string> names;
  for (const Layer* layer : layers) {
    if (layer->kind() == Kind::tiles) names.push_back(layer->name);
  }
  return names;
}

}  // namespace

void store_layers(const MapContext& map, Node root) {
  std::string headers = "[";
  for (const Layer& layer : map.layers()) {
    // `walkable` follows from what is drawn.
    append_stored(headers, header_of(layer), layer.role == Role::walkable ? nullptr : &layer,
                  map.frame().bounds);
    headers += ',';
  }
  close_json(headers, ']');
  set_property(root, own::layers, std::move(headers));
  set_property(root, own::meanings, meanings_of(map));
}

void store_unshown(Node layer, Field cells) {
  const Rect bounds = cells.bounds();
  const Layer held{"", std::move(cells)};
  std::string json;
  append_stored(json, Value::Table{}, &held, bounds);
  set_property(layer, own::unshown, std::move(json));
}

void restore_unshown(Node layer, Tiles& tiles) {
  const Rect bounds = tiles.bounds();
  const Value stored = json_property(layer, own::unshown);
  if (stored["size"].text() != size_of(bounds).text()) return;
  Layer held{std::string(text(layer, "name")), Field(bounds)};
  unpack(stored["cells"].text(), rows_of(held, bounds), held, own::unshown);
  const std::vector<Tile>& legend = tiles.legend();
  std::vector<TileId> ids(std::size_t(bounds.width));
  for (int y = bounds.y; y < bounds.bottom(); ++y) {
    tiles.read_row(y, ids);
    const auto codes = std::get<Field>(held.data).row(y);
    for (std::size_t x = 0; x < ids.size(); ++x) {
      const auto meant = TileId(codes[x] >> 16);
      const auto read = TileId(codes[x]);
      if (meant != no_tile && std::max(meant, read) < legend.size() &&
          legend[read].name == legend[ids[x]].name)
        ids[x] = meant;
    }
    tiles.write_row(y, ids);
  }
}

StoredLayers::StoredLayers(Node root) : headers_(json_property(root, own::layers)) {
  check_count(headers_.items().size(), max_layers, "layers");
  for (std::size_t place = 0; place < headers_.items().size(); ++place)
    places_.emplace(headers_.items()[place]["name"].text(), place);
}

bool StoredLayers::add(MapContext& map, const std::string& name, Kind kind) const {
  const auto found = places_.find(name);
  const Value* header = found == places_.end() ? nullptr : &headers_.items()[found->second];
  const bool is_stored = header && (*header)["kind"].text() == kind_name(kind);
  is_stored ? add_layer(map, *header) : map.add({name, kind});
  return is_stored;
}

void StoredLayers::add_grids(MapContext& map) const {
  std::size_t bytes = 0;
  for (const Value& header : headers_.items()) {
    const bool fits = header["size"].text() == size_of(map.frame().bounds).text();
    const bool is_walkable = header["role"].text() == role_name(Role::walkable);
    if (!(fits || is_walkable) || map.find_layer(header["name"].text())) continue;
    Layer& layer = add_layer(map, header);
    const auto rows = rows_of(layer, map.frame().bounds);
    check_count(bytes += size_of(rows), max_map_bytes, "bytes in masks and fields");
    if (fits) unpack(header["cells"].text(), rows, layer, own::layers);
  }
}

void StoredLayers::restore_order(MapContext& map) const {
  const auto arrange = [&](const std::map<std::string, std::size_t>& places) {
    std::ranges::stable_sort(map.layers(), {}, [&](const Layer& layer) {
      const auto found = places.find(layer.name);
      return found == places.end() ? places.size() : found->second;
    });
  };
  std::map<std::string, std::size_t> in_file;
  for (const Layer& layer : map.layers()) in_file.emplace(layer.name, in_file.size());
  const std::vector<std::string> drawn = tile_layers(map.layers_bottom_up());
  arrange(places_);
  if (tile_layers(map.layers_bottom_up()) != drawn) arrange(in_file);
}

}  // namespace mapstage::tiled
