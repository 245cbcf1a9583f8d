// One run of a pipeline, kept so that the map after any stage can be shown without another.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "mapstage/pipeline.hpp"

namespace mapstage::preview {

/// Safe on many threads at once.
class Recording {
 public:
  /// Runs the pipeline, and throws what that throws.
  Recording(const Pipeline& pipeline, const Seed& seed, const std::function<bool()>& cancelled);

  const MapContext& finished() const { return *finished_; }
  /// The map as the step of this index left it.
  std::shared_ptr<const MapContext> after(std::size_t step) const;
  /// How long each step took.
  const std::vector<double>& microseconds() const { return microseconds_; }

 private:
  /// A layer as one step left it, before a later step changed it.
  struct Earlier {
    std::size_t step;
    std::size_t slot;
    LayerData data;
  };

  std::shared_ptr<MapContext> finished_;
  std::vector<double> microseconds_;
  std::vector<std::size_t> layer_counts_;
  /// In the order of steps.
  std::vector<Earlier> earlier_;

  /// The last answer of `after`, since panning and pointing ask for the same step again and again.
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const MapContext> recent_;
  mutable std::size_t recent_step_ = 0;
};

}  // namespace mapstage::preview
