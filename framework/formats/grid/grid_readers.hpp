// What the readers of each kind of drawing share.
#pragma once

#include "mapstage/grid_file.hpp"

namespace mapstage {

/// Throws ConfigError unless a drawing of this size is within the limits, and not empty.
Size checked_grid_size(std::int64_t width, std::int64_t height, const std::string& path);

/// Appends to `grid.symbols`, and returns the index.
std::uint16_t add_symbol(Grid& grid, Symbol symbol, const std::string& path);

Grid parse_png_grid(std::string_view bytes, const Legend& palette, const std::string& path);

}  // namespace mapstage
