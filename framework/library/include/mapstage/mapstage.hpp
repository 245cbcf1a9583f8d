// The whole library, for a program that generates maps.
#pragma once

#include <string_view>

#include "mapstage/config_file.hpp"
#include "mapstage/parallel.hpp"
#include "mapstage/pipeline.hpp"
#include "mapstage/save.hpp"
#include "mapstage/world.hpp"

namespace mapstage {

std::string_view version();

/// Every built-in stage, metric, format and meaning. Add your own to the result.
Registry builtin_registry();

}  // namespace mapstage
