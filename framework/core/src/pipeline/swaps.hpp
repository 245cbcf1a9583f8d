// What a stage takes over from the one that it was swapped for.
#pragma once

#include <optional>

#include "mapstage/config.hpp"
#include "mapstage/registry.hpp"

namespace mapstage {

/// The stage's keys, without those that only the stage it was swapped from has.
Value keys_for(const StageConfig& config, const StageType& type, const Registry& registry);

/// The config in which each swapped stage also keeps the old one's default names, and the flags
/// that it had on. These say which tiles and layers it makes. Empty if that changes nothing.
std::optional<Config> with_old_defaults(Config config, const Registry& registry);

}  // namespace mapstage
