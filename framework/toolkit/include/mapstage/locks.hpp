// Locked doors: the ground between doors as a graph, and the promise that locks hold.
#pragma once

#include "mapstage/graphs.hpp"
#include "mapstage/pieces.hpp"
#include "mapstage/stage.hpp"

namespace mapstage {

/// The walkable ground, cut at some doors. Its nodes are the zones between the doors, and after
/// them the doorways. An edge joins a doorway to each zone that it touches.
class Zones {
 public:
  Zones(const Mask& walkable, const Mask& doors);

  /// The node of a cell; -1 if it is not walkable.
  int at(Cell cell) const;
  /// The zone that has the most cells in `rect`; -1 if none has any.
  int largest_in(Rect rect) const;
  std::vector<Cell> cells_of(int doorway) const;
  bool is_doorway(int node) const { return node >= int(ground_.count()); }
  const Adjacency& graph() const { return graph_; }

 private:
  Pieces ground_;
  Pieces doorways_;
  Adjacency graph_;
};

/// The property that pairs a key with its locks.
std::string key_of(const Point& point);

/// The layers `locks`, `keys` and `player_start`.
struct LockSlots {
  std::size_t locks = 0;
  std::size_t keys = 0;
  std::size_t start = 0;
};

/// Each key can be reached before its lock, and no way leads round a lock. Its `value` is the slot
/// of the locks.
Promise sound_locks(LockSlots slots);
inline constexpr const char* sound_locks_name = "sound locks";

/// The layer of the locks that an earlier stage has promised, if one has.
std::optional<Reads<Points>> promised_locks(Declaration& declare);

/// For a stage that digs, bridges or builds wherever it likes.
void refuse_after_locks(Declaration& declare);

/// What a later stage needs in order to keep that promise.
class LockedCells {
 public:
  LockedCells(const Run& run, const std::optional<Reads<Points>>& locks);

  bool empty() const { return cells_.empty(); }
  /// The locks and their neighbours, which nothing may block.
  const Mask& approaches() const { return approaches_; }

  /// Calls `work` while `walkable` lacks the locks, so that no way through one counts as a way
  /// round an obstacle.
  template <class Work>
  void while_shut(Work work) const {
    for (const Cell cell : cells_) walkable_->clear(cell);
    work();
    for (const Cell cell : cells_) walkable_->set(cell);
  }

  /// Keeps those of `opened`, which are not walkable yet, that would make no way round a lock.
  void keep_apart(Mask& opened) const;

 private:
  Mask* walkable_ = nullptr;
  std::vector<Cell> cells_;
  Mask approaches_;
};

}  // namespace mapstage
