// The tilesets of a Tiled map that is being read.
#pragma once

#include "tiled/objects.hpp"

namespace mapstage::tiled {

/// What a layer's property says of its tiles. There may be too many for a table's own search.
class Stated {
 public:
  explicit Stated(const Value& table);
  /// In any letter case. Null if there is none.
  const Value* find(std::string_view name) const;

 private:
  std::map<std::string, Value> values_;
};

class MapTiles {
 public:
  /// Reads every tileset of the element `map`, which is in the file at `path`. One that
  /// lacks a file is an error only once a tile of it is asked for.
  MapTiles(Node map, const std::string& path, const FileReader& files);

  /// What a cell stands for. A tile of our own tilesets is the meaning that `names` (the
  /// layer's `own::tiles`) or its class gives. Throws ConfigError for one outside every atlas.
  Symbol symbol(Gid gid, const Stated& names, const Legend& legend, const Meanings& meanings);
  /// With its tile as it was drawn, if it has one.
  Object object(Node element);
  Size size_of(Gid gid);
  /// The cells that a drawn tile's collision shapes cover, from its own.
  const std::vector<Cell>& colliding_cells(Gid gid, const PixelGrid& grid);

  /// Of the tileset that the file `origin` calls `name`. Throws ConfigError if the map lacks it.
  Gid first_gid(const std::string& origin, std::string_view name) const;

  /// The tilesets whose drawn tiles were asked for, as rows of the layer `drawn`.
  Records used() const;

 private:
  struct Source {
    Tsx tsx;
    /// Empty for a tileset inside the map.
    std::string file;
    bool ours = false;
    bool used = false;
  };
  std::pair<Source*, int> find(Gid gid);

  /// By first gid.
  std::map<Gid, Source> sources_;
  std::map<Gid, ConfigError> missing_;
  std::map<Gid, std::vector<Cell>> colliding_;
  std::size_t colliding_count_ = 0;
};

}  // namespace mapstage::tiled
