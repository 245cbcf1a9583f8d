// A tile whose name is a colour, as in "#ff00aa", is drawn as a square of that colour.
#pragma once

#include <optional>

#include "mapstage/map_art.hpp"

namespace mapstage {

/// The most different colours of a picture that become tiles.
inline constexpr std::size_t max_colour_tiles = 256;

/// 0xRRGGBB, if the meaning is a colour.
std::optional<std::uint32_t> colour_named(std::string_view meaning);

/// `base`, with one more atlas for the colours of the map that it has no art for. If there are
/// none, it is `base` itself. Throws ConfigError.
MapArt with_colours(const MapContext& map, MapArt base);

}  // namespace mapstage
