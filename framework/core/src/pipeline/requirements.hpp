// The retries behind a config's `require`.
#pragma once

#include <functional>
#include <span>

#include "mapstage/condition.hpp"

namespace mapstage {

/// Calls `make`, which fills `map` from the number that it is given, until the map meets every
/// condition, and returns the number that did it. The first number is the seed's own. A stage's
/// failure is one more miss. After `max_attempts` misses it throws a GenerationError that sums
/// them up.
std::uint64_t attempt_until_met(std::span<const Condition> conditions, int max_attempts,
                                const Seed& seed, const MapContext& map,
                                const std::function<void(std::uint64_t)>& make);

}  // namespace mapstage
