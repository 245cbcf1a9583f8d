// Makes any rectangle of an endless world, pass by pass, from what is cached and what is not.
#pragma once

#include <atomic>
#include <map>

#include "mapstage/world.hpp"
#include "patch_cache.hpp"
#include "steps.hpp"

namespace mapstage {

/// For many threads at once. Each brings a map to work in.
class World::Runner {
 public:
  /// See `Steps::passes` for `margin`.
  Runner(const Steps& steps, int margin, std::size_t cache_bytes);

  const Steps& steps() const { return steps_; }
  const std::vector<Pass>& passes() const { return passes_; }

  /// For each slot, where its cells in a rectangle are. Those that were not asked for have none.
  using Sources = std::vector<std::vector<Cutting>>;
  /// The `wanted` layers as they are before a pass.
  Sources gather(std::size_t pass, Rect rect, const std::vector<bool>& wanted, MapContext& work,
                 const Hooks& hooks);

  /// Leaves `map` with all that the pass writes, or with `all` every layer, right within `wanted`.
  void make(std::size_t pass, Rect wanted, MapContext& map, const Hooks& hooks, bool all = false);

  /// What a step's `seek` finds, unless that cannot lie in `rect`.
  std::optional<Cell> found(std::size_t step, Rect rect, MapContext& work, const Hooks& hooks);

  /// A map to work in, which goes back for the next caller when it is dropped.
  std::shared_ptr<MapContext> borrow_map();

 private:
  /// Fills `map` with the layers that a pass starts from.
  void open(std::size_t pass, Rect rect, bool all, MapContext& map, const Hooks& hooks);
  std::vector<Cutting> cover(std::size_t pass, Rect rect, MapContext& work, const Hooks& hooks);
  Cell search(std::size_t step, MapContext& work, const Hooks& hooks);

  const Steps steps_;
  const std::vector<Pass> passes_;
  PatchCache cache_;
  std::mutex mutex_;
  /// By step.
  std::map<std::size_t, Cell> found_;
  std::vector<std::unique_ptr<MapContext>> spare_maps_;
  /// One for each thread that is at work on a window.
  std::atomic<std::size_t> borrowed_ = 0;
};

}  // namespace mapstage
