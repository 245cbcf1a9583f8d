// What a format's reader is asked for, and what it gives.
#pragma once

#include <array>
#include <set>
#include <variant>

#include "mapstage/grid_file.hpp"

namespace mapstage {

/// A map with layers, from our JSON or from Tiled.
struct MapFile {
  MapContext map;
  /// Whether Mapstage wrote it, so that it has all the ground that it is meant to have.
  bool ours = false;

  // These count where a Tiled map is used as a piece, a room or a sample.

  /// The cells that collision shapes cover. For other kinds of file it has no bounds.
  Mask walls{};
  /// The tile layers that are hidden.
  std::set<std::string> hidden{};
  /// A further row for `Grid::drawn`, unless it is empty.
  Properties cells_row{};
};

struct WangTile {
  /// Its number in the tileset.
  int id = 0;
  /// A meaning of its own, which comes out as the tile it is once the map has `WangSet::drawn`.
  Symbol symbol;
  /// Clockwise from the top side: side, corner, side... 0 is no colour, and 1 the first.
  std::array<int, 8> colours{};
  /// The tile's own, times that of each of its colours, as Tiled counts it.
  double probability = 1;
  /// If it stands for a plain meaning, whose tile is chosen later, the colour of that. Else 0.
  int centre = 0;
};

/// A terrain set. That of a Tiled tileset has the flips and turns that the tileset allows.
struct WangSet {
  std::string name;
  std::vector<std::string> colours;
  std::vector<WangTile> tiles;
  /// Hand it to `declare_drawn_art`.
  Records drawn;
};

struct Import {
  const std::string& path;
  const Inputs& files;
  /// What the user says of its characters, colours or tiles.
  const Legend& legend;
  /// Which of the file's Wang sets; empty for the first.
  std::string_view part{};
};

struct Drawing : std::variant<Grid, MapFile, WangSet> {
  using variant::variant;
};

/// Where the # stands in "rooms.tscn#Hall", which names one node of a scene; else npos.
std::size_t node_sign(std::string_view path);

/// Reads a file by the registered format of its extension, or else as text. Throws ConfigError.
Drawing read_drawing(const Import& file);

/// The playing area of a map's tile layer `layer`, or of all of them, with a symbol for each
/// different stack of tiles. Throws ConfigError, naming `path`.
Grid stacked_grid(const MapFile& file, std::string_view layer, const Legend& legend,
                  const std::string& path);

/// The layer of `map` with this name, which is added if it is new. Throws ConfigError if it has
/// another kind.
Layer& layer_in(MapContext& map, const LayerSpec& spec);
template <class T>
T& layer_in(MapContext& map, std::string_view name) {
  return std::get<T>(layer_in(map, map.meanings().spec_of(name, kind_of<T>())).data);
}

/// The same for the points of a drawing's symbol. Those that do not block are landmarks.
Points& drawn_points(MapContext& map, const Symbol& symbol);

}  // namespace mapstage
