// One step of a pipeline that works round kept cells.
#pragma once

#include "keep/support/kept_map.hpp"

namespace mapstage {
struct Step;
}

namespace mapstage::stages::keep {

/// What is known of the finished pipeline.
struct Outlook {
  std::vector<LayerSpec> layers;
  std::vector<PromiseSpan> promises;
  std::optional<Mirror> mirror;
};

/// Has `work` do the step. It then puts the kept cells back, joins what they have cut off, and
/// repairs the promises. Fails the run if one of those cannot hold.
void guard_step(const Outlook& outlook, const KeptMap& kept, const Step& step, std::size_t index,
                Run& run, const std::function<void()>& work);

}  // namespace mapstage::stages::keep
