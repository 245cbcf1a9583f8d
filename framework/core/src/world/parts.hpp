// Putting a window of an endless world together from parts.
#pragma once

#include <span>

#include "mapstage/map_context.hpp"

namespace mapstage {

/// Adds what `from` has in `part` to `to`, which is empty there and covers `bounds`. A region or a
/// path comes whole, with the part that holds its first cell within the bounds, and so comes once.
void paste(const LayerData& from, Rect part, Rect bounds, LayerData& to);

/// Orders points, regions and paths by position, so that it does not matter how they came.
void put_in_order(LayerData& data);

/// Orders a window's lists, gives its points and regions their ids, and orders the tiles that
/// follow the first `declared` of a legend, dropping those that are not in use.
void finish(Layer& layer, std::size_t declared);

/// About how much memory a layer takes.
std::size_t bytes_of(const LayerData& data);

}  // namespace mapstage
