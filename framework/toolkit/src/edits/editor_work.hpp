// The steps that each call of a MapEditor is made of. A call notes the cells that it touches, and
// `finish` then works out their `walkable`, `free` and `cost`, and writes them to the list.
#pragma once

#include "edited_map.hpp"
#include "mapstage/footprints.hpp"

namespace mapstage {

class MapEditor::Work : public EditedMap {
 public:
  Work(MapContext& edited, Edits& list) : EditedMap(edited), edits(list) {}

  Edits& edits;
  /// Whether a thing's generated points go with its tile.
  enum class With { points, nothing };

  /// Throws ConfigError unless the map holds the cells, and the whole of any large thing on them.
  void require(Rect cells);
  void set_tile(std::size_t slot, Cell cell, TileId id);
  /// Erases a layer's tile on a cell, or all of the large thing that it is a part of.
  void erase(std::size_t slot, Cell cell, With with);
  void remove(IndexedPoint& point, Cell cell, Fate fate = Fate::removed);
  /// `walkable` then depends only on what is on the cell.
  void reconsider(Cell cell) { touch(cell).reconsidered = true; }
  void force_walkable(Cell cell, bool on) { touch(cell).forced = on; }
  Changed finish();

  /// Null unless a large thing covers the cell.
  const LargeThing* large_at(Cell cell);
  void add_large(const LargeThing& thing);
  void forget_large() { large_.reset(); }

  /// What a layer's blocking tiles are dug into.
  TileId open_ground(std::size_t slot);
  /// Call it before ground of this name is put: a stage may have given it a cost of its own.
  void learn_cost(const std::string& name);

 private:
  struct Touched {
    Cell cell;
    bool was_blocked_by_tiles = false;
    bool reconsidered = false;
    std::optional<bool> forced{};
  };

  Touched& touch(Cell cell);
  void settle(const Touched& touched);
  /// Nothing if the tiles that have a say in it are as generated.
  std::optional<int> new_cost(Cell cell);

  /// By `place_key`, and so row by row.
  std::map<std::uint64_t, Touched> touched_;
  Changed changed_;
  /// By `place_key`. Made on first use.
  std::optional<std::map<std::uint64_t, LargeThing>> large_;
  std::map<std::size_t, TileId> open_grounds_;
  std::map<std::string, int> costs_;
};

}  // namespace mapstage
