#include "recording.hpp"

#include <algorithm>
#include <chrono>

namespace mapstage::preview {

Recording::Recording(const Pipeline& pipeline, const Seed& seed,
                     const std::function<bool()>& cancelled) {
  using Clock = std::chrono::steady_clock;
  MapContext map;
  Clock::time_point start;
  Hooks hooks{.cancelled = cancelled};
  hooks.before_step = [&](std::size_t index) {
    for (const LayerUse& use : pipeline.steps()[index].layers) {
      if (use.writes() && use.slot && *use.slot < map.layers().size())
        earlier_.push_back({index - 1, *use.slot, map.layers()[*use.slot].data});
    }
    start = Clock::now();
  };
  hooks.after_step = [&](std::size_t /*index*/, const MapContext& so_far) {
    microseconds_.push_back(
        std::chrono::duration<double, std::micro>(Clock::now() - start).count());
    layer_counts_.push_back(so_far.layers().size());
  };
  pipeline.run(seed, map, hooks);
  // A copy leaves the stages' working memory behind.
  finished_ = std::make_shared<MapContext>(map);
}

std::shared_ptr<const MapContext> Recording::after(std::size_t step) const {
  if (step + 1 >= layer_counts_.size()) return finished_;
  const std::lock_guard lock(mutex_);
  if (recent_ && recent_step_ == step) return recent_;

  const auto map = std::make_shared<MapContext>(finished_->frame(), finished_->seed(),
                                                finished_->shared_meanings());
  for (std::size_t slot = 0; slot < layer_counts_[step]; ++slot) {
    const Layer& last = finished().layers()[slot];
    const auto then = std::find_if(earlier_.begin(), earlier_.end(), [&](const Earlier& layer) {
      return layer.slot == slot && layer.step >= step;
    });
    map->add(last.spec()).data = then == earlier_.end() ? last.data : then->data;
  }
  recent_step_ = step;
  return recent_ = map;
}

}  // namespace mapstage::preview
