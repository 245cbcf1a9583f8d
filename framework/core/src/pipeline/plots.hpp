// Runs a step in the plots of its group, or of its own `within`.
#pragma once

#include "mapstage/pipeline.hpp"

namespace mapstage {

/// `run` is the step's turn on the whole map. The steps of its groups must have had theirs.
void run_in_plots(const Step& step, std::size_t index, Run& run);

/// The plots that a step found on this map, in which its members run.
std::vector<Plot>& plots_of_step(const MapContext& map, std::size_t index);

}  // namespace mapstage
