// The parts of an endless world that a page looks at.
#pragma once

#include <mutex>

#include "mapstage/world.hpp"

namespace mapstage::preview {

/// Safe on many threads at once.
class WorldViews {
 public:
  /// A window that a page asks for has at most this many cells along a side.
  static constexpr int max_side = 4096;

  /// Makes the pipeline's own window, and throws what that throws.
  WorldViews(const Pipeline& pipeline, const Seed& seed, const std::function<bool()>& cancelled);

  const MapContext& home() const { return home_; }

  /// Exactly these cells of the finished world. Throws ConfigError past a limit.
  MapContext window(Rect cells, const std::function<bool()>& cancelled) const;
  /// A map that has these cells and perhaps more, as the step of this index left them.
  std::shared_ptr<const MapContext> around(Rect cells, std::size_t step,
                                           const std::function<bool()>& cancelled) const;

 private:
  World world_;
  MapContext home_;

  /// The last large answer of `around`, since pointing and the choice of layers ask for its cells
  /// again.
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const MapContext> recent_;
  mutable std::size_t recent_step_ = 0;
};

/// The cells that a picture of `window` shows, with those whose art may reach into it.
Rect cells_in_picture(Rect window, bool isometric);

}  // namespace mapstage::preview
