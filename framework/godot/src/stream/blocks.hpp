// The blocks of one world or finite map, and what the player has changed in them.
#pragma once

#include <atomic>
#include <mutex>
#include <set>

#include "block.hpp"
#include "generator.hpp"
#include "legends.hpp"
#include "mapstage/world.hpp"

namespace mapstage::godot {

/// One thread uses it, while any number of others call `make`. A finite map is one block, and an
/// endless world has one for each square of `side` cells, known by its first cell.
class Blocks {
 public:
  static constexpr int side = 128;

  /// Makes a finite map, or finds the start of a world. `cancelled` must outlive it.
  Blocks(Generator& generator, const Seed& seed, const std::atomic<bool>& cancelled);

  /// Null for a finite map.
  const World* world() const { return world_ ? &*world_ : nullptr; }
  Cell start() const { return start_; }
  /// The cells that may have tiles.
  Rect bounds() const { return bounds_; }
  const Arts& arts() const { return *arts_; }
  const Legends& legends() const { return legends_; }
  const Edits& edits() const { return edits_; }
  std::size_t size() const { return blocks_.size(); }

  /// The first cell of the block that answers for a cell.
  Cell corner_of(Cell cell) const;
  /// An area within the bounds, cut where blocks meet. Throws ConfigError if it is too large.
  std::vector<Rect> parts_of(Rect area) const;
  /// Keeps the blocks that touch these areas, and no longer those of the last call. Returns the
  /// corners of those that are not made yet.
  std::vector<Cell> keep(std::span<const Rect> areas);
  /// For any thread. It throws nothing: `at` does so in its place.
  void make(Cell corner);
  /// Whether `at` has no block to make.
  bool has(Cell cell);

  /// Makes the block if need be, which may drop others. Throws what went wrong in making it.
  Block& at(Cell cell);
  /// Its painter, with the planes of the whole world.
  Painter& painter_at(Cell cell);

  /// Makes a change through the block of a cell, and shows it in those that overlap that block.
  Changed change(Cell cell, const std::function<Changed(Block&)>& edit, bool of_tiles = true);
  /// Takes another list of changes, and undoes those of the present one.
  void replace(Edits edits);

 private:
  using Key = std::pair<int, int>;
  struct Entry {
    std::unique_ptr<Block> block{};
    std::exception_ptr failure{};
    bool is_open = false;
    std::uint64_t used = 0;
    /// How many of the world's tiles its legends are known to have.
    std::size_t known_tiles = 0;
  };

  std::function<bool()> cancelled() const;
  Entry& entry_at(Cell cell);
  void take_arrivals();
  void drop_spare();

  const std::atomic<bool>* cancelled_;
  std::optional<World> world_;
  /// How far a window reaches past its square.
  int margin_ = 0;
  Cell start_;
  Rect bounds_;
  std::shared_ptr<const Arts> arts_;
  Legends legends_;
  Edits edits_;
  std::map<Key, Entry> blocks_;
  std::set<Key> kept_;
  std::uint64_t clock_ = 0;

  std::mutex mutex_;
  /// What `make` has finished.
  std::map<Key, Entry> arrivals_;
};

}  // namespace mapstage::godot
