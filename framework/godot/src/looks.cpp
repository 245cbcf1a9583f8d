#include "looks.hpp"

#include "mapstage/grid_file.hpp"
#include "tiled/drawn.hpp"
#include "tiled/look.hpp"

namespace mapstage::godot {

std::map<std::string, Look> looks_of(const MapContext& map) {
  std::map<std::string, Look> looks;
  if (!map.find_layer(drawn_layer)) return looks;
  const tiled::Drawn drawn(map);
  for (const Layer& layer : map.layers()) {
    const tiled::Look given = tiled::look_of(drawn.layer(layer.name));
    if (const Look look{given.visible, given.offset, given.tint}; look != Look{})
      looks[layer.name] = look;
  }
  return looks;
}

}  // namespace mapstage::godot
