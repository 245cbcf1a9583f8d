#include "tiled/objects.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "mapstage/decimal.hpp"
namespace mapstage::tiled {
namespace {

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
    const auto [next, error] = read_decimal(at, end, number);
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
  return {{0, 0}, {width, 0}, {width, height}, {0, height}};
}

Transform turn_of(Node object) {
  const Position turn = direction(real(object, "rotation"));
  return {turn, {-turn.y, turn.x}};
}

/// The point of a tile object's box that is at its position, from (0, 0) to (1, 1).
Position alignment_of(const Tsx& tileset, bool isometric) {
  constexpr std::array<std::string_view, 9> names{"topleft",    "top",    "topright",
                                                  "left",       "center", "right",
                                                  "bottomleft", "bottom", "bottomright"};
  const auto index =
      std::ranges::find(names, text(tileset.element(), "objectalignment")) - names.begin();
  if (index == std::ssize(names)) return {isometric ? 0.5 : 0, 1};
  const auto [row, column] = std::div(int(index), 3);
  return {column / 2.0, row / 2.0};
}

}  // namespace

int first_centre(double position, int side, int count) {
  return int(std::clamp(std::ceil(position / side - 0.5), 0.0, double(count)));
}

Position middle_of(const std::vector<Position>& points) {
  Position sum;
  for (const Position point : points) sum = sum + point;
  return {sum.x / double(points.size()), sum.y / double(points.size())};
}

Transform PixelGrid::slant() const {
  if (!isometric) return {};
  const double across = tile.width / 2.0 / tile.height;
  return {{across, 0.5}, {-across, 0.5}};
}

Position PixelGrid::origin(int rows) const {
  return slant().step(corner({})) + Position{isometric ? (rows - 1) * 0.5 * tile.width : 0, 0};
}

Cell PixelGrid::cell(Position position, int beyond) const {
  const auto index = [&](double pixel, int side, int count) {
    return int(std::clamp(std::floor(pixel / side), 0.0 - beyond, count - 1.0 + beyond));
  };
  return {bounds.x + index(position.x, unit().width, bounds.width),
          bounds.y + index(position.y, unit().height, bounds.height)};
}

std::string_view Object::class_name() const {
  return class_of(class_of(element).empty() ? model() : element);
}

Properties Object::properties() const {
  Properties all = properties_of(element);
  if (model().empty()) return all;
  std::set<std::string> own;
  for (const Entry& entry : all) own.insert(entry.name);
  for (Entry& entry : properties_of(model())) {
    if (!own.contains(entry.name)) all.push_back(std::move(entry));
  }
  return all;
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

Transform tile_place(const Object& object, bool isometric) {
  const Size size = object.tileset->size_of(object.tile.id);
  Position box{real(object.element, "width"), real(object.element, "height")};
  if (box.x == 0) box.x = size.width;
  if (box.y == 0) box.y = size.height;
  const Position anchor = alignment_of(*object.tileset, isometric);
  return turn_of(object.element) * Transform::moving({-anchor.x * box.x, -anchor.y * box.y}) *
         object.tileset->in_box(object.tile, box);
}

std::vector<Position> outline(const Object& object, const PixelGrid& grid) {
  const Position origin =
      Position{real(object.element, "x"), real(object.element, "y")} + grid.drift();
  std::vector<Position> points;
  Transform on_screen;
  if (object.tileset) {
    const Size size = object.tileset->size_of(object.tile.id);
    const Position end{double(size.width), double(size.height)};
    points = {{0, 0}, {end.x, 0}, end, {0, end.y}};
    on_screen = tile_place(object, grid.isometric);
  } else {
    points = shape(object.element);
    if (points.empty()) return {origin};
    on_screen = turn_of(object.element) * grid.slant();
  }
  std::ranges::transform(points, points.begin(),
                         Transform::moving(origin) * grid.slant().inverse() * on_screen);
  return points;
}

Cell cell_of(const Object& object, const PixelGrid& grid) {
  const std::vector<Position> points = outline(object, grid);
  if (!object.element.child("polyline").empty()) return grid.cell(points.front());
  const Position middle = middle_of(points);
  if (!grid.isometric || !object.tileset) return grid.cell(middle);
  // Straight down the screen, to half a cell above its lowest point.
  double down = 0;
  for (const Position point : points) down = std::max(down, grid.slant().step(point - middle).y);
  down = std::max(0.0, down - grid.tile.height / 2.0);
  return grid.cell(middle + Position{down, down});
}

Rect rect_of(Node object, const PixelGrid& grid) {
  const auto index = [&](double x, double y) {
    return Cell{first_centre(x, grid.unit().width, grid.bounds.width),
                first_centre(y, grid.unit().height, grid.bounds.height)};
  };
  const Position origin = Position{real(object, "x"), real(object, "y")} + grid.drift();
  const Cell low = index(origin.x, origin.y);
  const Cell high = index(origin.x + real(object, "width"), origin.y + real(object, "height"));
  const Rect rect{grid.bounds.x + low.x, grid.bounds.y + low.y, high.x - low.x, high.y - low.y};
  const Cell middle = cell_of({object}, grid);
  return rect.empty() ? Rect::spanning(middle, middle) : rect;
}

std::vector<std::vector<Position>> collision_shapes(const Tsx& tileset, int id) {
  PixelGrid grid{{1, 1}, {}};
  Transform place;
  // Tiled's collision editor has the tileset's own grid, whose one cell is at the tile's foot.
  if (const Node own = tileset.isometric_grid(); !own.empty()) {
    grid = {{whole(own, "width", 1, 1 << 15), whole(own, "height", 1, 1 << 15)}, {}, true};
    place = Transform::moving(
                {grid.tile.width / 2.0, double(tileset.size_of(id).height - grid.tile.height)}) *
            grid.slant();
  }
  std::vector<std::vector<Position>> shapes;
  for (const Node object : tileset.tile(id).element.child("objectgroup").children("object")) {
    std::vector<Position> points = outline({object}, grid);
    std::ranges::transform(points, points.begin(), place);
    if (points.size() > 2 && object.child("polyline").empty()) shapes.push_back(std::move(points));
  }
  return shapes;
}

}  // namespace mapstage::tiled
