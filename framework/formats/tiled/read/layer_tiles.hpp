// What the tiles of one Tiled layer stand for, found as they turn up.
#pragma once

#include "tiled/read/map_tiles.hpp"

namespace mapstage::tiled {

class LayerTiles {
 public:
  /// New meanings join the legend of `to`. The last four must outlive this.
  LayerTiles(Node layer, MapTiles& tilesets, const Legend& legend, const Meanings& meanings,
             Tiles& to);

  struct Use {
    TileId id = no_tile;
    Symbol symbol;
  };
  /// `gid` is not 0. Throws ConfigError.
  const Use& operator[](Gid gid) {
    auto& [known, use] = recent_[(gid ^ gid >> 22) % recent_.size()];
    if (known != gid) use = &find(gid);
    known = gid;
    return *use;
  }

 private:
  const Use& find(Gid gid);

  MapTiles& tilesets_;
  const Legend& legend_;
  const Meanings& meanings_;
  Tiles& to_;
  Stated names_;
  Stated blocks_;
  /// Whether all of the layer blocks, by its properties; and by those or its name.
  bool said_to_block_;
  bool all_block_;
  /// The ids below this one were stored with the map.
  std::size_t stored_;
  std::map<Gid, Use> by_gid_;
  std::map<std::pair<std::string, int>, TileId> ids_;
  /// Spares nearly every cell the search of `by_gid_`.
  std::array<std::pair<Gid, const Use*>, 1024> recent_{};
};

}  // namespace mapstage::tiled
