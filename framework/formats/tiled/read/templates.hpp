// The object templates of a Tiled map that is being read.
#pragma once

#include "tiled/read/map_tiles.hpp"

namespace mapstage::tiled {

class Templates {
 public:
  /// `path` is the map's. All three must outlive this.
  Templates(const std::string& path, const FileReader& files, const MapTiles& tiles)
      : path_(path), files_(files), tiles_(tiles) {}

  /// Gives an object all that it leaves to its template. Throws ConfigError.
  void apply(Node object);

 private:
  struct File {
    Document document;
    std::size_t bytes = 0;
  };

  const std::string& path_;
  const FileReader& files_;
  const MapTiles& tiles_;
  std::map<std::string, File> by_path_;
  /// The size of its template's file, summed over the objects so far.
  std::size_t bytes_ = 0;
};

}  // namespace mapstage::tiled
