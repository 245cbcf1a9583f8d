// Reading the layers of a map, and writing those of a stage's turn.
#include <fmt/format.h>

#include <cstring>

#include "handles.hpp"
#include "mapstage/json.hpp"
#include "mapstage/names.hpp"

namespace mapstage::c {
namespace {

const Layer& layer_of(const mapstage_map* map, const char* name) {
  const MapContext& context = context_of(map);
  const std::string_view wanted = given_text(name, "layer");
  if (map->turn) return map->turn->layer(wanted);
  if (const Layer* layer = context.find_layer(wanted)) return *layer;
  throw BadArgument(fmt::format("the map has no layer {}: {}", wanted,
                                suggest(wanted, names_of(context.layers()))));
}

[[noreturn]] void refuse_kind(const Layer& layer, std::string_view lacks) {
  throw BadArgument(fmt::format("the layer {} is of the kind {}, which has no {}", layer.name,
                                kind_name(layer.kind()), lacks));
}

std::size_t bytes_of_a_cell(const Layer& layer) {
  if (layer.kind() > Kind::field) refuse_kind(layer, "cells");
  return layer.kind() == Kind::tiles ? 2 : layer.kind() == Kind::mask ? 1 : 4;
}

// These write to the caller's memory, which need not be aligned.

void read_mask(const Mask& mask, Rect rect, char* out) {
  for (int y = rect.y; y < rect.bottom(); ++y) {
    for (int x = rect.x; x < rect.right(); x += 64) {
      const std::uint64_t word = bits_from(mask.row(y), x - mask.bounds().x);
      std::array<std::uint64_t, 8> bytes{};
      for (std::size_t i = 0; i < bytes.size(); ++i) {
        // Byte n keeps bit n of the eight, and the sum carries that into the byte's top bit.
        const std::uint64_t spread =
            (word >> 8 * i & 255) * 0x0101010101010101 & 0x8040201008040201;
        bytes[i] = (spread + 0x7f7f7f7f7f7f7f7f) >> 7 & 0x0101010101010101;
      }
      const auto count = std::size_t(std::min(64, rect.right() - x));
      out = std::copy_n(reinterpret_cast<const char*>(bytes.data()), count, out);
    }
  }
}

void read_tiles(const Tiles& tiles, Rect rect, char* out) {
  // A whole row takes about as long as one cell in 32 does by itself.
  const bool is_narrow = rect.width < tiles.bounds().width / 32;
  const Rect seen = is_narrow ? rect : tiles.bounds();
  std::vector<TileId> row(std::size_t(seen.width));
  const std::size_t size = std::size_t(rect.width) * sizeof(TileId);
  for (int y = rect.y; y < rect.bottom(); ++y, out += size) {
    if (is_narrow) {
      for (int x = 0; x < rect.width; ++x) row[std::size_t(x)] = tiles.get({rect.x + x, y});
    } else {
      tiles.read_row(y, row);
    }
    std::memcpy(out, &row[std::size_t(rect.x - seen.x)], size);
  }
}

void read_field(const Field& field, Rect rect, char* out) {
  const std::size_t size = std::size_t(rect.width) * sizeof(std::int32_t);
  for (int y = rect.y; y < rect.bottom(); ++y, out += size)
    std::memcpy(out, &field.row(y)[std::size_t(rect.x - field.bounds().x)], size);
}

template <class Item, class Set>
void write_cells(Rect rect, const char* in, Set set) {
  for_each_cell(rect, [&](Cell cell) {
    Item item{};
    std::memcpy(&item, in, sizeof(Item));
    in += sizeof(Item);
    set(cell, item);
  });
}

/// Copies the place of each item, as far as there is room.
template <class Items, class PlaceOf, class Out>
void copy_items(const Items& items, PlaceOf place_of, Out* out, std::size_t room,
                std::size_t* count) {
  if (room > 0 && !out) refuse_null("the room for the places");
  given(count, "count") = items.size();
  for (std::size_t i = 0; i < std::min(items.size(), room); ++i)
    out[i] = to_c(std::invoke(place_of, items[i]));
}

Value value_of(Cell cell) { return Value::List{cell.x, cell.y}; }

Value with(const Properties& properties, const char* key, Value place) {
  Value item = properties;
  item.at(key) = std::move(place);
  return item;
}

Value::List items_of(const Layer& layer) {
  Value::List items;
  std::visit(
      Overloaded{[&](const Points& points) {
                   for (const Point& point : points)
                     items.push_back(with(point.properties, "cell", value_of(point.cell)));
                 },
                 [&](const Regions& regions) {
                   for (const auto& [rect, properties] : regions) {
                     items.push_back(with(properties, "rect",
                                          Value::List{rect.x, rect.y, rect.width, rect.height}));
                   }
                 },
                 [&](const Paths& paths) {
                   for (std::size_t i = 0; i < paths.size(); ++i) {
                     Value::List cells;
                     for (const Cell cell : paths[i]) cells.push_back(value_of(cell));
                     items.emplace_back(std::move(cells));
                   }
                 },
                 [&](const Records& records) { items.assign(records.begin(), records.end()); },
                 [&](const auto& /*cells*/) { refuse_kind(layer, "items"); }},
      layer.data);
  return items;
}

constexpr Integer coordinate{-2 * max_coordinate, 2 * max_coordinate};

Cell cell_from(const Turn& turn, Value value) {
  const auto [x, y] = Pair{coordinate}.read(value);
  return turn.within_bounds({x, y});
}

Rect rect_from(const Turn& turn, Value value) {
  const std::vector<int> numbers = ListOf{coordinate}.read(value);
  const auto is_side = [](int side) { return side >= 1 && side <= max_map_side; };
  if (numbers.size() != 4 || !is_side(numbers[2]) || !is_side(numbers[3]))
    throw_expected("[x, y, width, height]", value);
  turn.within_bounds({numbers[0], numbers[1]});
  return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

/// An item's keys, but for that of its place.
Properties properties_of(Value item, std::string_view place = {}) {
  if (!item.get<Value::Table>()) throw_expected("an item in braces", item);
  if (!place.empty()) item.erase(place);
  for (Entry& entry : *item.get<Value::Table>()) entry.value.where = entry.where = {};
  return item.entries();
}

void add_item(const Turn& turn, Layer& layer, const Value& item) {
  std::visit(
      Overloaded{[&](Points& points) {
                   points.push_back({cell_from(turn, item["cell"]), properties_of(item, "cell")});
                 },
                 [&](Regions& regions) {
                   regions.push_back({rect_from(turn, item["rect"]), properties_of(item, "rect")});
                 },
                 [&](Paths& paths) {
                   if (!item.get<Value::List>()) throw_expected("a list of [x, y]", item);
                   std::vector<Cell> cells;
                   for (const Value& cell : item.items()) cells.push_back(cell_from(turn, cell));
                   paths.add(cells);
                 },
                 [&](Records& records) { records.push_back(properties_of(item)); },
                 [&](auto& /*cells*/) { refuse_kind(layer, "items"); }},
      layer.data);
}

}  // namespace
}  // namespace mapstage::c

using namespace mapstage;
using namespace mapstage::c;

mapstage_status mapstage_get_map(const mapstage_map* map, mapstage_map_info* info) {
  return guarded([&] {
    const MapContext& context = context_of(map);
    const Frame& frame = context.frame();
    given(info, "info") = {
        map->texts.try_emplace("", context.seed().text()).first->second.c_str(), to_c(frame.area()),
        to_c(frame.bounds), frame.cell_size,
        std::int32_t(map->turn ? map->turn->layers().size() : context.layers().size())};
  });
}

mapstage_status mapstage_get_layer(const mapstage_map* map, int32_t index,
                                   mapstage_layer_info* info) {
  return guarded([&] {
    const std::span<const Layer> layers = context_of(map).layers();
    const std::size_t at =
        index_within(index, map->turn ? map->turn->layers().size() : layers.size(), "layer");
    const Layer& layer = map->turn ? *map->turn->layers()[at].second : layers[at];
    const std::string& name = map->turn ? map->turn->layers()[at].first : layer.name;
    const std::size_t count =
        std::visit(Overloaded{[](const Tiles& tiles) { return tiles.legend().size(); },
                              [](const Mask& /*mask*/) { return std::size_t{0}; },
                              [](const Field& /*field*/) { return std::size_t{0}; },
                              [](const auto& items) { return items.size(); }},
                   layer.data);
    given(info, "info") = {name.c_str(), role_name(layer.role).data(), std::int32_t(layer.kind()),
                           std::int32_t(count)};
  });
}

mapstage_status mapstage_read_cells(const mapstage_map* map, const char* layer,
                                    const mapstage_rect* rect, void* cells, size_t size) {
  return guarded([&] {
    const Layer& own = layer_of(map, layer);
    const Rect part =
        cells_to_copy(rect, map->context->frame().bounds, bytes_of_a_cell(own), cells, size);
    auto* out = static_cast<char*>(cells);
    if (const auto* tiles = std::get_if<Tiles>(&own.data)) return read_tiles(*tiles, part, out);
    if (const auto* mask = std::get_if<Mask>(&own.data)) return read_mask(*mask, part, out);
    read_field(std::get<Field>(own.data), part, out);
  });
}

mapstage_status mapstage_get_tile(const mapstage_map* map, const char* layer, int32_t id,
                                  const char** meaning, int32_t* variant) {
  return guarded([&] {
    const Layer& own = layer_of(map, layer);
    if (own.kind() != Kind::tiles) refuse_kind(own, "legend");
    const std::vector<Tile>& legend = std::get<Tiles>(own.data).legend();
    const Tile& tile = legend[index_within(id, legend.size(), "tile")];
    std::tie(given(meaning, "meaning"), given(variant, "variant")) =
        std::pair(tile.name.c_str(), tile.variant);
  });
}

mapstage_status mapstage_read_places(const mapstage_map* map, const char* layer, int32_t path,
                                     mapstage_cell* cells, size_t room, size_t* count) {
  return guarded([&] {
    const Layer& own = layer_of(map, layer);
    if (const auto* paths = std::get_if<Paths>(&own.data)) {
      return copy_items((*paths)[index_within(path, paths->size(), "path")], std::identity(), cells,
                        room, count);
    }
    if (own.kind() != Kind::points || path != 0) refuse_kind(own, path != 0 ? "paths" : "places");
    copy_items(std::get<Points>(own.data), &Point::cell, cells, room, count);
  });
}

mapstage_status mapstage_read_rects(const mapstage_map* map, const char* layer,
                                    mapstage_rect* rects, size_t room, size_t* count) {
  return guarded([&] {
    const Layer& own = layer_of(map, layer);
    if (own.kind() != Kind::regions) refuse_kind(own, "rectangles");
    copy_items(std::get<Regions>(own.data), &Region::rect, rects, room, count);
  });
}

mapstage_status mapstage_read_items(const mapstage_map* map, const char* layer, char** json) {
  return guarded([&] {
    char*& result = given(json, "json");
    result = text_for_caller(to_json(items_of(layer_of(map, layer))));
  });
}

mapstage_status mapstage_write_cells(const mapstage_turn* turn, const char* layer,
                                     const mapstage_rect* rect, const void* cells, size_t size) {
  return guarded([&] {
    const Turn& own = turn_of(turn);
    Layer& written = own.writable(given_text(layer, "layer"));
    const Rect part =
        cells_to_copy(rect, own.run().frame().bounds, bytes_of_a_cell(written), cells, size);
    const auto* in = static_cast<const char*>(cells);
    if (auto* tiles = std::get_if<Tiles>(&written.data)) {
      write_cells<TileId>(part, in, [&](Cell cell, TileId id) { tiles->set(cell, id); });
    } else if (auto* mask = std::get_if<Mask>(&written.data)) {
      write_cells<std::uint8_t>(part, in, [&](Cell cell, int on) { mask->set(cell, on != 0); });
    } else {
      auto& field = std::get<Field>(written.data);
      write_cells<std::int32_t>(part, in, [&](Cell cell, int value) { field.set(cell, value); });
    }
  });
}

mapstage_status mapstage_add_items(const mapstage_turn* turn, const char* layer, const char* json) {
  return guarded([&] {
    const Turn& own = turn_of(turn);
    Layer& written = own.writable(given_text(layer, "layer"));
    const Value items = given_json(json, "json");
    if (!items.get<Value::List>()) throw_expected("a list of items", items);
    for (const Value& item : items.items()) add_item(own, written, item);
  });
}
