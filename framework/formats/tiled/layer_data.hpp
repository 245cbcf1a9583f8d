// The cells of a tile layer in a Tiled file.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "tiled/element.hpp"

namespace mapstage::tiled {

/// A tile's number among all the tilesets of a map, with its flips in the top bits. 0 is no tile.
using Gid = std::uint32_t;
/// Tiled's flags, in the order horizontal, vertical, diagonal.
inline constexpr std::array<Gid, 3> gid_flips{0x80000000, 0x40000000, 0x20000000};
/// The bits that are no flags.
inline constexpr Gid gid_number = 0x0fffffff;

/// The attribute `gid`; 0 if there is none. Throws ConfigError.
Gid gid_of(Node element);

/// The `count` cells in `holder`, which is the element `data` or one of its chunks. Never takes
/// more memory than they need. Throws ConfigError.
std::vector<Gid> decode_cells(Node data, Node holder, std::size_t count);

/// A layer's cells as base64 of zlib. `fill` gives the rows, top first. `sparse` says that most
/// cells are empty.
std::string encode_cells(Size size, bool sparse,
                         const std::function<void(int row, std::span<Gid> cells)>& fill);

}  // namespace mapstage::tiled
