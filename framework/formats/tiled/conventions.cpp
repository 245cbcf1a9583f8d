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

std::optional<bool> said_of_layer(Node layer) {
  if (const std::optional<bool> stated = stated_blocking(layer)) return stated;
  const bool inherits = is(layer.parent(), "group") && layer_blocks(layer.parent()) == true;
  return inherits ? std::optional(true) : std::nullopt;
}

std::optional<bool> layer_blocks(Node layer) {
  const std::string name = lower_case(text(layer, "name"));
  constexpr std::array<std::string_view, 6> names{"blocked",   "collision", "collisions",
                                                  "obstacles", "towers",    "walls"};
  const std::optional<bool> said = said_of_layer(layer);
  return !said && std::ranges::count(names, name) > 0 ? true : said;
}

std::optional<std::string> spawn_named(std::string_view name) {
  std::string letters = lower_case(name);
  std::erase_if(letters, [](char c) { return c == ' ' || c == '_' || c == '-'; });
  if (letters == "enemystart") return "enemy_start";
  if (letters == "playerstart") return "player_start";
  return std::nullopt;
}

std::optional<std::string> spawn_of(Node object, std::string_view class_name) {
  for (const std::string_view word :
       {text(object, "name"), class_name, text(object.parent(), "name")}) {
    if (std::optional<std::string> spawn = spawn_named(word)) return spawn;
  }
  return std::nullopt;
}

}  // namespace mapstage::tiled
