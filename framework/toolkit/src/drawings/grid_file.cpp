#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "mapstage/drawing.hpp"
#include "mapstage/names.hpp"

namespace mapstage {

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
  if (constexpr std::size_t most = std::numeric_limits<TileId>::max();
      grid.symbols.size() == most) {
    throw ConfigError(fmt::format("there are more different tiles than the limit of {}", most),
                      Location::in(path));
  }
  grid.symbols.push_back(std::move(symbol));
  return std::uint16_t(grid.symbols.size() - 1);
}

Grid parse_rows(std::string_view rows, const Legend& legend, const Meanings& meanings) {
  try {
    return parse_text_grid(rows, legend, meanings, "");
  } catch (const ConfigError& error) {
    const Problem& problem = error.problems().front();
    const int row = problem.where.line;
    throw ConfigError(row > 0 ? fmt::format("row {}: {}", row, problem.message) : problem.message);
  }
}

std::size_t node_sign(std::string_view path) {
  for (std::size_t at = path.find('#'); at != std::string_view::npos; at = path.find('#', at + 1)) {
    const std::string extension = extension_of(path.substr(0, at));
    if (path.starts_with("uid://") || extension == "tscn" || extension == "scn") return at;
  }
  return std::string_view::npos;
}

Drawing read_drawing(const Import& file) {
  const std::string extension = file.path.starts_with("uid://")
                                    ? "uid"
                                    : extension_of(file.path.substr(0, node_sign(file.path)));
  for (const Format& format : file.files.formats) {
    if (format.read && std::ranges::count(format.extensions, extension) > 0)
      return format.read(file);
  }
  if (extension == "tscn" || extension == "scn" || extension == "uid") {
    throw ConfigError(
        "only the Godot add-on reads scenes and uid:// paths: run this config in "
        "Godot, or use a text grid, a PNG, a Tiled map or a JSON map",
        Location::in(file.path));
  }
  if (extension == "tres" || extension == "res") {
    throw ConfigError(
        "a Godot resource is no drawing: name a scene, or for a TileSet's terrains, "
        "give it to wfc as wang",
        Location::in(file.path));
  }
  return parse_text_grid(decode_text(file.files(file.path, max_grid_bytes), file.path), file.legend,
                         file.files.meanings, file.path);
}

Layer& layer_in(MapContext& map, const LayerSpec& spec) {
  for (Layer& layer : map.layers()) {
    if (layer.name != spec.name) continue;
    if (layer.kind() == spec.kind) return layer;
    throw ConfigError(fmt::format("the layer {} holds {}, but must hold {}: give it another name",
                                  spec.name, kind_name(layer.kind()), kind_name(spec.kind)));
  }
  return map.add(spec);
}

Points& drawn_points(MapContext& map, const Symbol& symbol) {
  LayerSpec spec = symbol.points_layer();
  if (!spec.blocks) spec.role = Role::landmark;
  if (map.meanings().spec_of(spec.name, spec.kind).role == Role::spawn)
    spec = {spec.name, spec.kind, Role::spawn};
  Layer& layer = layer_in(map, spec);
  layer.blocks = layer.blocks && spec.blocks;
  if (layer.role == Role::landmark || spec.role == Role::other) layer.role = spec.role;
  return std::get<Points>(layer.data);
}

Grid read_grid(const std::string& path, const Inputs& files, const Legend& legend,
               std::string_view layer) {
  Drawing drawing = read_drawing({path, files, legend});
  if (const auto* file = std::get_if<MapFile>(&drawing))
    return stacked_grid(*file, layer, legend, path);
  if (!layer.empty()) {
    throw ConfigError(
        fmt::format("there is no layer {}: only scenes, Tiled and JSON maps have layers", layer),
        Location::in(path));
  }
  return std::get<Grid>(std::move(drawing));
}

std::optional<Grid> declare_grid(Settings& settings, const Inputs& files, const GridKeys& keys,
                                 const Legend& shared) {
  const std::size_t problems = settings.problems().size();
  const auto file = settings.optional(
      keys.file, FilePath{},
      "A drawing: a text grid, a PNG, a Tiled map, one of our JSON maps or, in Godot, a scene.");
  const auto rows = settings.optional(keys.rows, RowsSetting{},
                                      "The drawing as rows of characters, in place of a file.");
  Legend legend = settings
                      .optional(keys.legend, LegendSetting{files.meanings},
                                "What the drawing's characters or colours stand for.")
                      .value_or(Legend{});
  const auto layer = settings.optional(
      keys.layer, Text{}, "The tile layer to take from a map. Left out, all of them count.");
  legend.insert(legend.end(), shared.begin(), shared.end());
  if (file && rows)
    settings.reject(keys.rows, fmt::format("give {} or {}, not both", keys.file, keys.rows));
  if (settings.problems().size() > problems) return std::nullopt;
  try {
    if (file) return read_grid(*file, files, legend, layer.value_or(""));
    if (rows) return parse_rows(*rows, legend, files.meanings);
  } catch (const ConfigError& error) {
    settings.reject(file ? keys.file : keys.rows, error);
  }
  return std::nullopt;
}

}  // namespace mapstage
