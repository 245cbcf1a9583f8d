// Grids that people draw: rows of text, Moving AI maps, PNG images, and one layer of a Tiled map
// or of one of ours. Every stage that takes a drawing reads it through here.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mapstage/stage.hpp"

namespace mapstage {

inline constexpr std::size_t max_grid_bytes = 128 * mebibyte;
/// The most cells that a drawing may have, as in 8192 by 8192.
inline constexpr std::int64_t max_grid_cells = std::int64_t{1} << 26;
/// The most over all its tile layers.
inline constexpr std::int64_t max_layer_cells = 8 * max_grid_cells;
/// The most points that its characters, colours or tiles may ask for.
inline constexpr std::int64_t max_drawn_points = 4'000'000;

/// What a character, a colour or a drawn tile stands for.
struct Symbol {
  /// As the legend or the file spells it.
  std::string key{};
  /// Has the empty name if the cell holds no tile.
  Tile tile{};
  bool blocks = false;
  /// The tile layer that it belongs on. Empty for ground.
  std::string layer{};
  /// A points layer that gets a point on the cell, such as `enemy_start`.
  std::string point{};
  /// What road pays to enter the cell. 0 if it is not given.
  int cost = 0;
};
using Legend = std::vector<Symbol>;

/// A meaning with its usual habits: `wall` blocks, `tree` is a thing on the layer `tree`, and a
/// meaning that the built-in art does not have is open ground.
Symbol symbol_for(std::string meaning);

/// The setting type of legends and palettes. A key is a character, a colour ("#rrggbb") or the name
/// of a tile. Its value is a meaning, null for nothing, or a table with any of `tile`, `variant`,
/// `blocks`, `layer`, `point` and `cost`.
struct LegendSetting {
  static Value schema();
  static Legend read(Value& value);
};

/// The setting type of rows in a config: a list of texts, or one text of several lines.
struct RowsSetting {
  static Value schema();
  static std::string read(Value& value);
};

struct Grid {
  Size size;
  /// Those that occur, in order of first appearance. Several may have the same tile.
  Legend symbols;
  /// Indexes into `symbols`, row by row.
  std::vector<std::uint16_t> cells;
  /// The art of tiles that were drawn in Tiled. Hand it to `DrawnArt`.
  Records drawn{};

  std::uint16_t index_at(Cell cell) const {
    return cells[std::size_t(cell.y) * std::size_t(size.width) + std::size_t(cell.x)];
  }
  const Symbol& at(Cell cell) const { return symbols[index_at(cell)]; }
};

/// Keys that `legend` lacks have their default meanings. Throws ConfigError, naming `path`.
Grid parse_text_grid(std::string_view text, const Legend& legend, const std::string& path);
/// The same for rows in a config. Its errors name the row, and no file.
Grid parse_rows(std::string_view rows, const Legend& legend);

/// The kind of file follows its extension. Of a map with layers it takes the tile layer `layer`,
/// or without one the topmost tile of each cell. Throws ConfigError.
Grid read_grid(const std::string& path, const FileReader& files, const Legend& legend = {},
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
std::optional<Grid> declare_grid(Settings& settings, const FileReader& files,
                                 const GridKeys& keys = {}, const Legend& shared = {});

/// The records layer in which a map carries the art of tiles that were drawn in Tiled.
inline constexpr std::string_view drawn_layer = "drawn";

/// Brings that art into the map, so that such tiles come out as they were. It declares no layer
/// if there is none.
class DrawnArt {
 public:
  DrawnArt() = default;
  DrawnArt(Declaration& declare, Records drawn);

  void add_to(Run& run) const;

 private:
  Records rows_;
  std::optional<Writes<Records>> layer_;
};

}  // namespace mapstage
