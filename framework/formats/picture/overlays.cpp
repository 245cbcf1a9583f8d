#include "picture/overlays.hpp"

#include <limits>

namespace mapstage::picture {
namespace {

constexpr Rgba ink{34, 29, 46, 255};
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

/// Calls `visit(cell, square)` for each cell that has pixels of its own.
template <class Visit>
void for_each_shown(const PictureScale& scale, Visit visit) {
  for (int y = scale.window.y, top = 0; y < scale.window.bottom();
       y += scale.cells, top += scale.pixels) {
    for (int x = scale.window.x, left = 0; x < scale.window.right();
         x += scale.cells, left += scale.pixels) {
      visit(Cell{x, y}, Rect{left, top, scale.pixels, scale.pixels});
    }
  }
}

/// The strip along one side of a square.
Rect strip(Rect square, std::size_t side, int thickness) {
  const Cell step = steps[side];
  return {step.x > 0 ? square.right() - thickness : square.x,
          step.y > 0 ? square.bottom() - thickness : square.y,
          step.x == 0 ? square.width : thickness, step.y == 0 ? square.height : thickness};
}

Pixel centre(const PictureScale& scale, Cell cell) {
  const Pixel corner = scale.corner(cell);
  return {corner.x + scale.pixels / 2, corner.y + scale.pixels / 2};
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
    return mask.bounds().contains(cell) && mask.test_near(cell) != inverted;
  };
  const Rgba colour = colour_of(overlay);
  const Rgba tint = faded(colour, overlay.bold ? 110 : 44);
  const int edge = stroke(overlay.scale);
  for_each_shown(overlay.scale, [&](Cell cell, Rect square) {
    if (!marked(cell)) return;
    fill(overlay.image, square, tint);
    if (square.width < 4) return;
    for (std::size_t side = 0; side < steps.size(); ++side) {
      if (!marked(cell + steps[side])) fill(overlay.image, strip(square, side, edge), colour);
    }
  });
}

void draw_field(const Overlay& overlay, const Field& field) {
  std::int64_t low = std::numeric_limits<std::int32_t>::max();
  std::int64_t high = std::numeric_limits<std::int32_t>::min();
  for_each_shown(overlay.scale, [&](Cell cell, Rect /*square*/) {
    low = std::min<std::int64_t>(low, field.get(cell));
    high = std::max<std::int64_t>(high, field.get(cell));
  });
  const std::int64_t range = std::max<std::int64_t>(1, high - low);
  const auto level = [&](Cell cell) { return int((field.get(cell) - low) * 255 / range); };
  const PictureScale& scale = overlay.scale;
  for_each_shown(scale, [&](Cell cell, Rect square) {
    if (overlay.bold) return fill(overlay.image, square, faded(heat(level(cell)), 230));
    // Contour lines leave the map under them as it is.
    constexpr int band = 52;
    for (std::size_t side = 0; side < steps.size(); ++side) {
      const Cell next = cell + Cell{steps[side].x * scale.cells, steps[side].y * scale.cells};
      if (scale.window.contains(next) && level(next) / band < level(cell) / band) {
        fill(overlay.image, strip(square, side, stroke(scale)), faded(heat(level(cell)), 200));
      }
    }
  });
}

void draw_regions(const Overlay& overlay, const Regions& regions) {
  const PictureScale& scale = overlay.scale;
  const Rgba colour = colour_of(overlay);
  for (const Region& region : regions) {
    const Rect cells = region.rect.clipped(scale.window.grown(scale.cells));
    if (cells.empty()) continue;
    const Pixel first = scale.corner({cells.x, cells.y});
    const Pixel last = scale.corner({cells.right() - 1, cells.bottom() - 1});
    const Rect rect{first.x, first.y, last.x - first.x + scale.pixels,
                    last.y - first.y + scale.pixels};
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
  if (scale.pixels >= 8) pass(thickness + 2, ink);
  pass(thickness, overlay.role == Role::way ? Rgba{242, 220, 170, 255} : colour_of(overlay));
}

void draw_marks(const Overlay& overlay, std::span<const Cell> cells, const Sprite* sprite) {
  const int side = mark_side(overlay.scale, cells.size());
  for (const Cell cell : cells) {
    if (!overlay.scale.window.contains(cell)) continue;
    const Pixel middle = centre(overlay.scale, cell);
    // A mark that is larger than its cell is kept whole at the picture's edge.
    const auto place = [&](int at, int room) {
      return std::max(0, std::min(at - side / 2, room - side));
    };
    const Rect square{place(middle.x, overlay.image.width), place(middle.y, overlay.image.height),
                      side, side};
    if (overlay.bold && side >= 8) disc(overlay.image, square.grown(side / 4), faded(white, 130));
    if (sprite) {
      stamp(overlay.image, {square.x, square.y}, *sprite);
      continue;
    }
    const int ring = side / 12;
    disc(overlay.image, square.grown(-2 * ring), ink);
    disc(overlay.image, square.grown(-2 * ring - (ring + 1) / 2), white);
    disc(overlay.image, square.grown(-3 * ring - (ring + 1) / 2), colour_of(overlay));
  }
}

}  // namespace mapstage::picture
