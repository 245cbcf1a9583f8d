#include "picture/overlays.hpp"

#include <limits>

namespace mapstage::picture {
namespace {

constexpr Rgba near_black{34, 29, 46, 255};
constexpr Rgba white{255, 250, 240, 255};

/// None is green, which would be lost on grass.
constexpr std::array<Rgba, 7> layer_colours{{{255, 84, 160, 255},
                                             {255, 150, 40, 255},
                                             {60, 220, 255, 255},
                                             {180, 110, 255, 255},
                                             {255, 224, 70, 255},
                                             {70, 120, 255, 255},
                                             {255, 80, 70, 255}}};

Rgba colour_of(const Overlay& overlay) {
  if (overlay.role == Role::walkable) return layer_colours[6];
  if (overlay.role == Role::safe) return layer_colours[2];
  if (overlay.role == Role::free) return layer_colours[4];
  return layer_colours[hash_text(overlay.name) % layer_colours.size()];
}

/// From dark violet through orange to pale yellow, for a level from 0 to 255.
Rgba heat(int level) {
  constexpr std::array<Rgba, 5> stops{{{24, 20, 70, 255},
                                       {104, 40, 130, 255},
                                       {205, 70, 100, 255},
                                       {250, 150, 60, 255},
                                       {255, 245, 170, 255}}};
  const auto stop = std::size_t(level / 64);
  return over(faded(stops[stop + 1], std::uint8_t(level % 64 * 4)), stops[stop]);
}

int stroke(const PictureScale& scale) { return std::max(1, scale.pixels / 14); }

bool is_isometric(const PictureScale& scale) { return scale.orientation == Orientation::isometric; }

/// The cells of `bounds` that may be in the picture.
Rect shown_cells(const Overlay& overlay, Rect bounds) {
  return overlay.scale.cells_under({0, 0, overlay.image.width, overlay.image.height}, bounds);
}

/// Calls `visit(cell, box)` for each cell of `cells` that has pixels of its own.
template <class Visit>
void for_each_shown(const PictureScale& scale, Rect cells, Visit visit) {
  for (int y = cells.y; y < cells.bottom(); y += scale.cells) {
    Pixel at = scale.corner({cells.x, y});
    for (int x = cells.x; x < cells.right(); x += scale.cells, at.x += scale.pixels) {
      if (is_isometric(scale)) at = scale.corner({x, y});
      visit(Cell{x, y}, Rect{at.x, at.y, scale.pixels, scale.pixels_down});
    }
  }
}

void fill_cell(const Overlay& overlay, Rect box, Rgba colour) {
  if (!is_isometric(overlay.scale)) return fill(overlay.image, box, colour);
  // Two rows of the smallest diamonds share a row of pixels.
  box.height == 1 ? fill(overlay.image, {box.x, box.y, 1, 1}, colour)
                  : diamond(overlay.image, box, colour);
}

/// A line along one side of a cell.
void draw_side(const Overlay& overlay, Rect box, std::size_t side, Rgba colour) {
  const int thickness = stroke(overlay.scale);
  if (is_isometric(overlay.scale)) {
    const Pixel middle{box.x + box.width / 2, box.y + box.height / 2};
    const std::array<Pixel, 4> corners{
        {{middle.x, box.y}, {box.right(), middle.y}, {middle.x, box.bottom()}, {box.x, middle.y}}};
    return line(overlay.image, corners[side], corners[(side + 1) % 4], (thickness + 1) / 2, colour);
  }
  const Cell step = steps[side];
  fill(overlay.image,
       {step.x > 0 ? box.right() - thickness : box.x, step.y > 0 ? box.bottom() - thickness : box.y,
        step.x == 0 ? box.width : thickness, step.y == 0 ? box.height : thickness},
       colour);
}

void draw_slanted(const Overlay& overlay, Rect rect, Rgba colour) {
  const PictureScale& scale = overlay.scale;
  if (overlay.bold) {
    for_each_shown(scale, shown_cells(overlay, rect),
                   [&](Cell /*cell*/, Rect box) { fill_cell(overlay, box, faded(colour, 70)); });
  }
  const auto pixel = [&](int x, int y) {
    const Position at = scale.to_pixels({double(x), double(y)});
    return Pixel{int(at.x), int(at.y)};
  };
  const std::array corners{pixel(rect.x, rect.y), pixel(rect.right(), rect.y),
                           pixel(rect.right(), rect.bottom()), pixel(rect.x, rect.bottom())};
  for (std::size_t side = 0; side < corners.size(); ++side)
    line(overlay.image, corners[side], corners[(side + 1) % 4], (stroke(scale) + 1) / 2, colour);
}

Pixel centre(const PictureScale& scale, Cell cell) {
  const Pixel corner = scale.corner(cell);
  return {corner.x + scale.pixels / 2, corner.y + scale.pixels_down / 2};
}

}  // namespace

int mark_side(const PictureScale& scale, std::size_t count) {
  constexpr int largest = 32;
  const Size size = scale.size();
  // Together they cover at most this share of the picture.
  const std::int64_t area_each =
      std::int64_t{size.width} * size.height / 400 / std::int64_t(std::max<std::size_t>(count, 2));
  int side = largest;
  while (std::int64_t{side} * side > area_each) side /= 2;
  return std::max(side, scale.pixels);
}

void draw_mask(const Overlay& overlay, const Mask& mask) {
  // Of `walkable`, it is the blocked cells that tell.
  const bool inverted = overlay.role == Role::walkable;
  const auto marked = [&](Cell cell) {
    return mask.bounds().contains(cell) ? mask.test_near(cell) != inverted : overlay.endless;
  };
  const Rgba colour = colour_of(overlay);
  const Rgba tint = faded(colour, overlay.bold ? 110 : 44);
  for_each_shown(overlay.scale, shown_cells(overlay, mask.bounds()), [&](Cell cell, Rect square) {
    if (!marked(cell)) return;
    fill_cell(overlay, square, tint);
    if (square.width < 4) return;
    for (std::size_t side = 0; side < steps.size(); ++side) {
      if (!marked(cell + steps[side])) draw_side(overlay, square, side, colour);
    }
  });
}

void draw_field(const Overlay& overlay, const Field& field) {
  std::int64_t low = std::numeric_limits<std::int32_t>::max();
  std::int64_t high = std::numeric_limits<std::int32_t>::min();
  const Rect shown = shown_cells(overlay, field.bounds());
  for_each_shown(overlay.scale, shown, [&](Cell cell, Rect /*square*/) {
    low = std::min<std::int64_t>(low, field.get(cell));
    high = std::max<std::int64_t>(high, field.get(cell));
  });
  const std::int64_t range = std::max<std::int64_t>(1, high - low);
  const auto level = [&](Cell cell) { return int((field.get(cell) - low) * 255 / range); };
  const PictureScale& scale = overlay.scale;
  for_each_shown(scale, shown, [&](Cell cell, Rect square) {
    if (overlay.bold) return fill_cell(overlay, square, faded(heat(level(cell)), 230));
    // Contour lines leave the map under them as it is.
    constexpr int band = 52;
    for (std::size_t side = 0; side < steps.size(); ++side) {
      const Cell next = cell + Cell{steps[side].x * scale.cells, steps[side].y * scale.cells};
      if (shown.contains(next) && level(next) / band < level(cell) / band) {
        draw_side(overlay, square, side, faded(heat(level(cell)), 200));
      }
    }
  });
}

void draw_regions(const Overlay& overlay, const Regions& regions) {
  const PictureScale& scale = overlay.scale;
  const Rgba colour = colour_of(overlay);
  for (const Region& region : regions) {
    if (is_isometric(scale)) {
      draw_slanted(overlay, region.rect, colour);
      continue;
    }
    const Rect cells = region.rect.clipped(scale.window.grown(scale.cells));
    if (cells.empty()) continue;
    const Pixel first = scale.corner({cells.x, cells.y});
    const Pixel last = scale.corner({cells.right() - 1, cells.bottom() - 1});
    const Rect rect{first.x, first.y, last.x - first.x + scale.pixels,
                    last.y - first.y + scale.pixels_down};
    if (overlay.bold) fill(overlay.image, rect, faded(colour, 70));
    frame(overlay.image, rect, stroke(scale), colour);
  }
}

void draw_lines(const Overlay& overlay, const Paths& paths) {
  const PictureScale& scale = overlay.scale;
  const auto pass = [&](int width, Rgba colour) {
    for (std::size_t index = 0; index < paths.size(); ++index) {
      const std::span<const Cell> path = paths[index];
      for (std::size_t i = 0; i < path.size(); ++i) {
        line(overlay.image, centre(scale, path[i == 0 ? 0 : i - 1]), centre(scale, path[i]), width,
             colour);
      }
    }
  };
  const int thickness = std::max(stroke(scale), 1 + overlay.image.width / 1024);
  if (scale.pixels >= 8) pass(thickness + 2, near_black);
  pass(thickness, overlay.role == Role::way ? Rgba{242, 220, 170, 255} : colour_of(overlay));
}

void draw_marks(const Overlay& overlay, std::span<const Cell> cells, Marker marker) {
  const int side = std::max(
      1, mark_side(overlay.scale, cells.size()) * (is_isometric(overlay.scale) ? 5 : 8) / 8);
  const Rect all{0, 0, overlay.image.width, overlay.image.height};
  for (const Cell cell : cells) {
    const Pixel middle = centre(overlay.scale, cell);
    if (!all.contains({middle.x, middle.y})) continue;
    // A mark that is larger than its cell is kept whole at the picture's edge.
    const auto place = [&](int at, int room) {
      return std::max(0, std::min(at - side / 2, room - side));
    };
    const Rect square{place(middle.x, all.width), place(middle.y, all.height), side, side};
    if (overlay.bold && side >= 8) disc(overlay.image, square.grown(side / 4), faded(white, 130));
    if (marker.sprite) {
      stamp(overlay.image,
            {square.x + side / 2 - marker.foot.x, square.y + side / 2 - marker.foot.y},
            *marker.sprite);
      continue;
    }
    const int ring = side / 12;
    disc(overlay.image, square.grown(-2 * ring), near_black);
    disc(overlay.image, square.grown(-2 * ring - (ring + 1) / 2), white);
    disc(overlay.image, square.grown(-3 * ring - (ring + 1) / 2), colour_of(overlay));
  }
}

}  // namespace mapstage::picture
