// Tile layers first, bottom up; then areas, lines and marks, so that none hides the next.
#include "mapstage/picture.hpp"

#include <algorithm>

#include "art/colour_art.hpp"
#include "art/kept.hpp"
#include "mapstage/tile_lookup.hpp"
#include "mapstage/tileset_files.hpp"
#include "picture/overlays.hpp"
#include "tiled/drawn.hpp"

namespace mapstage {
namespace {

using picture::Overlay;

constexpr Rgba background{30, 31, 47, 255};

template <class Names>
bool among(const Names& names, std::string_view name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

const std::shared_ptr<Atlases>& builtin_atlases() {
  static const auto atlases = std::make_shared<Atlases>(*builtin_tileset(), with_builtin_files());
  return atlases;
}

/// The tileset with any tiles that a map was drawn with in Tiled.
struct Art {
  std::shared_ptr<const Tileset> tileset;
  std::shared_ptr<Atlases> atlases;
  /// The layers that were hidden in the drawing, such as one for collision.
  std::vector<std::string> hidden{};

  Art(const MapContext& map, MapArt base) {
    const tiled::Drawn drawn(map);
    MapArt art = drawn.art(map, with_colours(map, std::move(base)));
    tileset = art.tileset;
    atlases = tileset == builtin_tileset()
                  ? builtin_atlases()
                  : std::make_shared<Atlases>(*tileset, std::move(art.files));
    for (const Layer& layer : map.layers()) {
      if (!tiled::is_visible(drawn.layer(layer.name))) hidden.push_back(layer.name);
    }
  }
};

class Picture {
 public:
  Picture(const MapContext& map, const Art& art, const PictureOptions& options)
      : map_(map),
        options_(options),
        scale_(picture_scale(map, *art.tileset, options)),
        image_(scale_.size(), background),
        own_(*art.atlases),
        hidden_(art.hidden) {}

  Image paint() && {
    if (scale_.window.empty()) return std::move(image_);
    paint_tiles();
    each<Field>(picture::draw_field);
    each<Mask>(picture::draw_mask);
    each<Regions>(picture::draw_regions);
    each<Paths>([&](const Overlay& overlay, const Paths& paths) { paint_paths(overlay, paths); });
    paint_points();
    return std::move(image_);
  }

 private:
  bool highlighted(const Layer& layer) const { return among(options_.highlight, layer.name); }

  bool shown(const Layer& layer) const {
    if (highlighted(layer)) return true;
    if (options_.layers) return among(*options_.layers, layer.name);
    if (among(hidden_, layer.name)) return false;
    // A road's tiles are too small to see here, or mostly skipped, so its line takes over.
    if (layer.kind() == Kind::paths && layer.role == Role::way && scale_.pixels <= 2) return true;
    // Until there are tiles, a field is all that there is to see.
    return shown_by_default(layer) ||
           (layer.kind() == Kind::field && !has_tiles_ && options_.highlight.empty());
  }

  /// A stage that places things also keeps the books; those then stay faint beside its real work.
  bool bold(const Layer& layer) const {
    if (layer.kind() == Kind::field && !has_tiles_) return true;
    if (!highlighted(layer)) return false;
    if (layer.kind() != Kind::mask && layer.kind() != Kind::field) return true;
    return std::none_of(map_.layers().begin(), map_.layers().end(), [&](const Layer& other) {
      return highlighted(other) && (other.kind() == Kind::tiles ||
                                    (other.kind() == Kind::points && layer.kind() == Kind::mask));
    });
  }

  template <class T, class Draw>
  void each(Draw draw) {
    for (const Layer* layer : map_.layers_bottom_up()) {
      const T* data = std::get_if<T>(&layer->data);
      if (data && shown(*layer))
        draw(Overlay{image_, scale_, layer->name, layer->role, bold(*layer)}, *data);
    }
  }

  void paint_tiles() {
    std::vector<TileLookup> lookups;
    each<Tiles>([&](const Overlay& /*overlay*/, const Tiles& tiles) {
      lookups.emplace_back(own_.tileset(), map_, tiles);
    });
    has_tiles_ = !lookups.empty();
    // This small, the looks of one tile are mere noise, which is slow to compress.
    if (scale_.pixels <= 4) {
      for (TileLookup& lookup : lookups) lookup.drop_variety();
    }
    std::vector<const Sprite*> sprites(own_.tileset().tiles().size());
    std::vector<TileIndex> row(std::size_t(image_.width / scale_.pixels));
    const Rect window = scale_.window;
    for (int y = window.y, top = 0; y < window.bottom(); y += scale_.cells, top += scale_.pixels) {
      for (const TileLookup& lookup : lookups) {
        lookup.row({window.x, y}, row, scale_.cells);
        for (std::size_t column = 0; column < row.size(); ++column) {
          if (row[column] == 0) continue;
          const Sprite*& known = sprites[row[column]];
          if (!known) known = &own_.sprite(row[column], scale_.pixels);
          const Sprite& sprite = *known;
          if (scale_.pixels == 1) {
            Rgba& pixel = image_.at(int(column), top);
            pixel = sprite.opaque ? sprite.image.pixels[0]
                                  : picture::over(sprite.image.pixels[0], pixel);
          } else {
            picture::stamp(image_, {int(column) * scale_.pixels, top}, sprite);
          }
        }
      }
    }
  }

  /// From the tileset if it has a marker for the layer, and otherwise from the built-in art.
  const Sprite* marker(std::string_view layer, std::size_t count) {
    for (Atlases* atlases : {&own_, builtin_atlases().get()}) {
      if (const TileIndex tile = atlases->tileset().marker(layer); tile != 0)
        return &atlases->sprite(tile, picture::mark_side(scale_, count));
    }
    return nullptr;
  }

  void paint_paths(const Overlay& overlay, const Paths& paths) {
    std::vector<Cell> stops;
    for (std::size_t index = 0; index < paths.size(); ++index) {
      const std::span<const Cell> path = paths[index];
      const auto apart = [](Cell a, Cell b) { return squared_distance(a, b) > 2; };
      if (path.size() == 1 || std::adjacent_find(path.begin(), path.end(), apart) != path.end())
        stops.insert(stops.end(), path.begin(), path.end());
    }
    const Sprite* sprite = stops.empty() ? nullptr : marker(overlay.name, stops.size());
    if (!sprite || overlay.bold) picture::draw_lines(overlay, paths);
    picture::draw_marks(overlay, stops, sprite);
  }

  void paint_points() {
    each<Points>([&](const Overlay& overlay, const Points& points) {
      std::vector<Cell> cells;
      cells.reserve(points.size());
      for (const Point& point : points) cells.push_back(point.cell);
      const Sprite* sprite = marker(overlay.name, cells.size());
      picture::draw_marks(overlay, cells, sprite);
    });
  }

  const MapContext& map_;
  const PictureOptions& options_;
  PictureScale scale_;
  Image image_;
  Atlases& own_;
  const std::vector<std::string>& hidden_;
  bool has_tiles_ = false;
};

}  // namespace

PictureScale picture_scale(const MapContext& map, const Tileset& tileset,
                           const PictureOptions& options) {
  constexpr int longest_side = 8192;
  const Rect window = options.window.value_or(map.frame().bounds).clipped(map.frame().bounds);
  const int cells = std::max({window.width, window.height, 1});
  const int room = std::clamp(options.largest_side, 1, longest_side);
  if (cells > room) return {window, 1, (cells + room - 1) / room};

  // Doubling or halving keeps art crisp. Small pictures need every pixel more than they need that.
  const int most = std::clamp(options.largest_cell, 1, room / cells);
  int crisp = std::max(1, tileset.tile_size.width);
  while (crisp * 2 <= most) crisp *= 2;
  while (crisp > most && crisp % 2 == 0) crisp /= 2;
  return {window, crisp <= most && (crisp >= 16 || crisp * cells >= 1024) ? crisp : most, 1};
}

bool shown_by_default(const Layer& layer) {
  const bool is_outline = layer.kind() == Kind::paths || layer.kind() == Kind::regions;
  return !is_helper(layer.role) && (!is_outline || layer.role == Role::other);
}

Image render(const MapContext& map, const Tileset& tileset, const FileReader& files,
             const PictureOptions& options) {
  const std::shared_ptr<const Tileset> borrowed(std::shared_ptr<void>(), &tileset);
  return Renderer(borrowed, files).render(map, options);
}

struct Renderer::Cache : Kept<Art> {};

Renderer::Renderer(std::shared_ptr<const Tileset> tileset, FileReader files)
    : tileset_(std::move(tileset)), files_(std::move(files)), cache_(std::make_shared<Cache>()) {}

Image Renderer::render(const MapContext& map, const PictureOptions& options) const {
  const auto art = cache_->get(tiled::drawn_key(map), [&] { return Art(map, {tileset_, files_}); });
  return Picture(map, *art, options).paint();
}

}  // namespace mapstage
