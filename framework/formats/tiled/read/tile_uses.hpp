// What the tiles of one Tiled layer stand for, found as they turn up.
#pragma once

#include "tiled/read/map_tiles.hpp"

namespace mapstage::tiled {

class TileUses {
 public:
  /// New meanings join the legend of `to`. All but the first must outlive this.
  TileUses(Node layer, const PixelGrid& grid, MapTiles& tilesets, const Legend& legend,
           const Meanings& meanings, Tiles& to);

  struct Use {
    TileId id = no_tile;
    Symbol symbol;
    /// The cells of the meaning that one large tile stands for. It lies in the bottom left one.
    Size footprint{1, 1};
    /// The steps to the other cells that it blocks.
    std::vector<Cell> collides;
    /// Whether it is one cell's tile and no more.
    bool is_plain = true;
  };
  /// `gid` is not 0. Throws ConfigError.
  const Use& operator[](Gid gid) {
    auto& [known, use] = recent_[(gid ^ gid >> 22) % recent_.size()];
    if (known != gid) use = &find(gid);
    known = gid;
    return *use;
  }

  const Meanings& meanings() const { return meanings_; }

 private:
  const Use& find(Gid gid);
  void identify(Gid gid, Use& use);

  const PixelGrid& grid_;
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
