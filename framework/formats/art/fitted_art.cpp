#include "art/fitted_art.hpp"

#include <fmt/format.h>

#include <set>

#include "art/atlases.hpp"
#include "art/blit.hpp"
#include "art/image_path.hpp"
#include "mapstage/errors.hpp"

namespace mapstage {
namespace {

int scaled(int length, double scale) { return int(std::lround(length * scale)); }

/// Its measures times `scale`, with nothing between the tiles.
Atlas scaled_atlas(Atlas atlas, Position scale) {
  const auto scale_offset = [&](Pixel& at) { at = {scaled(at.x, scale.x), scaled(at.y, scale.y)}; };
  atlas.margin = atlas.spacing = 0;
  atlas.tile_size = {std::max(1, scaled(atlas.tile_size.width, scale.x)),
                     std::max(1, scaled(atlas.tile_size.height, scale.y))};
  atlas.image_size = {atlas.columns * atlas.tile_size.width, atlas.rows * atlas.tile_size.height};
  scale_offset(atlas.offset);
  for (auto& [place, shape] : atlas.shapes) scale_offset(shape.offset);
  if (!atlas.image.empty())
    atlas.image = fmt::format("fitted://{}/{}", atlas.source, ImagePath::parse(atlas.image).name());
  return atlas;
}

std::set<std::pair<int, int>> joining_tiles(const Tileset& tileset, int source) {
  std::set<std::pair<int, int>> places;
  for (const TileArt& art : tileset.arts()) {
    for (const TileChoice& choice : art.choices) {
      if (choice.tile.source == source && art.autotile != Autotile::none)
        places.emplace(choice.tile.x, choice.tile.y);
    }
  }
  return places;
}

std::string fitted_image(const Tileset& tileset, const Atlas& atlas, const Atlas& fitted,
                         const Projection& cells, const FileReader& files) {
  if (std::int64_t{fitted.image_size.width} * fitted.image_size.height > max_image_pixels) {
    throw ConfigError(
        fmt::format("with tiles of {}x{} pixels, {} would pass the limit of {} pixels",
                    cells.cell.width, cells.cell.height, atlas.image, max_image_pixels));
  }
  const Image sheet = atlas_image(atlas, files);
  const auto joining = joining_tiles(tileset, atlas.source);
  const auto [width, height] = cells.cell;
  Image image(fitted.image_size);
  std::set<std::pair<int, int>> done;
  for (AtlasTile tile : std::span(tileset.tiles()).subspan(1)) {
    if (tile.source != atlas.source || !done.emplace(tile.x, tile.y).second) continue;
    tile.alternative = 0;
    const Rect to = fitted.region(tile.x, tile.y);
    Sprite sprite = cut_sprite(sheet, atlas, tile, {to.width, to.height});
    Transform place = Transform::moving({double(to.x), double(to.y)});
    const bool is_turned = cells.orientation != tileset.orientation;
    if (is_turned && to.width == width && (sprite.opaque || joining.contains({tile.x, tile.y}))) {
      place = {{0.5, height / 2.0 / to.width},
               {-width / 2.0 / to.height, height / 2.0 / to.height},
               {to.x + width / 2.0, double(to.bottom() - height)}};
    } else if (is_turned) {
      // As wide as fits a diamond, with its foot a little below the middle of that.
      const Size size{std::max(1, to.width * 5 / 8), std::max(1, to.height * 5 / 8)};
      const Cell corner{to.x + (to.width - size.width) / 2,
                        std::max(to.y, to.bottom() - height / 4 - size.height)};
      sprite = cut_sprite(sheet, atlas, tile, size);
      place = Transform::moving({double(corner.x), double(corner.y)});
    }
    blit(image, sprite.image, {0, 0, sprite.image.width, sprite.image.height}, place);
  }
  return encode_png(image);
}

}  // namespace

FileReader with_made(FileReader others, MadeFiles made) {
  if (made.empty()) return others;
  struct Reader {
    std::string operator()(const std::string& path, std::size_t limit) const {
      const auto found = made->find(path);
      return found == made->end() ? others(path, limit) : found->second(*this);
    }
    FileReader others;
    std::shared_ptr<const MadeFiles> made;
  };
  return Reader{std::move(others), std::make_shared<const MadeFiles>(std::move(made))};
}

MapArt fitted_art(MapArt base, const Projection& cells) {
  const Projection own = base.tileset->projection();
  if (own == cells) return base;
  if (own.isometric() && !cells.isometric()) {
    throw ConfigError(fmt::format(
        "the tileset {} is isometric, and the Tiled map that was loaded is orthogonal: give an "
        "orthogonal tileset",
        base.tileset->name));
  }
  const int height = own.orientation == cells.orientation
                         ? cells.cell.height
                         : std::max(cells.cell.width, cells.cell.height);
  const Position scale{double(cells.cell.width) / own.cell.width, double(height) / own.cell.height};
  auto tileset = std::make_shared<Tileset>(*base.tileset);
  tileset->tile_size = cells.cell;
  tileset->orientation = cells.orientation;
  MadeFiles made;
  for (const Atlas& atlas : tileset->atlases()) {
    const Atlas fitted = scaled_atlas(atlas, scale);
    made[fitted.image] = [art = base.tileset, atlas, fitted, cells](const FileReader& files) {
      return fitted_image(*art, atlas, fitted, cells, files);
    };
    // Every tile keeps its column and row, so nothing else in the copy is affected.
    const_cast<Atlas&>(atlas) = fitted;
  }
  return {tileset, with_made(std::move(base.files), std::move(made))};
}

}  // namespace mapstage
