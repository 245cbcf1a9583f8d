#include "picture/tile_painter.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <set>

#include "art/overhang.hpp"
#include "mapstage/surroundings.hpp"
#include "picture/drawing.hpp"
#include "src/reading.hpp"

namespace mapstage::picture {

/// One layer on its way into the picture.
struct TilePainter::Pass {
  LayerLook look;
  /// In the picture's pixels, from the corner of a cell's box.
  Rect reach;
  /// Whether all of its tiles wait for the other things, and whether any may.
  bool is_things = false;
  bool mingles = false;
  /// Whether its other tiles overlap, and which way x and y then run.
  bool is_ordered = false;
  Cell direction{1, 1};
  /// The tiles of walls and doors, behind which a thing can be hidden.
  std::set<std::uint64_t> standing{};
  /// By TileIndex.
  struct Known {
    const Sprite* sprite = nullptr;
    bool waits = false;
  };
  std::vector<Known> known{};
  std::deque<Sprite> tinted{};
};

TilePainter::TilePainter(Image& image, const PictureScale& scale, const MapContext& map,
                         Atlases& atlases, const tiled::Drawn& drawn)
    : image_(image), scale_(scale), map_(map), atlases_(atlases), drawn_(drawn) {
  const Tileset& tileset = atlases.tileset();
  const Projection art = tileset.projection();
  // The corners of an isometric picture would show the surroundings themselves.
  if (!art.isometric()) wider_ = with_surroundings(map);
  to_picture_ = Transform::moving(scale.to_pixels({})) *
                Transform::scaling(double(scale.pixels) / art.cell.width / scale.cells,
                                   double(scale.pixels_down) / art.cell.height / scale.cells) *
                Transform::moving(Position{} - art.to_pixels({}));
}

void TilePainter::add_tiles(const tiled::Drawn::Item& item) {
  const Tileset& tileset = atlases_.tileset();
  const Layer& layer = *item.layer;
  const auto& tiles = std::get<Tiles>(layer.data);
  Pass pass{tiled::look_of(item.element), {0, 0, scale_.pixels, scale_.pixels_down}};
  pass.known.resize(tileset.tiles().size());
  pass.mingles = pass.look.tint == no_tint && !drawn_.shows_in(tiles);
  if (!pass.mingles) flush();
  // With a few pixels a cell, order does not show, and sorting would take most of the time.
  const bool is_close = scale_.pixels > 4;
  const bool overlaps = scale_.cells == 1 && overhangs(tileset, layer);
  if (overlaps) {
    pass.reach = Transform{to_picture_.x, to_picture_.y}.box(reach_of(tileset, layer)).grown(1);
  }
  pass.is_ordered = is_close && overlaps;
  pass.mingles = pass.mingles && is_close;
  pass.is_things = pass.mingles && layer.role == Role::thing;
  for (const Tile& tile : tiles.legend()) {
    const bool may_stand =
        pass.mingles && overlaps && (map_.meanings().blocks(tile) || map_.meanings().is_door(tile));
    const TileArt* art = may_stand ? tileset.art_or_fallback(tile.name, layer.name) : nullptr;
    for (std::size_t i = 0; art && art->terrain == 0 && i < art->choices.size(); ++i) {
      const AtlasTile choice = art->choices[i].tile;
      // Lower than this, it may be a slab of ground, on which edges and bridges lie.
      if (tileset.drawn_rect(choice).y <= -tileset.tile_size.height)
        pass.standing.insert(std::bit_cast<std::uint64_t>(choice));
    }
  }
  const std::string_view order = tiled::text(drawn_.map(), "renderorder");
  pass.direction = {order.starts_with("left") ? -1 : 1, order.ends_with("up") ? -1 : 1};
  for (TileLookup& plane : wider_ ? planes_of(tileset, *wider_, wider_->get<Tiles>(layer.name))
                                  : planes_of(tileset, map_, tiles)) {
    // This small, the looks of one tile are mere noise, which is slow to compress.
    if (!is_close) plane.drop_variety();
    if (!plane.hidden()) add_plane(plane, pass);
  }
}

void TilePainter::learn(TileIndex tile, Pass& pass) {
  const Sprite* sprite =
      &atlases_.sprite(tile, {scale_.pixels, scale_.pixels_down}, scale_.cells > 1);
  // It stays in memory, and so counts for more than drawing it does.
  pixels_ += 8 * std::ssize(sprite->image.pixels);
  count_pixels({});
  if (pass.look.tint != no_tint) {
    Sprite& copy = pass.tinted.emplace_back(*sprite);
    for (Rgba& pixel : copy.image.pixels) pixel = tinted(pixel, pass.look.tint);
    copy.opaque = copy.opaque && pass.look.tint[3] == 1;
    sprite = &copy;
  }
  const auto bits = std::bit_cast<std::uint64_t>(atlases_.tileset().tiles()[tile]);
  pass.known[tile] = {sprite, pass.is_things || pass.standing.contains(bits)};
}

void TilePainter::count_pixels(Rect drawn) {
  constexpr std::int64_t max_drawn_pixels = 1'000'000'000;
  pixels_ += drawn.clipped({0, 0, image_.width, image_.height}).area();
  if (pixels_ > max_drawn_pixels)
    check_count(std::uint64_t(pixels_), max_drawn_pixels,
                "pixels of overlapping art in the picture");
}

void TilePainter::add_plane(const TileLookup& plane, Pass& pass) {
  const Projection art = atlases_.tileset().projection();
  const Position offset =
      to_picture_.step(pass.look.offset + (plane.shifted() ? art.shift() : Position{}));
  const Rect origin = Transform::moving(offset).box({});
  const Pixel moved{origin.x, origin.y};
  // Where a cell's box must be for its tile to show.
  const Rect near{scale_.pixels - pass.reach.right() - moved.x,
                  scale_.pixels_down - pass.reach.bottom() - moved.y,
                  image_.width + pass.reach.width - scale_.pixels,
                  image_.height + pass.reach.height - scale_.pixels_down};
  const bool is_exact = pass.reach.width == scale_.pixels && moved == Pixel{};
  const Rect cells = scale_.cells_under(
      is_exact ? near : Rect{near}.grown(std::max(scale_.pixels, scale_.pixels_down)),
      plane.bounds());
  if (cells.empty()) return;
  const bool isometric = art.isometric();
  const bool one_pixel = is_exact && !isometric && scale_.pixels * scale_.pixels_down == 1;
  std::vector<Held> held;
  std::vector<TileIndex> row(std::size_t((cells.width + scale_.cells - 1) / scale_.cells));
  for (int y = cells.y; y < cells.bottom(); y += scale_.cells) {
    plane.row({cells.x, y}, row, scale_.cells);
    const Pixel first = scale_.corner({cells.x, y});
    for (int column = 0; column < std::ssize(row); ++column) {
      const TileIndex tile = row[std::size_t(column)];
      if (tile == 0) continue;
      if (!pass.known[tile].sprite) learn(tile, pass);
      const Sprite* sprite = pass.known[tile].sprite;
      if (one_pixel) {
        Rgba& pixel = image_.at(first.x + column, first.y);
        pixel = sprite->opaque ? sprite->image.pixels[0] : over(sprite->image.pixels[0], pixel);
        continue;
      }
      const Cell cell{cells.x + column * scale_.cells, y};
      const Pixel box =
          isometric ? scale_.corner(cell) : Pixel{first.x + column * scale_.pixels, first.y};
      const Pixel corner{box.x + moved.x, box.y + moved.y};
      const bool waits = plane.is_main() && pass.known[tile].waits;
      if (!is_exact) {
        count_pixels({corner.x + sprite->corner.x, corner.y + sprite->corner.y, sprite->image.width,
                      sprite->image.height});
      }
      if (!waits && !pass.is_ordered) {
        stamp(image_, corner, *sprite);
        continue;
      }
      const auto depth = isometric
                             ? std::pair(cell.x + cell.y, cell.x)
                             : std::pair(cell.y * pass.direction.y, cell.x * pass.direction.x);
      (waits ? things_ : held).push_back({depth, corner, sprite});
    }
  }
  draw(held);
}

void TilePainter::draw(std::vector<Held>& held) {
  std::ranges::stable_sort(held, {}, &Held::depth);
  for (const Held& each : held) stamp(image_, each.corner, *each.sprite);
  held.clear();
}

void TilePainter::flush() { draw(things_); }

std::vector<std::size_t> TilePainter::add_figures(const tiled::Drawn::Item& item) {
  std::vector<std::size_t> points;
  const LayerLook look = tiled::look_of(item.element);
  for (const tiled::Figure& figure :
       figures_of(drawn_, item, map_.frame(), atlases_.tileset().projection())) {
    flush();
    points.push_back(figure.point);
    Tint tint = look.tint;
    tint[3] *= figure.opacity;
    const Transform place = to_picture_ * Transform::moving(look.offset) * figure.place;
    count_pixels(place.box(figure.region));
    blit(image_, atlases_.image(figure.frames.front().text()), figure.region, place, tint);
  }
  return points;
}

}  // namespace mapstage::picture
