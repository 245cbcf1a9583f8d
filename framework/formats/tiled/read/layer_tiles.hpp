// What the tiles of one Tiled layer stand for, found as they turn up.
#pragma once

#include <set>

#include "tiled/read/map_tiles.hpp"

namespace mapstage::tiled {

class LayerTiles {
 public:
  /// New meanings join the legend of `to`. The last three must outlive this.
  LayerTiles(Node layer, MapTiles& tilesets, const Legend& legend, Tiles& to);

  struct Use {
    TileId id = no_tile;
    Symbol symbol;
    /// Whether it can be walked on whatever lies below it.
    bool opens = false;
  };
  /// `gid` is not 0. Throws ConfigError.
  const Use& operator[](Gid gid) {
    auto& [known, use] = recent_[(gid ^ gid >> 22) % recent_.size()];
    if (known != gid) use = &find(gid);
    known = gid;
    return *use;
  }

  /// Adds the meanings so far that block.
  void add_blocking(std::set<std::string>& meanings) const;

 private:
  const Use& find(Gid gid);

  MapTiles& tilesets_;
  const Legend& legend_;
  Tiles& to_;
  Stated meanings_;
  Stated blocks_;
  bool all_block_;
  std::map<Gid, Use> by_gid_;
  std::map<std::pair<std::string, int>, TileId> ids_;
  /// Spares nearly every cell the search of `by_gid_`.
  std::array<std::pair<Gid, const Use*>, 1024> recent_{};
};

}  // namespace mapstage::tiled
