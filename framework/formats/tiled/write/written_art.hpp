// A tileset in Tiled's terms: a .tsx file and an image for each atlas, and the gid of each tile.
#pragma once

#include "mapstage/format.hpp"
#include "tiled/drawn.hpp"

namespace mapstage::tiled {

/// The colour that Tiled shows a layer or a terrain of this name in.
std::string colour_for(std::string_view name);

struct WrittenArt {
  /// `grid` is the size of a cell for a map that was not drawn.
  WrittenArt(const MapContext& map, const MapArt& base, Size grid);

  /// The gid of a drawn tile's meaning; 0 if it is none.
  Gid drawn_gid(std::string_view meaning) const;

  Drawn drawn;
  Size grid;
  MapArt art;

  struct Set {
    /// The two forms of its element in a map.
    Document embedded;
    Document reference;
    Gid first_gid = 0;
    Sidecar file;
  };
  /// Those of the drawn tilesets, which so keep low gids, and then one for each atlas of `base`.
  std::vector<Set> sets;
  /// A file's name holds a hash of its content, so maps share what is the same and never clash.
  std::vector<Sidecar> images;

  /// By TileIndex.
  std::vector<Gid> gids;
  struct Label {
    /// The tile's key in `own::tiles`; empty for a drawn tile.
    std::string key;
    /// The meaning that its class stands for.
    std::string meaning;
  };
  std::vector<Label> labels;

 private:
  void add_set(Document tsx, int tiles);
  std::string add_image(const Sheet& sheet);

  Gid next_gid_ = 1;
};

}  // namespace mapstage::tiled
