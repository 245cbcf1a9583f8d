// Putting things on the ground.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "mapstage/stage.hpp"

namespace mapstage {

/// Whether all the walkable neighbours of `cell` would still reach each other if it were blocked.
/// Only ways within 7 cells count, so it takes constant time and errs on the safe side.
bool can_block(const Mask& walkable, Cell cell);

/// One cell of a thing that covers several.
struct Part {
  /// From the place where the thing is put.
  Cell offset;
  bool blocks = false;
};

/// The same for all the parts of a thing at `origin` that block. Only ways within 3 cells of the
/// thing count.
bool can_block(const Mask& walkable, Cell origin, std::span<const Part> parts);

/// The one operation that places a thing, keeping `free`, `walkable` and connectivity right.
class Ground {
 public:
  /// A stage's claim on the layers that placing changes.
  struct Layers {
    explicit Layers(Declaration& declare)
        : free(declare.changes<Mask>("free")), walkable(declare.changes<Mask>("walkable")) {
      declare.places_things();
    }

    Writes<Mask> free;
    Writes<Mask> walkable;
  };

  Ground(Run& run, const Layers& layers)
      : free_(run[layers.free]), walkable_(run[layers.walkable]) {}

  const Mask& free() const { return free_; }
  const Mask& walkable() const { return walkable_; }

  /// Takes a free cell, and makes it unwalkable if the thing `blocks`. Returns false and changes
  /// nothing if the cell is not free, or if blocking it would cut other cells off.
  bool place(Cell cell, bool blocks) {
    if (!free_.test(cell) || (blocks && !can_block(walkable_, cell))) return false;
    free_.clear(cell);
    if (blocks) walkable_.clear(cell);
    return true;
  }

  /// The same for a thing of several cells, which is placed whole or not at all.
  bool place(Cell origin, std::span<const Part> parts);

 private:
  Mask& free_;
  Mask& walkable_;
};

/// Draws cells of a mask uniformly, while the mask may lose cells. It guesses while guesses hit,
/// and then lists what is left: quick on open ground, and certain to end on crowded ground.
class Picker {
 public:
  Picker(const Mask& cells, Random& random) : Picker(cells, cells.bounds(), random) {}
  Picker(const Mask& cells, Rect within, Random& random)
      : cells_(cells), within_(within.clipped(cells.bounds())), random_(random) {}

  /// Offers random cells to `accept` until it returns true. Empty once every cell was offered.
  template <class Accept>
  std::optional<Cell> pick(Accept&& accept) {
    if (!listed_ && !within_.empty()) {
      // Listing reads every word of the mask, so a larger mask is worth more guesses.
      const std::int64_t guesses = 64 + within_.area() / 4096;
      for (std::int64_t i = 0; i < guesses; ++i) {
        const Cell cell = guess();
        if (cells_.test_near(cell) && accept(cell)) return cell;
      }
      list();
    }
    while (!left_.empty()) {
      std::swap(left_[random_.below(left_.size())], left_.back());
      const Cell cell = left_.back();
      left_.pop_back();
      if (cells_.test_near(cell) && accept(cell)) return cell;
    }
    return std::nullopt;
  }

 private:
  Cell guess() {
    const std::uint64_t bits = random_.next();
    return {within_.x + int((bits >> 32) * std::uint64_t(within_.width) >> 32),
            within_.y + int((bits & 0xffffffff) * std::uint64_t(within_.height) >> 32)};
  }
  void list();

  const Mask& cells_;
  Rect within_;
  Random& random_;
  bool listed_ = false;
  std::vector<Cell> left_;
};

}  // namespace mapstage
