// Tile layers first, bottom up; then areas, lines and marks, so that none hides the next.
#include "mapstage/picture.hpp"

#include <algorithm>

#include "art/last_made.hpp"
#include "mapstage/tileset_files.hpp"
#include "picture/overlays.hpp"
#include "picture/tile_painter.hpp"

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

std::shared_ptr<Atlases> atlases_of(const MapArt& art) {
  return art.tileset == builtin_tileset() ? builtin_atlases()
                                          : std::make_shared<Atlases>(*art.tileset, art.files);
}

/// The tileset with any tiles that a map was drawn with in Tiled.
struct Art {
  Art(const MapContext& map, const MapArt& base)
      : drawn(map),
        whole(with_drawn(drawn, map, tiled::undrawn_art(map, base, base.tileset->projection()),
                         true)),
        atlases(drawn.map().empty() ? atlases_of(whole)
                                    : std::make_shared<Atlases>(*whole.tileset, whole.files)),
        markers(whole.tileset == base.tileset ? atlases : atlases_of(base)) {}

  tiled::Drawn drawn;
  MapArt whole;
  std::shared_ptr<Atlases> atlases;
  /// The tileset as it was given, which is not scaled down to the cells of a drawing.
  std::shared_ptr<Atlases> markers;
};

class Picture {
 public:
  Picture(const MapContext& map, const Art& art, const PictureOptions& options)
      : map_(map),
        options_(options),
        scale_(picture_scale(map, *art.whole.tileset, options)),
        image_(scale_.size(), background),
        art_(art),
        stack_(art.drawn.stack(map)) {
    for (const auto& [layer, element] : stack_) {
      if (layer && !tiled::look_of(element).visible) hidden_.push_back(layer->name);
    }
  }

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
        draw(Overlay{image_, scale_, layer->name, layer->role, bold(*layer), map_.frame().endless},
             *data);
    }
  }

  void paint_tiles() {
    picture::TilePainter painter(image_, scale_, map_, *art_.atlases, art_.drawn);
    for (const tiled::Drawn::Item& item : stack_) {
      if (item.layer ? !shown(*item.layer) : !tiled::look_of(item.element).visible) continue;
      if (item.layer && item.layer->kind() == Kind::tiles) {
        painter.add_tiles(item);
        has_tiles_ = true;
      } else if (!item.element.empty()) {
        std::vector<std::size_t> points = painter.add_figures(item);
        std::ranges::sort(points);
        if (item.layer) figured_[item.layer->name] = std::move(points);
      }
    }
    painter.flush();
  }

  /// From the tileset if it has a marker for the layer, and otherwise from the built-in art.
  picture::Marker marker(std::string_view layer, std::size_t count) {
    for (Atlases* atlases : {art_.markers.get(), builtin_atlases().get()}) {
      const TileIndex tile = atlases->tileset().marker(layer);
      if (tile == 0) continue;
      const Projection own = atlases->tileset().projection();
      // Square art stands upright on a diamond.
      const bool stands = own.orientation != scale_.orientation;
      const int width = std::max(1, picture::mark_side(scale_, count) * (stands ? 5 : 8) / 8);
      const int height = std::max(1, width * own.cell.height / own.cell.width);
      return {&atlases->sprite(tile, {width, height}),
              {width / 2, stands ? height * 7 / 8 : height / 2}};
    }
    return {};
  }

  void paint_paths(const Overlay& overlay, const Paths& paths) {
    std::vector<Cell> stops;
    for (std::size_t index = 0; index < paths.size(); ++index) {
      const std::span<const Cell> path = paths[index];
      const auto apart = [](Cell a, Cell b) { return squared_distance(a, b) > 2; };
      if (path.size() == 1 || std::adjacent_find(path.begin(), path.end(), apart) != path.end())
        stops.insert(stops.end(), path.begin(), path.end());
    }
    const auto mark = stops.empty() ? picture::Marker{} : marker(overlay.name, stops.size());
    if (!mark.sprite || overlay.bold) picture::draw_lines(overlay, paths);
    picture::draw_marks(overlay, stops, mark);
  }

  /// Whether a thing is drawn there, large enough to be seen. A mark would only hide it.
  bool shows_as_tile(Cell cell) const {
    return scale_.pixels >= 8 && std::ranges::any_of(map_.layers(), [&](const Layer& layer) {
             const auto* tiles = std::get_if<Tiles>(&layer.data);
             return tiles && layer.role != Role::ground && tiles->used().test(cell) &&
                    shown(layer) && map_.meanings().role_of(tiles->tile_at(cell)) == Role::thing;
           });
  }

  void paint_points() {
    each<Points>([&](const Overlay& overlay, const Points& points) {
      std::vector<Cell> cells;
      cells.reserve(points.size());
      const std::vector<std::size_t>& figured = figured_[overlay.name];
      for (std::size_t i = 0; i < points.size(); ++i) {
        const bool has_art = std::ranges::binary_search(figured, i) ||
                             (overlay.role != Role::spawn && shows_as_tile(points[i].cell));
        if (overlay.bold || !has_art) cells.push_back(points[i].cell);
      }
      picture::draw_marks(overlay, cells, marker(overlay.name, cells.size()));
    });
  }

  const MapContext& map_;
  const PictureOptions& options_;
  PictureScale scale_;
  Image image_;
  const Art& art_;
  std::vector<tiled::Drawn::Item> stack_;
  /// The layers that were hidden in the drawing, such as one for collision.
  std::vector<std::string> hidden_;
  /// By layer, the points that were tile objects, and so need no mark.
  std::map<std::string_view, std::vector<std::size_t>> figured_;
  bool has_tiles_ = false;
};

}  // namespace

bool shown_by_default(const Layer& layer) {
  const bool is_outline = layer.kind() == Kind::paths || layer.kind() == Kind::regions;
  return !is_helper(layer.role) && (!is_outline || layer.role == Role::other);
}

Image render(const MapContext& map, const Tileset& tileset, const FileReader& files,
             const PictureOptions& options) {
  const std::shared_ptr<const Tileset> borrowed(std::shared_ptr<void>(), &tileset);
  return Renderer(borrowed, files).render(map, options);
}

struct Renderer::Cache : LastMade<Art> {};

Renderer::Renderer(std::shared_ptr<const Tileset> tileset, FileReader files)
    : tileset_(std::move(tileset)), files_(std::move(files)), cache_(std::make_shared<Cache>()) {}

Image Renderer::render(const MapContext& map, const PictureOptions& options) const {
  const auto art = cache_->get(art_key(map), [&] { return Art(map, {tileset_, files_}); });
  return Picture(map, *art, options).paint();
}

}  // namespace mapstage
