// Turns a config's stages into steps, and finds every problem on the way.
#pragma once

#include <string>
#include <vector>

#include "mapstage/pipeline.hpp"

namespace mapstage {

/// The keys that every stage has, beside its own settings.
struct CommonKeys {
  explicit CommonKeys(Settings& settings);

  std::optional<std::string> use;
  std::optional<std::string> id;
  std::optional<int> revision;
};

struct Assembly {
  std::vector<Step> steps;
  Blueprint blueprint;
  /// Each stage's resolved keys.
  Value::List resolved;
  std::vector<Problem> problems;
};

/// `blueprint` has the meanings to start from.
Assembly assemble(const Config& config, const Registry& registry, Blueprint blueprint);

}  // namespace mapstage
