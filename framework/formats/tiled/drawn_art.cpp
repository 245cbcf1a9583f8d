#include "tiled/drawn_art.hpp"

#include <fmt/format.h>

#include <set>

#include "art/blit.hpp"
#include "art/colour_art.hpp"
#include "art/fitted_art.hpp"
#include "src/reading.hpp"
#include "src/spelling.hpp"

namespace mapstage {
namespace tiled {
namespace {

/// Half of what a tileset may have. Further tiles are shown as their atlas has them.
constexpr std::size_t most_atlases = 4096;

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }

ImagePath sheet_path(const Tsx& tsx, std::size_t sheet) {
  ImagePath path = ImagePath::parse(tsx.sheets()[sheet].atlas.image);
  path.file =
      fmt::format("drawn://{:x}-{}/{}", hash_text(tsx.name()), tsx.holder(sheet), path.name());
  return path;
}

ImagePath tile_path(const Tsx& tsx, int id) {
  ImagePath path = sheet_path(tsx, tsx.place(id).value_or(AtlasTile{0}).source);
  path.part = tsx.part_of(id);
  return path;
}

std::string layer_file(Node layer) {
  return fmt::format("drawn://layers/{}", text(layer.child("image"), "source"));
}

Figure tile_figure(const Tsx& tsx, int id, const Transform& place) {
  const Size size = tsx.size_of(id);
  Figure figure{{}, {}, {0, 0, size.width, size.height}, place};
  for (const Tsx::Frame frame : tsx.frames(id)) {
    figure.frames.push_back(tile_path(tsx, frame.id));
    figure.milliseconds.push_back(frame.milliseconds);
  }
  return figure;
}

/// Whether an atlas shows the tile as Tiled does, also in Godot. That centres a tile on whole
/// pixels, and in some versions flips its offset along with it.
bool fits_atlas(const Tsx& tsx, const DrawnTile& tile, const Figure& figure, Size cell) {
  const Rect rect = figure.place.box(figure.region);
  const Cell off_centre{2 * rect.x + rect.width - cell.width,
                        2 * rect.y + rect.height - cell.height};
  const bool is_scaled = std::abs(figure.place.x.x + figure.place.x.y) != 1 ||
                         std::abs(figure.place.y.x + figure.place.y.y) != 1;
  return figure.frames.size() == 1 && tsx.frames(tile.id).front().id == tile.id && !is_scaled &&
         (tile.flips == 0 ? off_centre.x % 2 == 0 && off_centre.y % 2 == 0 : off_centre == Cell{});
}

/// An atlas with a tile for each frame of a figure, as it looks on the cell (0, 0).
Atlas bake(Figure figure, int source, Size cell, MadeFiles& made) {
  Rect rect = figure.place.box(figure.region);
  rect.width = std::max(1, rect.width) + (std::max(1, rect.width) + cell.width) % 2;
  rect.height = std::max(1, rect.height) + (std::max(1, rect.height) + cell.height) % 2;
  const int count = int(figure.frames.size());
  const int columns = std::min(count, 16);
  const int rows = (count + columns - 1) / columns;
  check_count(std::uint64_t(rect.area() * columns * rows), max_image_pixels, "pixels in one tile");
  ImagePath path{fmt::format("drawn://tiles/{}.png", source)};
  if (count > 1) path.milliseconds = figure.milliseconds;
  Atlas atlas{source,
              "tile",
              path.text(),
              {rect.width * columns, rect.height * rows},
              {rect.width, rect.height}};
  atlas.offset = {rect.x, rect.bottom() - cell.height};
  atlas.fit_grid();
  made[path.file] = [figure = std::move(figure), rect, atlas](const FileReader& files) {
    Image image(atlas.image_size);
    for (int i = 0; i < std::ssize(figure.frames); ++i) {
      const Rect to = atlas.region(i % atlas.columns, i / atlas.columns);
      const Image frame = figure.frames[std::size_t(i)].decode(files);
      blit(image, frame, {0, 0, frame.width, frame.height},
           Transform::moving({double(to.x - rect.x), double(to.y - rect.y)}) * figure.place *
               Transform::scaling(double(figure.region.width) / frame.width,
                                  double(figure.region.height) / frame.height));
    }
    return encode_png(image);
  };
  return atlas;
}

std::set<std::string_view> meanings_in(const MapContext& map) {
  std::set<std::string_view> meanings;
  for (const Layer& layer : map.layers()) {
    if (const auto* tiles = std::get_if<Tiles>(&layer.data)) {
      for (const Tile& tile : tiles->legend()) meanings.insert(tile.name);
    }
  }
  return meanings;
}

std::optional<Figure> image_figure(const Drawn& drawn, Node layer, const Frame& frame,
                                   const Projection& projection) {
  const std::string* bytes = drawn.image(layer);
  // An image lies at one place in a drawing, and an endless world is none.
  if (!bytes || !is_png(*bytes) || frame.endless) return std::nullopt;
  const Rect seen = projection.box(frame.bounds);
  const ImagePath path{layer_file(layer), parse_colour(text(layer.child("image"), "trans"))};
  const Size size = png_size(*bytes, path.file);
  const Rect all = Transform::moving(Position{} - look_of(layer).offset).box(seen).grown(1);
  const bool across = layer.attribute("repeatx").as_bool();
  const bool down = layer.attribute("repeaty").as_bool();
  return Figure{{path},
                {0},
                {across ? all.x : 0, down ? all.y : 0, across ? all.width : size.width,
                 down ? all.height : size.height},
                {},
                across || down};
}

}  // namespace

MapArt undrawn_art(const MapContext& map, MapArt base, const Projection& cells) {
  return fitted_art(with_colours(map, std::move(base)), drawn_projection(map, cells));
}

MapArt with_drawn(const Drawn& drawn, const MapContext& map, const MapArt& base, bool bakes) {
  MadeFiles made;
  const auto keep = [&](const std::string& path, const std::string& bytes) {
    if (!made.contains(path)) made[path] = [bytes](const FileReader&) { return bytes; };
  };
  for (const Drawn::Item& item : drawn.stack(map)) {
    if (const std::string* bytes = drawn.image(item.element))
      keep(layer_file(item.element), *bytes);
  }
  if (drawn.tilesets().empty()) return {base.tileset, with_made(base.files, std::move(made))};

  auto tileset = std::make_shared<Tileset>(*base.tileset);
  std::vector<int> first_sources;
  int source = tileset->free_source();
  for (const Tsx& tsx : drawn.tilesets()) {
    first_sources.push_back(source);
    for (std::size_t i = 0; i < tsx.sheets().size(); ++i) {
      Atlas atlas = tsx.sheets()[i].atlas;
      const ImagePath path = sheet_path(tsx, i);
      keep(path.file, tsx.sheets()[i].image);
      atlas.source = source++;
      atlas.image = path.text();
      tileset->add(std::move(atlas));
    }
  }
  const Size cell = tileset->tile_size;
  for (const std::string_view meaning : meanings_in(map)) {
    const std::optional<Drawn::Found> found = drawn.find(meaning);
    if (!found) continue;
    const Tsx& tsx = drawn.tilesets()[found->tileset];
    AtlasTile tile = tsx.place(found->tile.id).value_or(AtlasTile{});
    tile.source = std::uint16_t(tile.source + first_sources[found->tileset]);
    for (std::size_t i = 0; i < gid_flips.size(); ++i) {
      if ((found->tile.flips & gid_flips[i]) != 0) tile.alternative |= atlas_flips[i];
    }
    if (bakes && tileset->atlases().size() < most_atlases) {
      Figure figure = tile_figure(tsx, found->tile.id, tsx.on_cell(found->tile, cell));
      if (!fits_atlas(tsx, found->tile, figure, cell)) {
        tile = {std::uint16_t(source), 0, 0};
        tileset->add(bake(std::move(figure), source++, cell, made));
      }
    }
    tileset->add(TileArt{std::string(meaning), {{tile}}});
  }
  return {tileset, with_made(base.files, std::move(made))};
}

std::vector<Animation> add_animations(const GivenArt& given, MapArt& art) {
  const Tileset& plain = *art.tileset;
  std::shared_ptr<Tileset> tileset;
  std::vector<Animation> animations;
  std::set<std::array<int, 3>> seen;
  MadeFiles made;
  for (AtlasTile tile : std::span(plain.tiles()).subspan(1)) {
    tile.alternative = 0;
    const GivenArt::Origin origin = given.origin_of(*plain.atlas(tile.source));
    if (!origin.tsx || !seen.insert({tile.source, tile.x, tile.y}).second) continue;
    const Rect rect = plain.drawn_rect(tile);
    const std::vector<Tsx::Frame> frames = origin.tsx->frames(origin.id_of(tile));
    if (frames.size() == 1 || plain.atlas(tile.source)->shape(tile.x, tile.y) != TileShape{})
      continue;
    if (!tileset) tileset = std::make_shared<Tileset>(plain);
    if (tileset->atlases().size() >= most_atlases) break;
    Figure figure{{},
                  {},
                  {0, 0, rect.width, rect.height},
                  Transform::moving({double(rect.x), double(rect.y)})};
    for (const Tsx::Frame frame : frames) {
      figure.frames.push_back(origin.tile_path(frame.id));
      figure.milliseconds.push_back(frame.milliseconds);
    }
    animations.push_back({tile, tileset->free_source()});
    tileset->add(bake(std::move(figure), animations.back().source, plain.tile_size, made));
  }
  if (tileset) art = {tileset, with_made(std::move(art.files), std::move(made))};
  return animations;
}

std::vector<Figure> figures_of(const Drawn& drawn, const Drawn::Item& item, const Frame& frame,
                               const Projection& projection) {
  std::vector<Figure> figures;
  if (auto image = image_figure(drawn, item.element, frame, projection))
    figures.push_back(*std::move(image));
  const auto* points = item.layer ? std::get_if<Points>(&item.layer->data) : nullptr;
  if (!points || drawn.layer(item.layer->name).empty()) return figures;

  const PixelGrid grid{projection.cell, {}, projection.isometric()};
  std::multimap<double, Figure> sorted;
  const bool by_y = text(item.element, "draworder") != "index";
  for (std::size_t i = 0; i < points->size(); ++i) {
    Document document;
    const Point& point = (*points)[i];
    const Object object = drawn.add_object(document, point.cell, point.properties, grid);
    if (!object.tileset) continue;
    const Tsx& tsx = *object.tileset;
    const std::size_t sheet = tsx.place(object.tile.id).value_or(AtlasTile{0}).source;
    if (!is_png(tsx.sheets()[tsx.holder(sheet)].image)) continue;
    const Position at{real(object.element, "x"), real(object.element, "y")};
    Figure figure =
        tile_figure(tsx, object.tile.id,
                    Transform::moving(projection.to_pixels({}) + grid.slant().step(at)) *
                        tile_place(object, grid.isometric));
    figure.opacity =
        is_visible(object.element) ? std::clamp(real(object.element, "opacity", 1), 0.0, 1.0) : 0;
    figure.point = i;
    sorted.emplace(by_y ? at.y : 0, std::move(figure));
  }
  for (auto& [y, figure] : sorted) figures.push_back(std::move(figure));
  return figures;
}

}  // namespace tiled

MapArt art_for(const MapContext& map, MapArt base) {
  const Projection cells = base.tileset->projection();
  return with_drawn(tiled::Drawn(map), map, tiled::undrawn_art(map, std::move(base), cells), true);
}

std::uint64_t art_key(const MapContext& map) {
  const Layer* drawn = map.find_layer(drawn_layer);
  std::uint64_t key = drawn ? hash_layer(*drawn) : 0;
  for (const Layer& layer : map.layers()) {
    const auto* tiles = std::get_if<Tiles>(&layer.data);
    for (std::size_t id = 1; tiles && id < tiles->legend().size(); ++id) {
      const std::string& meaning = tiles->legend()[id].name;
      if (meaning.find('#') != std::string::npos) key += hash_text(meaning);
    }
  }
  return key;
}

}  // namespace mapstage
