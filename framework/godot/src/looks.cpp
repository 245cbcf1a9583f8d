#include "looks.hpp"

#include "mapstage/layer_look.hpp"

namespace mapstage::godot {

std::map<std::string, Look> looks_of(const MapContext& map) {
  std::map<std::string, Look> looks;
  for (const auto& [name, look] : layer_looks(map))
    looks[name] = {look.visible, look.offset, look.tint};
  return looks;
}

}  // namespace mapstage::godot
