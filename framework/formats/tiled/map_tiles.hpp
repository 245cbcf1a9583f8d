// The tilesets of a Tiled map that is being read.
#pragma once

#include "tiled/tsx.hpp"

namespace mapstage::tiled {

class MapTiles {
 public:
  /// Reads every tileset of the element `map`, which is in the file at `path`.
  MapTiles(Node map, const std::string& path, const FileReader& files);

  /// What a cell stands for. A tile of our own tilesets is the meaning that `meanings` (the
  /// layer's `own::tiles`) or its class gives. Throws ConfigError for one outside every atlas.
  Symbol symbol(Gid gid, const Value& meanings, const Legend& legend);
  /// The meaning of the tile as it was drawn.
  std::string drawn_meaning(Gid gid);

  /// Gives an object all that it leaves to its template.
  void apply_template(Node object);

  /// The tilesets whose drawn tiles were asked for, as rows of the layer `drawn`.
  Records used() const;

 private:
  struct Source {
    Tsx tsx;
    /// Empty for a tileset inside the map.
    std::string file;
    bool used = false;
  };
  std::pair<Source*, int> find(Gid gid);

  const std::string& path_;
  const FileReader& files_;
  /// By first gid.
  std::map<Gid, Source> sources_;
  /// By path, each with the size of its file.
  std::map<std::string, std::pair<Document, std::size_t>> templates_;
  /// The sum of those sizes over the objects so far.
  std::size_t template_bytes_ = 0;
};

/// `name`, or else the first of "name 2", "name 3"... that is not taken.
std::string unused_name(const std::string& name,
                        const std::function<bool(const std::string&)>& taken);

}  // namespace mapstage::tiled
