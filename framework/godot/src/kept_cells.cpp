#include "kept_cells.hpp"

#include <fmt/format.h>

#include <optional>

#include "convert.hpp"
#include "mapstage/footprints.hpp"
#include "mapstage/shapes.hpp"
#include "tile_meanings.hpp"

namespace mapstage::godot {
namespace {

/// A Value for each cell would take most of the time of a large lock.
void append_cells(std::string& text, Rect cells) {
  fmt::format_to(std::back_inserter(text), "{}{},{},{},{}", text.empty() ? "" : " ", cells.x,
                 cells.y, cells.width, cells.height);
}

Value placed(Value value, const Location& where) {
  value.where = where;
  if (auto* table = value.get<Value::Table>()) {
    for (Entry& entry : *table) entry.where = entry.value.where = where;
  }
  return value;
}

/// All layers have one palette, so a road is easily painted on the ground's. It then goes to the
/// layer of its own meaning.
bool suits(const std::string& layer, const Tile& tile, const Meanings& meanings) {
  const Role wanted = meanings.spec_of(layer, Kind::tiles).role;
  const Role role = meanings.role_of(tile);
  return role == wanted || role == Role::other || wanted == Role::other;
}

Variant entry_with(const Value::Table& keys, const Mask& cells) {
  Variant runs = Variant::array();
  std::optional<Rect> run;
  cells.for_each([&](Cell cell) {
    if (run && cell == Cell{run->right(), run->y}) {
      ++run->width;
      return;
    }
    if (run) runs.call("append", *run);
    run = Rect{cell.x, cell.y, 1, 1};
  });
  if (run) runs.call("append", *run);
  Variant entry = to_variant(keys);
  entry.set("cells", runs);
  return entry;
}

/// A large thing is kept whole, by its top left cell.
Mask by_corners(const Mask& area, std::span<const LargeThing> things, std::size_t slot) {
  Mask wanted = area;
  for (const LargeThing& thing : things) {
    if (thing.slot != slot) continue;
    wanted.fill(thing.rect, false);
    if (any_in(area, thing.rect)) wanted.set({thing.rect.x, thing.rect.y});
  }
  return wanted;
}

void add_tiles(const Layer& layer, const Mask& wanted, const Variant& entries) {
  const auto& tiles = std::get<Tiles>(layer.data);
  for (std::size_t id = 1; id < tiles.legend().size(); ++id) {
    Mask cells = tiles.cells_of(TileId(id));
    cells &= wanted;
    if (cells.count() == 0) continue;
    const Tile& tile = tiles.legend()[id];
    Value::Table keys{{"layer", layer.name}, {"tile", tile.name}, {"variant", tile.variant}};
    if (tile.blocks) keys.push_back({"blocks", *tile.blocks});
    entries.call("append", entry_with(keys, cells));
  }
}

}  // namespace

Value::List kept_entries(const Variant& kept) {
  const Location where = Location::in("kept_cells");
  Value::List entries;
  kept.for_each([&](const Variant& given) {
    const Variant keys = given.call("duplicate");
    keys.call("erase", "cells");
    if (given["cells"].type() != GDEXTENSION_VARIANT_TYPE_ARRAY)
      throw ConfigError("each entry needs \"cells\": an Array of Vector2i or Rect2i", where);
    std::string text;
    given["cells"].for_each([&](const Variant& item) {
      if (item.type() == type_of<Rect>()) return append_cells(text, item.as<Rect>());
      if (item.type() != type_of<Cell>())
        throw ConfigError(item.text() + " is neither a Vector2i nor a Rect2i", where);
      append_cells(text, {item.as<Cell>().x, item.as<Cell>().y, 1, 1});
    });
    if (text.empty()) return;
    Value entry = to_value(keys, where);
    entry.at("cells") = placed(text, where);
    entries.push_back(std::move(entry));
  });
  return entries;
}

Value::List painted_entries(const Variant& painted, const Art& own, const Meanings& meanings,
                            std::vector<std::string>& warnings) {
  Value::List entries;
  TileMeanings tiles(&own, meanings);
  painted.for_each([&](const Variant& row) {
    const std::string layer = row["layer"].text();
    const Variant tile_set = row["tile_set"];
    const auto at = row["at"].as<Cell>();
    const AtlasTile tile{std::uint16_t(row["source"].as<int>()), std::uint16_t(at.x),
                         std::uint16_t(at.y), std::uint16_t(row["alternative"].as<int>())};
    const std::optional<Tile> shown = tiles.of(tile_set, tile, layer);
    if (!shown) {
      const auto cell = row["cells"][0].as<Cell>();
      warnings.push_back(
          fmt::format("painted/{}: the tile at ({}, {}) stands for no meaning, so it "
                      "is not kept: pick it for one, or erase it",
                      layer, cell.x, cell.y));
      return;
    }
    std::string text;
    row["cells"].for_each([&](const Variant& item) {
      const auto cell = item.as<Cell>();
      append_cells(text, {cell.x, cell.y, 1, 1});
    });
    Value::Table keys{{"tile", shown->name}, {"variant", shown->variant}, {"cells", text}};
    if (suits(layer, *shown, meanings)) keys.push_back({"layer", layer});
    entries.push_back(placed(keys, Location::in("painted/" + layer)));
  });
  return entries;
}

Variant locked_entries(const MapContext& map, Rect cells) {
  Mask area(map.frame().bounds);
  area.fill(cells.clipped(map.frame().area()));
  Variant entries = Variant::array();
  if (area.count() == 0) return entries;
  entries.call("append", entry_with({{"tile", "none"}}, area));
  std::vector<LargeThing> large;
  if (has_footprints(map.meanings())) large = Footprints(map).whole;
  Mask pointed = area;
  for (const LargeThing& thing : large) {
    if (any_in(area, thing.rect)) pointed.set({thing.rect.x, thing.rect.y});
  }
  for (std::size_t slot = 0; slot < map.layers().size(); ++slot) {
    const Layer& layer = map.layers()[slot];
    if (layer.kind() == Kind::tiles) add_tiles(layer, by_corners(area, large, slot), entries);
    if (layer.kind() != Kind::points || layer.role != Role::thing) continue;
    for (const Point& point : std::get<Points>(layer.data)) {
      if (!pointed.test(point.cell)) continue;
      Variant entry =
          to_variant(Value::Table{{"point", layer.name}, {"properties", point.properties}});
      entry.set("cells", to_variant(std::span(&point.cell, 1)));
      entries.call("append", entry);
    }
  }
  return entries;
}

}  // namespace mapstage::godot
