#include "tile_facts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "mapstage/errors.hpp"

namespace mapstage::godot {
namespace {

/// How far a polygon may reach into a cell without counting, in cells. Corners are clicked by hand,
/// and a unit that walks through the middle of that cell does not touch it.
constexpr double slack = 0.125;

/// A point of a tile's polygon, which counts from the centre of the cell, in the pixels of the map.
Position in_first_cell(Vector2 point, const Projection& projection) {
  return {point.x + projection.cell.width / 2.0, point.y + projection.cell.height / 2.0};
}

/// Within a pixel, as corners that were clicked in the editor are.
bool covers_cell(const Variant& polygon, const Projection& projection) {
  const Variant vertices = polygon.call("get_vertices");
  bool covers = vertices.size() == 4;
  vertices.for_each([&](const Variant& vertex) {
    const Position pixels = in_first_cell(vertex.as<Vector2>(), projection);
    const Position cells = projection.to_cells(pixels);
    const Position corner =
        projection.to_pixels({cells.x < 0.5 ? 0. : 1., cells.y < 0.5 ? 0. : 1.});
    covers = covers && std::abs(pixels.x - corner.x) <= 1 && std::abs(pixels.y - corner.y) <= 1;
  });
  return covers;
}

Rect collision_of(const Variant& tile_set, const Variant& data, const Projection& projection,
                  AtlasTile tile) {
  Rect cells;
  const auto add = [&](const Variant& corner) {
    auto point = corner.as<Vector2>();
    if ((tile.alternative & AtlasTile::transpose) != 0) std::swap(point.x, point.y);
    if ((tile.alternative & AtlasTile::flip_h) != 0) point.x = -point.x;
    if ((tile.alternative & AtlasTile::flip_v) != 0) point.y = -point.y;
    const Position at = projection.to_cells(in_first_cell(point, projection));
    // A corner on the edge between two cells counts for the one nearer to the tile's own.
    const auto inward = [](double value) {
      return int(std::floor(std::clamp(value + (value < 0.5 ? slack : -slack), -1e4, 1e4)));
    };
    cells = cells.joined({inward(at.x), inward(at.y), 1, 1});
  };
  for (int layer = 0; layer < tile_set.call("get_physics_layers_count").as<int>(); ++layer) {
    for (int index = 0; index < data.call("get_collision_polygons_count", layer).as<int>(); ++index)
      data.call("get_collision_polygon_points", layer, index).for_each(add);
  }
  return cells;
}

Variant source_of(const Variant& tile_set, AtlasTile tile, int alternative) {
  const Cell at{tile.x, tile.y};
  Variant source = tile_set.call("has_source", tile.source)
                       ? tile_set.call("get_source", tile.source)
                       : Variant();
  if (!source || !source.call("has_tile", at) ||
      !source.call("has_alternative_tile", at, alternative)) {
    throw ConfigError(
        fmt::format("the TileSet has no tile [{}, {}] with alternative {} in source {}: create it, "
                    "or mend the tileset description",
                    at.x, at.y, alternative, tile.source));
  }
  return source;
}

}  // namespace

TileFacts::TileFacts(const Variant& tile_set, const Projection& projection, AtlasTile tile) {
  const Cell at{tile.x, tile.y};
  const int alternative = tile.alternative % AtlasTile::flip_h;
  const Variant source = source_of(tile_set, tile, alternative);
  if (!source.call("is_class", "TileSetAtlasSource")) return;
  const Variant data = source.call("get_tile_data", at, alternative);

  drawn = source.call("get_tile_texture_region", at).as<Rect>();
  if (bool(data["transpose"]) != ((tile.alternative & AtlasTile::transpose) != 0))
    std::swap(drawn.width, drawn.height);
  const auto origin = data["texture_origin"].as<Cell>();
  drawn.x = (projection.cell.width - drawn.width) / 2 - origin.x;
  drawn.y = (projection.cell.height - drawn.height) / 2 - origin.y;

  collision = collision_of(tile_set, data, projection, tile);
  for_each_navigation(tile_set, data, [&](int layer, const Variant& polygon) {
    navigation |=
        std::uint32_t(tile_set.call("get_navigation_layer_layers", layer).as<std::int64_t>());
    whole_cell = whole_cell && covers_cell(polygon, projection);
  });
}

bool TileFacts::overhangs(const Projection& projection) const {
  // Art that is a pixel larger only closes seams.
  const Rect box = projection.box(Cell{}).grown(1);
  return !drawn.empty() && drawn.joined(box) != box;
}

Cell TileFacts::place_in(Size footprint, const Projection& projection) const {
  const Rect cells{0, 0, footprint.width, footprint.height};
  const Rect box = projection.box(cells);
  const auto misfit = [&](Cell place) {
    const Rect solid{collision.x + place.x, collision.y + place.y, collision.width,
                     collision.height};
    const Rect own = projection.box(place);
    // In half pixels.
    const Cell foot{2 * (own.x + drawn.x) + drawn.width, 2 * (own.y + drawn.bottom())};
    return std::pair(solid.area() - solid.clipped(cells).area(),
                     squared_distance(foot, {2 * box.x + box.width, 2 * box.bottom()}));
  };
  Cell best{0, footprint.height - 1};
  for (Cell place{}; place.y < footprint.height; ++place.y) {
    for (place.x = 0; place.x < footprint.width; ++place.x) {
      if (misfit(place) < misfit(best)) best = place;
    }
  }
  return best;
}

}  // namespace mapstage::godot
