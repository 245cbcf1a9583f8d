// Mistakes as data, for what goes on in spite of them.
#pragma once

#include <fmt/format.h>

#include <functional>
#include <vector>

#include "mapstage/errors.hpp"

namespace mapstage::preview {

/// The problems of the config or of the seed that `work` throws, if it does.
inline std::vector<Problem> problems_of(const std::function<void()>& work) {
  try {
    work();
    return {};
  } catch (const ConfigError& error) {
    return error.problems();
  } catch (const GenerationError& error) {
    return {{{}, error.stage(), fmt::format("with seed {}, {}", error.seed(), error.cause())}};
  }
}

}  // namespace mapstage::preview
