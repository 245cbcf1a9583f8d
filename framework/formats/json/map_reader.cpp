// Reads our map format. Keys that it does not know are left alone: a later writer may add some.
#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "json/json_document.hpp"
#include "mapstage/config_file.hpp"
#include "mapstage/grid_file.hpp"
#include "mapstage/names.hpp"
#include "mapstage/setting_types.hpp"
#include "src/number_list.hpp"
#include "src/reading.hpp"
#include "src/stored_layers.hpp"
#include "tiled/file_properties.hpp"

namespace mapstage {
namespace {

constexpr int farthest = max_map_side + 2 * max_margin;
constexpr Integer coordinate{-farthest, farthest};

/// Reads `table[key]` as a setting's type would, naming the key in an error.
template <class Read>
decltype(auto) under(const Value& table, std::string_view key, Read read) {
  return naming([&]() -> decltype(auto) { return read(table[key]); }, "{}", key);
}

template <class Type>
auto field(const Value& table, std::string_view key, const Type& type) {
  return under(table, key, [&](Value value) { return type.read(value); });
}

const Value::List& list_of(const Value& value) {
  if (!value.get<Value::List>()) throw_expected("a list", value);
  return value.items();
}

Properties properties_of(const Value& value) {
  if (!value.is_null() && !value.get<Value::Table>()) throw_expected("names with values", value);
  return value.entries();
}

Cell cell_of(Value value) {
  const auto [x, y] = Pair{coordinate}.read(value);
  return {x, y};
}

Rect rect_of(Value value) {
  const std::vector<int> numbers = ListOf{coordinate}.read(value);
  if (numbers.size() != 4 || numbers[2] < 0 || numbers[3] < 0)
    throw_expected("[x, y, width, height]", value);
  return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

Frame frame_of(const Value& root) {
  const auto [width, height] = field(root, "size", Pair{{1, max_map_side, "cells, the limit"}});
  const Frame frame{{width, height},
                    field(root, "cell_size", Integer{1, max_cell_size}),
                    under(root, "bounds", rect_of)};
  if (frame.area().clipped(frame.bounds) != frame.area())
    throw ConfigError("bounds: they do not cover the size");
  return frame;
}

class LayerReader {
 public:
  LayerReader(const JsonDocument& document, const Value& layer, Rect bounds)
      : document_(document), layer_(layer), bounds_(bounds) {}

  /// Called before the layer is allocated, so that a short file cannot claim a huge map.
  std::string_view grid() const {
    const auto grid = document_.grid(layer_["data"]);
    if (!grid || std::ssize(*grid) < 2 * bounds_.area() - 1) throw_count();
    return *grid;
  }

  void read(Tiles& tiles) const {
    for_rows<TileId>(0, TileId(tiles.legend().size() - 1),
                     [&](int y, std::span<const TileId> row) { tiles.write_row(y, row); });
  }

  void read(Mask& mask) const {
    // A layer of one tile packs its rows just so.
    Tiles tiles(bounds_);
    tiles.add({"set"});
    for_rows<TileId>(0, 1, [&](int y, std::span<const TileId> row) { tiles.write_row(y, row); });
    mask = tiles.used();
  }

  void read(Field& values) const {
    using Limits = std::numeric_limits<std::int32_t>;
    for_rows(Limits::min(), Limits::max(), [&](int y, std::span<const std::int32_t> row) {
      std::copy(row.begin(), row.end(), values.row(y).begin());
    });
  }

  void read(Points& points) const {
    for (const Value& item : items())
      points.push_back({inside(under(item, "cell", cell_of)), properties_of(item["properties"])});
  }

  void read(Paths& paths) const {
    for (const Value& item : items()) {
      std::vector<Cell> path;
      for (const Value& cell : list_of(item)) path.push_back(inside(cell_of(cell)));
      paths.add(path);
    }
  }

  void read(Regions& regions) const {
    for (const Value& item : items())
      regions.push_back({under(item, "rect", rect_of), properties_of(item["properties"])});
  }

  void read(Records& records) const {
    for (const Value& item : items()) records.push_back(properties_of(item));
  }

 private:
  const Value::List& items() const { return under(layer_, "items", list_of); }

  [[noreturn]] void throw_count() const {
    throw ConfigError(fmt::format(
        "data must be a list of {} numbers, one for each cell of the bounds", bounds_.area()));
  }

  Cell inside(Cell cell) const {
    if (!bounds_.contains(cell))
      throw ConfigError(fmt::format("cell ({}, {}) is outside the bounds", cell.x, cell.y));
    return cell;
  }

  template <class Number, class Take>
  void for_rows(Number low, Number high, Take take) const {
    NumberList numbers(grid(), low, high);
    std::vector<Number> row(std::size_t(bounds_.width));
    for (int y = bounds_.y; y < bounds_.bottom(); ++y) {
      if (!numbers.read(std::span(row))) throw_count();
      take(y, row);
    }
    if (!numbers.ended()) throw_count();
  }

  const JsonDocument& document_;
  const Value& layer_;
  Rect bounds_;
};

void read_layer(const JsonDocument& document, const Value& header, MapContext& map) {
  const LayerReader reader(document, header, map.frame().bounds);
  const std::string name = header["name"].text().substr(0, max_name_bytes);
  const std::string kind = lower_case(header["kind"].text());
  if (kind == "tiles" || kind == "mask" || kind == "field")
    naming([&] { reader.grid(); }, "layer {}", name);
  Layer& layer = add_layer(map, header);
  naming([&] { std::visit([&](auto& data) { reader.read(data); }, layer.data); }, "layer {}", name);
}

/// For a map from release 0.1.
void infer_roles(MapContext& map) {
  for (Layer& layer : map.layers()) {
    infer_role(layer, map, false);
    // With no `free`, nothing was placed.
    const bool is_drawn = map.find_layer(drawn_layer) || !map.find_layer("free");
    if (is_drawn && layer.kind() == Kind::points) infer_role(layer, map, true);
  }
  infer_blocking(map);
}

StoredMap read_map(const JsonDocument& document, const Meanings& meanings) {
  const Value& root = document.root;
  if (!root.find("format") || !root.find("layers"))
    throw ConfigError("this is not a Mapstage map: it has no \"format\" and \"layers\"");
  if (const int format = field(root, "format", Integer{1, 1000000}); format > map_format) {
    throw ConfigError(
        fmt::format("the map has format {}, and this release reads up to {}: upgrade Mapstage",
                    format, map_format));
  }
  StoredMap stored{MapContext(frame_of(root), Seed::parse(field(root, "seed", Text{})),
                              with_stored(meanings, root["meanings"])),
                   root["config"], root["metrics"].entries()};
  std::size_t tile_layers = 0;
  const Value::List& layers = under(root, "layers", list_of);
  check_count(layers.size(), max_layers, "layers");
  for (const Value& layer : layers) {
    read_layer(document, layer, stored.map);
    if (stored.map.layers().back().kind() == Kind::tiles)
      check_count(++tile_layers, max_tile_layers, "tile layers");
  }
  if (!root.find("meanings")) infer_roles(stored.map);
  return stored;
}

}  // namespace

StoredMap read_json_map(std::string_view bytes, const std::string& path) {
  return read_json_map(parse_json_document(decode_text(bytes, path), path), path,
                       builtin_meanings());
}

StoredMap read_json_map(const JsonDocument& document, const std::string& path,
                        const Meanings& meanings) {
  StoredMap stored = within(path, [&] { return read_map(document, meanings); });
  for (Layer& layer : stored.map.layers()) {
    if (layer.name != drawn_layer || layer.kind() != Kind::records) continue;
    for (Properties& row : std::get<Records>(layer.data)) tiled::take_origin(row, path);
  }
  return stored;
}

}  // namespace mapstage
