// Putting things on the ground.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "mapstage/brush.hpp"
#include "mapstage/locks.hpp"

namespace mapstage {

/// Whether all the walkable neighbours of `cell` would still reach each other if it were blocked.
/// Only ways within 7 cells count, so it takes constant time and errs on the safe side. With
/// `by_ring`, only ways through the eight cells round it do.
bool can_block(const Mask& walkable, Cell cell, bool by_ring = false);

/// One cell of a thing that covers several.
struct Part {
  /// From the place where the thing is put.
  Cell offset;
  bool blocks = false;
};

/// The same for all the parts of a thing at `origin` that block. Only ways within 3 cells of the
/// thing count.
bool can_block(const Mask& walkable, Cell origin, std::span<const Part> parts);

/// The first of the sites `within` a rectangle that are nearest to `target`.
std::optional<Cell> nearest(Cell target, const Mask& sites, Rect within);

/// Decides where things may stand: on free cells that are no door or landmark, and if they block,
/// where they cut nothing off and close no passage whose width an earlier stage has promised.
class Ground {
 public:
  /// A stage's claim on the layers that placing changes. The layers that it creates hold things.
  struct Layers {
    explicit Layers(Declaration& declare);

    Writes<Mask> free;
    Writes<Mask> walkable;
    /// That of `one_piece`, if an earlier stage promised a width.
    std::optional<Promise> width;
    std::optional<Reads<Points>> locks;
    bool has_doors = false;
    bool has_landmarks = false;
  };

  Ground(Run& run, const Layers& layers);

  const Mask& free() const { return free_; }
  const Mask& walkable() const { return walkable_; }

  /// Whether a Painter may put the brush on this cell.
  bool allows(Cell cell, const Brush& brush) const {
    return brush.size == Size{1, 1} ? allows(cell, brush.blocks) : allows_large(cell, brush);
  }
  bool allows(Cell cell, bool blocks) const {
    if (!free_.test(cell) || (blocks && !can_block(walkable_, cell, endless_))) return false;
    return !careful_ || spares(cell, std::array{Part{{}, blocks}});
  }
  /// For a thing of several cells.
  bool allows(Cell origin, std::span<const Part> parts) const;

  /// For a thing that the stage draws itself. Takes the cell if that is allowed, and makes it
  /// unwalkable if the thing `blocks`.
  bool place(Cell cell, bool blocks) {
    if (!allows(cell, blocks)) return false;
    free_.clear(cell);
    if (blocks) walkable_.clear(cell);
    return true;
  }
  /// The same for a thing of several cells, which is placed whole or not at all.
  bool place(Cell origin, std::span<const Part> parts);

 private:
  bool allows_large(Cell origin, const Brush& brush) const;
  /// Whether the parts keep off doors and landmarks, and keep the locks sound and the width.
  bool spares(Cell origin, std::span<const Part> parts) const;

  const Run& run_;
  Mask& free_;
  Mask& walkable_;
  const std::optional<Promise>& width_;
  /// Where the width does not matter, once that is needed.
  mutable std::optional<Mask> overwritten_;
  /// The doors and the landmarks.
  Mask spared_;
  LockedCells locks_;
  bool careful_;
  /// There, things that are close together must not depend on each other.
  bool endless_;
};

/// Draws cells of a mask uniformly, while the mask may lose cells. It guesses while guesses hit,
/// and then lists what is left: quick on open ground, and certain to end on crowded ground.
class Picker {
 public:
  Picker(const Mask& cells, Random& random) : Picker(cells, cells.bounds(), random) {}
  Picker(const Mask& cells, Rect within, Random& random)
      : cells_(cells), within_(within.clipped(cells.bounds())), random_(random) {}

  /// Calls `accept` with random cells until it returns true. Empty once every cell was tried.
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
