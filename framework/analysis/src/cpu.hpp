#pragma once

#include <string>

namespace mapstage {

/// The processor's model, or "unknown".
std::string cpu_model();

}  // namespace mapstage
