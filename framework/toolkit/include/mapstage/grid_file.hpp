// Grids that people draw: rows of text, Moving AI maps, PNG images, Tiled maps and our own.
// Every stage that takes a drawing reads it through here.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mapstage/legend.hpp"
#include "mapstage/stage.hpp"

namespace mapstage {

inline constexpr std::size_t max_grid_bytes = 128 * mebibyte;
/// The most cells that a drawing may have, as in 8192 by 8192.
inline constexpr std::int64_t max_grid_cells = std::int64_t{1} << 26;
/// The most over all its tile layers.
inline constexpr std::int64_t max_layer_cells = 8 * max_grid_cells;
/// The most points that its characters, colours or tiles may ask for.
inline constexpr std::int64_t max_drawn_points = 4'000'000;

/// The setting type of rows in a config: a list of texts, or one text of several lines.
struct RowsSetting {
  static Value schema();
  static std::string read(Value& value);
};

/// What a drawing with layers has on its cells.
struct Stacks {
  /// For each of the drawing's symbols, its tiles from the bottom up. Empty for a flat drawing.
  std::vector<Legend> tiles;
  /// The layers that those above the ground go on, from the bottom up. Empty if their meanings
  /// tell that.
  std::vector<LayerSpec> layers;
  /// Whether hidden layers were left out, or collision shapes make a tile block.
  bool is_amended = false;
};

struct Grid {
  Size size;
  /// Those that occur, in order of first appearance. Several may have the same tile. That of a
  /// stack has its top tile, and blocks if the stack does.
  Legend symbols;
  /// Indexes into `symbols`, row by row.
  std::vector<std::uint16_t> cells;
  /// The art of tiles that were drawn in Tiled. Hand it to `declare_drawn_art`.
  Records drawn{};
  /// Hand it to `StackBrush`.
  Stacks stacks{};
  /// The points layers of a map, such as a Tiled map's objects.
  std::vector<Layer> points{};

  std::uint16_t index_at(Cell cell) const {
    return cells[std::size_t(cell.y) * std::size_t(size.width) + std::size_t(cell.x)];
  }
  const Symbol& at(Cell cell) const { return symbols[index_at(cell)]; }
};

/// Throws ConfigError unless a drawing of this size is within the limits, and not empty.
Size checked_grid_size(std::int64_t width, std::int64_t height, const std::string& path);
/// Appends to `grid.symbols`, and returns the index. Throws ConfigError past the limit.
std::uint16_t add_symbol(Grid& grid, Symbol symbol, const std::string& path);

/// Keys that `legend` lacks are glyphs of the meanings. Throws ConfigError, naming `path`.
Grid parse_text_grid(std::string_view text, const Legend& legend, const Meanings& meanings,
                     const std::string& path);
/// The same for rows in a config. Its errors name the row, and no file.
Grid parse_rows(std::string_view rows, const Legend& legend, const Meanings& meanings);

/// The kind of file follows its extension. Of a map with layers it takes the tile layer `layer`,
/// or without one the whole stack of tiles on each cell. Throws ConfigError.
Grid read_grid(const std::string& path, const Inputs& files, const Legend& legend = {},
               std::string_view layer = {});

/// What a stage calls the settings of a drawing.
struct GridKeys {
  std::string_view file = "file";
  std::string_view rows = "rows";
  std::string_view legend = "legend";
  std::string_view layer = "file_layer";
};

/// Declares the settings of a drawing and reads it. Empty if neither a file nor rows are given,
/// which the caller may reject, or after a problem, which is recorded. `shared` is a legend for
/// several drawings; the drawing's own comes first.
std::optional<Grid> declare_grid(Settings& settings, const Inputs& files, const GridKeys& keys = {},
                                 const Legend& shared = {});

/// The records layer in which a map carries the art of tiles that were drawn in Tiled.
inline constexpr std::string_view drawn_layer = "drawn";

/// Brings that art into the map, so that such tiles come out as they were. It declares no layer
/// if there is none.
void declare_drawn_art(Declaration& declare, const Records& drawn);

}  // namespace mapstage
