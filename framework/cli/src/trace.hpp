#pragma once

#include <string>

#include "mapstage/mapstage.hpp"

namespace mapstage::cli {

/// Runs the pipeline into `map`, saving a picture after every stage and a table of the stages'
/// times in `folder`. If a stage fails, what came before it is kept.
void run_traced(const Pipeline& pipeline, const Seed& seed, const WriteOptions& options,
                const std::string& folder, MapContext& map);

}  // namespace mapstage::cli
