#include <algorithm>
#include <cmath>

#include "mapstage/picture.hpp"
#include "tiled/drawn.hpp"

namespace mapstage {
namespace {

/// The window in blocks, counted from its own corner.
Rect blocks_of(const PictureScale& scale) {
  const auto blocks = [&](int length) { return (length + scale.cells - 1) / scale.cells; };
  return {0, 0, blocks(scale.window.width), blocks(scale.window.height)};
}

Rect picture_box(const PictureScale& scale) { return scale.projection().box(blocks_of(scale)); }

}  // namespace

Size PictureScale::size() const {
  const Rect all = picture_box(*this);
  return {all.width, all.height};
}

Pixel PictureScale::corner(Cell cell) const {
  const auto block = [&](int offset) { return offset / cells - (offset % cells < 0 ? 1 : 0); };
  const Cell at{block(cell.x - window.x), block(cell.y - window.y)};
  if (orientation == Orientation::orthogonal) return {at.x * pixels, at.y * pixels_down};
  return {(at.x - at.y + blocks_of(*this).height - 1) * pixels >> 1,
          (at.x + at.y) * pixels_down >> 1};
}

Position PictureScale::to_pixels(Position at) const {
  const Position pixel =
      projection().to_pixels({(at.x - window.x) / cells, (at.y - window.y) / cells});
  return {pixel.x - picture_box(*this).x, pixel.y};
}

Position PictureScale::to_cells(Position pixel) const {
  const Position at = projection().to_cells({pixel.x + picture_box(*this).x, pixel.y});
  return {at.x * cells + window.x, at.y * cells + window.y};
}

Rect PictureScale::cells_under(Rect area, Rect bounds) const {
  // From the window's corner, which may lie farther out than a Transform reaches.
  PictureScale local = *this;
  local.window = window.moved({-window.x, -window.y});
  const Position origin = local.to_cells({});
  const Rect near =
      Transform{local.to_cells({1, 0}) - origin, local.to_cells({0, 1}) - origin, origin}
          .box(area)
          .moved({window.x, window.y})
          .grown(orientation == Orientation::isometric ? cells : 0)
          .clipped(bounds);
  // It starts at a cell that stands for its block.
  const auto skipped = [&](int offset) { return (cells - offset % cells) % cells; };
  const Cell skip{skipped(near.x - window.x), skipped(near.y - window.y)};
  return {near.x + skip.x, near.y + skip.y, near.width - skip.x, near.height - skip.y};
}

PictureScale picture_scale(const MapContext& map, const Tileset& tileset,
                           const PictureOptions& options) {
  constexpr int longest_side = 8192;
  const Projection art = tiled::drawn_projection(map, tileset.projection());
  const Rect window = options.window.value_or(map.frame().bounds).clipped(map.frame().bounds);
  const double aspect = double(art.cell.height) / std::max(1, art.cell.width);
  const int diagonal = (window.width + window.height + 1) / 2;
  const Size across =
      art.isometric() ? Size{diagonal, diagonal} : Size{window.width, window.height};
  // The picture's longer side, in widths of a cell.
  const int cells = std::max({across.width, int(std::ceil(across.height * aspect)), 1});
  const int room = std::clamp(options.largest_side, 1, longest_side);
  const int least = art.isometric() ? 2 : 1;
  if (const int side = std::max(across.width, across.height) * least; side > room || cells > room)
    return {window, least, (side + room - 1) / room, art.orientation, 1};

  // Doubling or halving keeps art crisp. Small pictures need every pixel more than they need that.
  const int most = std::max(least, std::min(options.largest_cell, room / cells));
  int crisp = std::max(1, art.cell.width);
  while (crisp * 2 <= most) crisp *= 2;
  while (crisp > most && crisp % 2 == 0) crisp /= 2;
  int pixels = crisp <= most && (crisp >= 16 || crisp * cells >= 1024) ? crisp : most;
  // Neighbouring diamonds are half a cell apart, which should be whole pixels.
  const bool evens = art.isometric() && pixels != art.cell.width;
  if (evens) pixels = std::max(2, pixels / 4 * 4);
  const int down = int(pixels * aspect + 1e-9);
  return {window, pixels, 1, art.orientation, std::max(1, evens ? down / 2 * 2 : down)};
}

}  // namespace mapstage
