#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "grid/grid_readers.hpp"
#include "mapstage/map_file.hpp"
#include "mapstage/names.hpp"

namespace mapstage {
namespace {

/// The tile layer `name`, or all of them, bottom first.
std::vector<const Tiles*> tile_layers(const MapContext& map, std::string_view name,
                                      const std::string& path) {
  std::vector<const Tiles*> layers;
  std::vector<std::string> names;
  for (const Layer& layer : map.layers()) {
    const auto* tiles = std::get_if<Tiles>(&layer.data);
    if (!tiles) continue;
    if (layer.name == name) return {tiles};
    names.push_back(layer.name);
    if (name.empty() || same_name(layer.name, name)) layers.push_back(tiles);
  }
  if (layers.empty()) {
    throw ConfigError(names.empty() ? "this map has no tile layer"
                                    : fmt::format("this map has no tile layer {}: {}", name,
                                                  suggest(name, names)),
                      Location::in(path));
  }
  return layers;
}

Symbol symbol_in(const MapFile& file, const Tile& tile, const Legend& legend) {
  for (const Symbol& symbol : legend) {
    if (same_name(symbol.key, tile.name) && !symbol.tile.name.empty()) return symbol;
  }
  Symbol symbol = symbol_for(tile.name);
  symbol.key = tile.name;
  symbol.tile = tile;
  symbol.blocks =
      symbol.blocks || std::count(file.blocking.begin(), file.blocking.end(), tile.name) > 0;
  return symbol;
}

/// The topmost tile of each cell of the playing area.
Grid flattened(const MapFile& file, std::string_view layer, const Legend& legend,
               const std::string& path) {
  const Frame& frame = file.map.frame();
  Grid grid{checked_grid_size(frame.size.width, frame.size.height, path), {}, {}};
  if (const auto* drawn = file.map.find<Records>(drawn_layer)) grid.drawn = *drawn;
  const std::vector<const Tiles*> layers = tile_layers(file.map, layer, path);
  std::map<const Tile*, std::uint16_t> indexes;
  grid.cells.reserve(std::size_t(frame.area().area()));
  for (int y = 0; y < frame.size.height; ++y) {
    for (int x = 0; x < frame.size.width; ++x) {
      std::size_t top = layers.size() - 1;
      while (top > 0 && !layers[top]->used().test({x, y})) --top;
      const Tile& tile = layers[top]->tile_at({x, y});
      const auto [entry, is_new] = indexes.try_emplace(&tile);
      if (is_new) entry->second = add_symbol(grid, symbol_in(file, tile, legend), path);
      grid.cells.push_back(entry->second);
    }
  }
  return grid;
}

}  // namespace

Size checked_grid_size(std::int64_t width, std::int64_t height, const std::string& path) {
  if (width < 1 || height < 1) throw ConfigError("the drawing is empty", Location::in(path));
  if (width > max_map_side || height > max_map_side || width * height > max_grid_cells) {
    throw ConfigError(
        fmt::format("the drawing is larger than the limit of {} cells a side and {} in all",
                    max_map_side, max_grid_cells),
        Location::in(path));
  }
  return {int(width), int(height)};
}

std::uint16_t add_symbol(Grid& grid, Symbol symbol, const std::string& path) {
  if (grid.symbols.size() == 65535) {
    throw ConfigError("the drawing has more different tiles than the limit of 65535",
                      Location::in(path));
  }
  grid.symbols.push_back(std::move(symbol));
  return std::uint16_t(grid.symbols.size() - 1);
}

Grid parse_rows(std::string_view rows, const Legend& legend) {
  try {
    return parse_text_grid(rows, legend, "");
  } catch (const ConfigError& error) {
    const Problem& problem = error.problems().front();
    const int row = problem.where.line;
    throw ConfigError(row > 0 ? fmt::format("row {}: {}", row, problem.message) : problem.message);
  }
}

Grid read_grid(const std::string& path, const FileReader& files, const Legend& legend,
               std::string_view layer) {
  if (has_layers(path)) return flattened(read_map_file(path, files, legend), layer, legend, path);
  if (!layer.empty()) {
    throw ConfigError(
        fmt::format("there is no layer {}: only Tiled and JSON maps have layers", layer),
        Location::in(path));
  }
  const std::string bytes = files(path, max_grid_bytes);
  if (extension_of(path) == "png") return parse_png_grid(bytes, legend, path);
  return parse_text_grid(decode_text(bytes, path), legend, path);
}

std::optional<Grid> declare_grid(Settings& settings, const FileReader& files, const GridKeys& keys,
                                 const Legend& shared) {
  const std::size_t problems = settings.problems().size();
  const auto file = settings.optional(
      keys.file, FilePath{}, "A drawing: a text grid, a PNG, a Tiled map or one of our JSON maps.");
  const auto rows = settings.optional(keys.rows, RowsSetting{},
                                      "The drawing as rows of characters, in place of a file.");
  Legend legend = settings
                      .optional(keys.legend, LegendSetting{},
                                "What the drawing's characters or colours stand for.")
                      .value_or(Legend{});
  const auto layer = settings.optional(
      keys.layer, Text{}, "The tile layer to take from a map. Left out, the topmost tiles count.");
  legend.insert(legend.end(), shared.begin(), shared.end());
  if (file && rows)
    settings.reject(keys.rows, fmt::format("give {} or {}, not both", keys.file, keys.rows));
  if (settings.problems().size() > problems) return std::nullopt;
  try {
    if (file) return read_grid(*file, files, legend, layer.value_or(""));
    if (rows) return parse_rows(*rows, legend);
  } catch (const ConfigError& error) {
    settings.reject(file ? keys.file : keys.rows, error);
  }
  return std::nullopt;
}

DrawnArt::DrawnArt(Declaration& declare, Records drawn) {
  // The other rows tell of the drawing's own layers, which are not the map's.
  std::erase_if(drawn, [](const Properties& row) { return !find_named(row, "tileset"); });
  rows_ = std::move(drawn);
  if (!rows_.empty()) layer_ = declare.adds_to<Records>(drawn_layer);
}

void DrawnArt::add_to(Run& run) const {
  for (const Properties& row : rows_) {
    Records& rows = run[*layer_];
    const auto text_of = [](const Properties& of, std::string_view key) {
      const Entry* entry = find_named(of, key);
      return entry ? entry->value.text() : "";
    };
    const auto same = std::find_if(rows.begin(), rows.end(), [&](const Properties& other) {
      return text_of(other, "tileset") == text_of(row, "tileset");
    });
    if (same == rows.end()) {
      rows.push_back(row);
    } else if (text_of(*same, "images") != text_of(row, "images")) {
      run.fail(fmt::format("two different Tiled tilesets are called {}: rename one",
                           text_of(row, "tileset")));
    }
  }
}

}  // namespace mapstage
