// The whole library, for a program that generates maps.
#pragma once

#include <string_view>

#include "mapstage/config_file.hpp"
#include "mapstage/format.hpp"
#include "mapstage/pipeline.hpp"

namespace mapstage {

std::string_view version();

/// Every built-in stage and metric. Add your own to the result.
Registry builtin_registry();

}  // namespace mapstage
