// Tiled tilesets (.tsx or .tsj) as art and as rules.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "mapstage/grid_file.hpp"
#include "mapstage/tileset.hpp"

namespace mapstage {

/// Adds the tileset's images, and an art for each Wang colour and each class of tile, named in
/// lower case. Throws ConfigError.
void read_tsx(const std::string& path, const FileReader& files, Tileset& tileset);

struct WangTile {
  /// Its number in the tileset.
  int id = 0;
  /// A meaning of its own, which comes out as the tile it is once the map has `WangSet::drawn`.
  Symbol symbol;
  /// Clockwise from the top side: side, corner, side... 0 is no colour, and 1 the first.
  std::array<int, 8> colours{};
  /// The tile's own, times that of each of its colours, as Tiled counts it.
  double probability = 1;
};

struct WangSet {
  std::string name;
  std::vector<std::string> colours;
  std::vector<WangTile> tiles;
  /// Hand it to `DrawnArt`.
  Records drawn;
};

/// The set called `name`, or without a name the first, with the flips and turns that the tileset
/// allows. `legend` may say which colours or classes block. Throws ConfigError.
WangSet read_wang_set(const std::string& path, const FileReader& files, std::string_view name = {},
                      const Legend& legend = {});

}  // namespace mapstage
