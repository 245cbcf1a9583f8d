// Reads our map format. Keys that it does not know are left alone: a later writer may add some.
#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "json/json_document.hpp"
#include "mapstage/config_file.hpp"
#include "mapstage/grid_file.hpp"
#include "mapstage/names.hpp"
#include "mapstage/parallel.hpp"
#include "mapstage/setting_types.hpp"
#include "mapstage/surroundings.hpp"
#include "mapstage/world.hpp"
#include "src/number_list.hpp"
#include "src/reading.hpp"
#include "src/stored_layers.hpp"
#include "tiled/file_properties.hpp"

namespace mapstage {
namespace {

constexpr int farthest = max_map_side + 2 * max_margin;
/// How far the regions, paths and surroundings of a window may reach past it.
constexpr int overhang = 2 * max_map_side;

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

Integer coordinate_of(bool endless) {
  const int limit = endless ? max_coordinate + overhang : farthest;
  return {-limit, limit};
}

Cell cell_of(Value value, bool endless) {
  const auto [x, y] = Pair{coordinate_of(endless)}.read(value);
  return {x, y};
}

Rect rect_of(const Value& table, std::string_view key, bool endless) {
  return under(table, key, [&](Value value) {
    const std::vector<int> numbers = ListOf{coordinate_of(endless)}.read(value);
    if (numbers.size() != 4 || std::min(numbers[2], numbers[3]) < 0 ||
        std::max(numbers[2], numbers[3]) > overhang)
      throw_expected("[x, y, width, height]", value);
    return Rect{numbers[0], numbers[1], numbers[2], numbers[3]};
  });
}

Frame frame_of(const Value& root) {
  const auto [width, height] = field(root, "size", Pair{{1, max_map_side, "cells, the limit"}});
  const bool endless = root.find("endless") && field(root, "endless", Flag{});
  const Frame frame{{width, height},
                    field(root, "cell_size", Integer{1, max_cell_size}),
                    rect_of(root, "bounds", endless)};
  if (endless) {
    if (frame.size != Size{frame.bounds.width, frame.bounds.height})
      throw ConfigError("bounds: those of a window have its size");
    naming([&] { check_window(frame.bounds); }, "bounds");
    return frame.window(frame.bounds);
  }
  if (std::max(frame.bounds.width, frame.bounds.height) > farthest)
    throw ConfigError(fmt::format("bounds: they are past the limit of {} cells a side", farthest));
  if (frame.area().clipped(frame.bounds) != frame.area())
    throw ConfigError("bounds: they do not cover the size");
  return frame;
}

class LayerReader {
 public:
  LayerReader(const JsonDocument& document, const Value& layer, const Frame& frame)
      : document_(document), layer_(layer), bounds_(frame.bounds), endless_(frame.endless) {}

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
    const auto read_cell = [&](const Value& value) { return cell_of(value, endless_); };
    for (const Value& item : items())
      points.push_back({inside(under(item, "cell", read_cell)), properties_of(item["properties"])});
  }

  void read(Paths& paths) const {
    for (const Value& item : items()) {
      std::vector<Cell> path;
      for (const Value& cell : list_of(item))
        path.push_back(inside(cell_of(cell, endless_), endless_ ? overhang : 0));
      paths.add(path);
    }
  }

  void read(Regions& regions) const {
    for (const Value& item : items()) {
      const Rect rect = rect_of(item, "rect", endless_);
      if (endless_) inside({rect.x, rect.y}, overhang);
      regions.push_back({rect, properties_of(item["properties"])});
    }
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

  Cell inside(Cell cell, int margin = 0) const {
    if (!bounds_.grown(margin).contains(cell))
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
  bool endless_;
};

/// Adds the layer, with nothing in it yet.
Layer& start_layer(const JsonDocument& document, const Value& header, MapContext& map) {
  const std::string kind = lower_case(header["kind"].text());
  if (kind == "tiles" || kind == "mask" || kind == "field") {
    naming([&] { LayerReader(document, header, map.frame()).grid(); }, "layer {}",
           header["name"].text().substr(0, max_name_bytes));
  }
  return add_layer(map, header);
}

void fill_layer(const JsonDocument& document, const Value& header, const Frame& frame,
                Layer& layer) {
  const LayerReader reader(document, header, frame);
  naming([&] { std::visit([&](auto& data) { reader.read(data); }, layer.data); }, "layer {}",
         layer.name);
}

/// Puts the strips round a window together.
MapContext read_surroundings(const JsonDocument& document, const Value& strips,
                             const MapContext& map) {
  constexpr int widest = 128;
  const Frame& frame = map.frame();
  check_count(list_of(strips).size(), 4, "strips");
  Rect all = frame.bounds;
  for (const Value& strip : strips.items()) {
    const Rect rect = rect_of(strip, "bounds", true);
    if (!frame.bounds.grown(widest).contains({rect.x, rect.y}) ||
        !frame.bounds.grown(widest).contains({rect.right() - 1, rect.bottom() - 1}) || rect.empty())
      throw ConfigError(fmt::format("bounds: they are not within {} cells of the window", widest));
    all = all.joined(rect);
  }
  MapContext around(frame.window(all), map.seed(), map.shared_meanings());
  for (const Value& strip : strips.items()) {
    MapContext part(frame.window(rect_of(strip, "bounds", true)));
    for (const Value& header : under(strip, "layers", list_of)) {
      Layer& layer = start_layer(document, header, part);
      fill_layer(document, header, part.frame(), layer);
      const Layer* own = map.find_layer(layer.name);
      if (!own || own->kind() != layer.kind() || layer.kind() > Kind::mask)
        throw ConfigError(
            fmt::format("layer {}: the window has no such tiles or mask", layer.name));
      if (!around.find_layer(layer.name)) paste(*own, add_layer(around, header));
      paste(layer, *std::ranges::find(around.layers(), layer.name, &Layer::name));
    }
  }
  return around;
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
    if (start_layer(document, layer, stored.map).kind() == Kind::tiles)
      check_count(++tile_layers, max_tile_layers, "tile layers");
  }
  const Frame& frame = stored.map.frame();
  const ThreadLimit limit(frame.bounds.area() < least_shared_cells ? 1 : thread_limit());
  parallel_for(layers.size(), [&](std::size_t index) {
    fill_layer(document, layers[index], frame, stored.map.layers()[index]);
  });
  if (const Value* strips = root.find("surroundings"); strips && stored.map.frame().endless) {
    stored.map.set_surroundings(std::make_shared<MapContext>(
        naming([&] { return read_surroundings(document, *strips, stored.map); }, "surroundings")));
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
