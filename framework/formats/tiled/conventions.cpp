#include "tiled/conventions.hpp"

#include <algorithm>

#include "mapstage/names.hpp"

namespace mapstage::tiled {

std::optional<bool> stated_blocking(Node node) {
  for (const std::string_view name : {"blocks", "solid", "collides", "walkable"}) {
    const std::string said = lower_case(property(node, name).text());
    if (said == "true" || said == "1") return name != "walkable";
    if (said == "false" || said == "0") return name == "walkable";
  }
  return std::nullopt;
}

bool layer_blocks(Node layer) {
  const std::string name = lower_case(text(layer, "name"));
  constexpr std::array<std::string_view, 6> names{"blocked",   "collision", "collisions",
                                                  "obstacles", "towers",    "walls"};
  return stated_blocking(layer).value_or(std::count(names.begin(), names.end(), name) > 0);
}

}  // namespace mapstage::tiled
