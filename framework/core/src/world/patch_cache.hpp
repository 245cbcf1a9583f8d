// The rectangles of an endless world that have been made so far, within a limit of memory.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "mapstage/layers.hpp"

namespace mapstage {

/// A rectangle as one pass over the world left it.
struct Patch {
  Rect rect;
  /// By slot. They may reach past the rectangle, where they mean nothing.
  std::vector<LayerData> layers;
};

/// The part of a patch that is asked for.
struct Cutting {
  std::shared_ptr<const Patch> patch;
  Rect rect;
};

/// For many threads at once. When it is full, the patches that have waited longest go.
class PatchCache {
 public:
  explicit PatchCache(std::size_t limit) : limit_(limit) {}

  /// Appends what it has of `rect` to `found`, with no overlap, and returns the rest.
  std::vector<Rect> find(std::size_t pass, Rect rect, std::vector<Cutting>& found);
  /// The limits count for each of the `threads` that are at work, or one would push out what
  /// another is about to need.
  void add(std::size_t pass, std::shared_ptr<const Patch> patch, std::size_t threads);

 private:
  struct Kept {
    std::size_t pass;
    Rect rect;
    std::shared_ptr<const Patch> patch;
    std::size_t bytes;
    std::uint64_t last_used;
  };

  const std::size_t limit_;
  std::mutex mutex_;
  /// The newest is last.
  std::vector<Kept> kept_;
  std::size_t bytes_ = 0;
  std::uint64_t clock_ = 0;
};

}  // namespace mapstage
