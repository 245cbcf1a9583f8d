#include "tiled/look.hpp"

#include <fmt/format.h>

#include <charconv>

#include "mapstage/grid_file.hpp"
#include "tiled/drawn.hpp"

namespace mapstage::tiled {
namespace {

/// Reads "#rrggbb" or "#aarrggbb". Tiled ignores anything else.
Tint parse_tint(std::string_view colour) {
  if (colour.starts_with('#')) colour.remove_prefix(1);
  std::uint32_t bits = 0;
  const char* end = colour.data() + colour.size();
  if ((colour.size() != 6 && colour.size() != 8) ||
      std::from_chars(colour.data(), end, bits, 16).ptr != end)
    return no_tint;
  const auto channel = [&](int shift) { return (bits >> shift & 255) / 255.0; };
  return {channel(16), channel(8), channel(0), colour.size() == 8 ? channel(24) : 1};
}

}  // namespace

LayerLook look_of(Node layer) {
  LayerLook look = is(layer.parent(), "group") ? look_of(layer.parent()) : LayerLook{};
  look.visible = look.visible && is_visible(layer);
  look.offset = look.offset + Position{real(layer, "offsetx"), real(layer, "offsety")};
  constexpr double farthest = 1e9;
  look.offset = {std::clamp(look.offset.x, -farthest, farthest),
                 std::clamp(look.offset.y, -farthest, farthest)};
  const Tint own = parse_tint(text(layer, "tintcolor"));
  for (std::size_t i = 0; i < own.size(); ++i) look.tint[i] *= own[i];
  look.tint[3] *= std::clamp(real(layer, "opacity", 1), 0.0, 1.0);
  return look;
}

void move_layer(Node layer, Position by) {
  if (by.x != 0) set(layer, "offsetx", fmt::format("{:.12g}", real(layer, "offsetx") + by.x));
  if (by.y != 0) set(layer, "offsety", fmt::format("{:.12g}", real(layer, "offsety") + by.y));
}

}  // namespace mapstage::tiled

namespace mapstage {

std::map<std::string, LayerLook> layer_looks(const MapContext& map) {
  std::map<std::string, LayerLook> looks;
  if (!map.find_layer(drawn_layer)) return looks;
  const tiled::Drawn drawn(map);
  for (const Layer& layer : map.layers()) {
    if (const LayerLook look = tiled::look_of(drawn.layer(layer.name)); look != LayerLook{})
      looks[layer.name] = look;
  }
  return looks;
}

}  // namespace mapstage
