// What is allowed in a config, but seldom meant.
#pragma once

#include <set>

#include "mapstage/pipeline.hpp"
#include "mapstage/registry.hpp"

namespace mapstage {

/// To show before any map is made: what the stages warn of, and each meaning of the config whose
/// tile in a Tiled tileset collides beyond its footprint. `registry` is the pipeline's. A tileset
/// that cannot be read is left for the writers to report.
std::vector<std::string> warnings_of(const Pipeline& pipeline, const Registry& registry,
                                     const WriteOptions& options);

/// Those of the pipeline's registry, with the config's own.
Meanings config_meanings(const Pipeline& pipeline, const Registry& registry);

/// Every text in the settings of the stages, in lower case. Any of them may name a meaning.
std::set<std::string> config_words(const Pipeline& pipeline);

/// For the meaning `name`, whose tile needs a larger footprint than it has. `tile` starts the text,
/// as in "the Tiled tile".
std::string misfit_warning(std::string_view tile, std::string_view name, Size needed,
                           const Meanings& meanings);

}  // namespace mapstage
