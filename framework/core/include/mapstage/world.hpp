// An endless world: a pipeline with `size: endless`, and a seed.
#pragma once

#include <memory>

#include "mapstage/pipeline.hpp"

namespace mapstage {

/// None of these changes a window's cells.
struct WindowOptions {
  /// A large window is made in chunks of this side, which `thread_limit` threads share.
  int chunk = 512;
  /// Whether the window gets `MapContext::surroundings`. Without them, the tiles that are chosen
  /// along its edge may not match those of the next window.
  bool surroundings = true;
  /// Asked on every thread. Returning true ends the call with Cancelled.
  std::function<bool()> cancelled{};
};

/// Throws ConfigError if the window is empty, too large, or too far out.
void check_window(Rect window);

/// Any window equals the same part of any larger one. A world keeps what neighbouring windows
/// share, within a limit. Many threads may use it at once, and its copies share that memory.
class World {
 public:
  static constexpr std::size_t default_cache_bytes = std::size_t{96} << 20;

  /// Throws ConfigError unless the pipeline is endless.
  World(const Pipeline& pipeline, Seed seed, std::size_t cache_bytes = default_cache_bytes);

  /// A map whose playing area and bounds are `window`, in the world's coordinates.
  ///
  /// It has the points within the window, and the whole of each region and path that touches it,
  /// from the top left on. Each point and region has the property `id`. Each tile layer's legend
  /// starts with all the tiles that stages declare for it, and so is the same in every window.
  MapContext window(Rect window, const WindowOptions& options = {}) const;
  /// The same into `map`, reusing its memory.
  void window(Rect window, MapContext& map, const WindowOptions& options = {}) const;
  /// The same, with hooks that see the window after each step. It is much slower.
  void trace(Rect window, MapContext& map, const Hooks& hooks) const;

  /// The cell that `spawns` found for the player, or else (0, 0).
  Cell start(const std::function<bool()>& cancelled = {}) const;
  /// The window that `Pipeline::run` makes.
  Rect home(const std::function<bool()>& cancelled = {}) const;

  /// Makes the window whole and in parts, stage by stage. Throws a GenerationError that names the
  /// first stage for which they differ: it has declared too small a reach.
  void check_reaches(Rect window, const std::function<bool()>& cancelled = {}) const;

  const Pipeline& pipeline() const;
  const Seed& seed() const;

  class Runner;

 private:
  std::shared_ptr<Runner> runner_;
};

}  // namespace mapstage
