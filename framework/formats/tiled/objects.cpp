#include "tiled/objects.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace mapstage::tiled {
namespace {

/// Rows times corners, summed over a map's objects.
constexpr std::int64_t max_cover_work = 20'000'000;

/// Cosine and sine by their series, since those of libm differ from one platform to the next.
Position direction(double degrees) {
  const double angle = (degrees - 360 * std::floor(degrees / 360 + 0.5)) * 0.017453292519943295;
  Position sum{1, 0};
  Position term{1, 0};
  for (int power = 1; power < 30 && angle != 0; ++power) {
    term = {-term.y * angle / power, term.x * angle / power};
    sum = {sum.x + term.x, sum.y + term.y};
  }
  return sum;
}

/// Reads "x,y x,y".
std::vector<Position> parse_points(std::string_view list) {
  std::vector<Position> points;
  const char* end = list.data() + list.size();
  const char* at = list.data();
  const auto skip_spaces = [&] { at = std::find_if(at, end, [](char c) { return c != ' '; }); };
  const auto number_before = [&](char divider) {
    double number = 0;
    const auto [next, error] = std::from_chars(at, end, number);
    if (error != std::errc() || !(std::abs(number) < 1e9) || (next != end && *next != divider)) {
      throw ConfigError(
          "the points of a polygon or polyline are not pairs of numbers with a decimal point, "
          "as in 0,0 8.5,4");
    }
    at = next == end ? end : next + 1;
    skip_spaces();
    return number;
  };
  skip_spaces();
  while (at != end) {
    const double x = number_before(',');
    points.push_back({x, number_before(' ')});
  }
  return points;
}

/// Relative to the object's position, before it is turned.
std::vector<Position> shape(Node object) {
  for (const char* kind : {"polygon", "polyline"}) {
    if (!object.child(kind).empty()) return parse_points(text(object.child(kind), "points"));
  }
  const double width = real(object, "width");
  const double height = real(object, "height");
  if (width == 0 && height == 0) return {};
  if (!object.child("ellipse").empty()) {
    static const std::vector<Position> circle = [] {
      std::vector<Position> all;
      for (int degrees = 0; degrees < 360; degrees += 10) all.push_back(direction(degrees));
      return all;
    }();
    std::vector<Position> points = circle;
    for (Position& point : points) point = {width / 2 * (1 + point.x), height / 2 * (1 + point.y)};
    return points;
  }
  // A tile stands on its position; everything else hangs from it.
  const double top = object.attribute("gid").empty() ? 0 : -height;
  return {{0, top}, {width, top}, {width, top + height}, {0, top + height}};
}

/// The first column or row whose centre is at or past `pixel`, from 0 to `count`.
int first_centre(double pixel, int side, int count) {
  return int(std::clamp(std::ceil(pixel / side - 0.5), 0.0, double(count)));
}

/// Returns whether the polygon covers any centre.
bool fill_polygon(const std::vector<Position>& points, const PixelGrid& grid, Mask& cells,
                  std::int64_t& work) {
  const auto [low, high] = std::minmax_element(points.begin(), points.end(),
                                               [](Position a, Position b) { return a.y < b.y; });
  const int top = first_centre(low->y, grid.tile.height, grid.bounds.height);
  const int bottom = first_centre(high->y, grid.tile.height, grid.bounds.height);
  work += std::int64_t(points.size()) * (bottom - top);
  if (work > max_cover_work) {
    throw ConfigError(
        fmt::format("the shapes that block are past the limit of {} corners times rows covered",
                    max_cover_work));
  }
  bool any = false;
  std::vector<int> crossings;
  for (int row = top; row < bottom; ++row) {
    const double y = (row + 0.5) * grid.tile.height;
    crossings.clear();
    Position a = points.back();
    for (const Position b : points) {
      if ((a.y <= y) != (b.y <= y)) {
        const double x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
        crossings.push_back(first_centre(x, grid.tile.width, grid.bounds.width));
      }
      a = b;
    }
    std::sort(crossings.begin(), crossings.end());
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
      const int width = crossings[i + 1] - crossings[i];
      cells.fill({grid.bounds.x + crossings[i], grid.bounds.y + row, width, 1});
      any = any || width > 0;
    }
  }
  return any;
}

}  // namespace

Cell PixelGrid::cell(Position position) const {
  const auto index = [](double pixel, int side, int count) {
    return int(std::clamp(std::floor(pixel / side), 0.0, count - 1.0));
  };
  return {bounds.x + index(position.x, tile.width, bounds.width),
          bounds.y + index(position.y, tile.height, bounds.height)};
}

void shift(Node object, Position by) {
  // Tiled saves six digits. Twelve keep those, and drop the dust of the subtraction.
  set(object, "x", fmt::format("{:.12g}", real(object, "x") + by.x));
  set(object, "y", fmt::format("{:.12g}", real(object, "y") + by.y));
}

Node shape_of(Node object) {
  return object.find_child([](Node child) { return !is(child, "properties"); });
}

bool is_rectangle(Node object) {
  return object.attribute("gid").empty() && shape_of(object).empty() &&
         real(object, "rotation") == 0 && real(object, "width") > 0 && real(object, "height") > 0;
}

std::vector<Position> outline(Node object) {
  const Position origin{real(object, "x"), real(object, "y")};
  std::vector<Position> points = shape(object);
  if (points.empty()) return {origin};
  const Position turn = direction(real(object, "rotation"));
  for (Position& point : points) {
    point = {origin.x + point.x * turn.x - point.y * turn.y,
             origin.y + point.x * turn.y + point.y * turn.x};
  }
  return points;
}

Cell cell_of(Node object, const PixelGrid& grid) {
  const std::vector<Position> points = outline(object);
  if (!object.child("polyline").empty()) return grid.cell(points.front());
  Position sum;
  for (const Position point : points) sum = {sum.x + point.x, sum.y + point.y};
  return grid.cell({sum.x / double(points.size()), sum.y / double(points.size())});
}

Rect rect_of(Node object, const PixelGrid& grid) {
  const auto index = [&](double x, double y) {
    return Cell{first_centre(x, grid.tile.width, grid.bounds.width),
                first_centre(y, grid.tile.height, grid.bounds.height)};
  };
  const Position origin{real(object, "x"), real(object, "y")};
  const Cell low = index(origin.x, origin.y);
  const Cell high = index(origin.x + real(object, "width"), origin.y + real(object, "height"));
  const Rect rect{grid.bounds.x + low.x, grid.bounds.y + low.y, high.x - low.x, high.y - low.y};
  const Cell middle = cell_of(object, grid);
  return rect.empty() ? Rect::spanning(middle, middle) : rect;
}

Mask covered_cells(Node layer, const PixelGrid& grid, std::int64_t& work) {
  Mask cells(grid.bounds);
  for (const Node object : layer.children("object")) {
    if (!object.child("polyline").empty()) continue;
    if (!fill_polygon(outline(object), grid, cells, work)) cells.set(cell_of(object, grid));
  }
  return cells;
}

}  // namespace mapstage::tiled
