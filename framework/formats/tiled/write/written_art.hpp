// A map's art in Tiled's terms: .tsx files, their images, and the gid of each tile.
#pragma once

#include <set>

#include "tiled/drawn.hpp"
#include "tiled/given_art.hpp"

namespace mapstage::tiled {

struct WrittenArt {
  /// `cells` are those of a map that was not drawn. `path` is where the map will be.
  WrittenArt(const MapContext& map, const GivenArt& given, const Projection& cells,
             std::string path);

  /// The gid of a drawn tile's meaning; 0 if it is none.
  Gid drawn_gid(std::string_view meaning) const;

  Drawn drawn;
  MapArt art;

  struct Set {
    /// The two forms of its element in a map.
    Document embedded;
    Document reference;
    Gid first_gid = 0;
    Sidecar file;
  };
  /// Those of the drawn tilesets, which so keep low gids, and then those of the given art.
  std::vector<Set> sets;
  /// A file's name holds a hash of its content, so maps share what is the same and never clash.
  std::vector<Sidecar> images;
  /// The names there of the image layers' files.
  std::map<Node, std::string> layer_images;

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
  /// A tileset that is being made, with the id there of each tile that it holds, by TileIndex.
  struct Draft {
    Document tsx;
    int size = 0;
    std::map<std::size_t, int> ids{};
  };
  Draft copy_of(const Tsx& tsx);
  void add_given(const GivenArt& given, const Tileset& tileset);
  void add_set(Document tsx, int tiles);
  std::string add_image(const std::string& path, const std::string& bytes);

  std::string path_;
  std::set<std::string> names_;
  Gid next_gid_ = 1;
};

}  // namespace mapstage::tiled
