#include "rooms/support/shape.hpp"

#include <algorithm>

#include "mapstage/pieces.hpp"
#include "mapstage/promises.hpp"
#include "mapstage/shapes.hpp"

namespace mapstage::stages::rooms {
namespace {

template <class Test>
Mask cells_where(const Field& field, Test test) {
  Mask cells(field.bounds());
  for_each_cell(field.bounds(), [&](Cell cell) { cells.set(cell, test(cell)); });
  return cells;
}

Rect extent_of(const Mask& cells) {
  Rect extent;
  cells.for_each([&](Cell cell) { extent = extent.joined(Rect::spanning(cell, cell)); });
  return extent;
}

/// The cells of a drawing, sorted by what they are to a link.
struct Survey {
  Survey(const Field& symbols, std::span<const Matter> matters) {
    const auto is = [&](Matter matter) {
      return cells_where(symbols, [&](Cell cell) { return matters[symbols.get(cell)] == matter; });
    };
    bare = is(Matter::bare_floor);
    obstacles = is(Matter::obstacle);
    open = is(Matter::taken_floor) |= bare;
    exits = is(Matter::door);
    const Mask doors = exits;
    const auto meets_floor = [&](Cell cell, Cell step) {
      while (doors.test(cell)) cell = cell + step;
      return open.test(cell);
    };
    doors.for_each([&](Cell cell) {
      const bool north_south = meets_floor(cell, steps[0]) && meets_floor(cell, steps[2]);
      const bool east_west = meets_floor(cell, steps[1]) && meets_floor(cell, steps[3]);
      if (north_south || east_west) exits.clear(cell);
    });
    (open |= doors) -= exits;
  }

  Mask bare;
  Mask obstacles;
  /// Floor, and the doors within the room.
  Mask open;
  /// The doors to the outside.
  Mask exits;
};

/// The port whose door starts at a cell, if a link can leave there without touching the floor.
std::optional<Port> port_at(const Survey& survey, Cell first, int side, int width) {
  const Rect rect = survey.open.bounds();
  const Cell out = steps[side];
  const Cell along{std::abs(out.y), std::abs(out.x)};
  const Rect door =
      Rect::spanning(first, first + Cell{along.x * (width - 1), along.y * (width - 1)});
  Port port{door, door, side};
  while (rect.contains(Cell{port.mouth.x, port.mouth.y} + out)) port.mouth = port.mouth.moved(out);
  const Rect framed = port.tunnel().moved(along).joined(port.tunnel().moved(Cell{} - along));
  const Rect inside = door.moved(Cell{} - out);
  if (framed.clipped(rect) != framed || inside.clipped(rect) != inside ||
      any_in(survey.open, framed) || any_in(survey.open, inside, false)) {
    return std::nullopt;
  }
  return port;
}

/// A run of marks that is longer than a door lets the door lie anywhere along it.
std::vector<Port> marked_ports(const Survey& survey, int width) {
  std::vector<Port> ports;
  Mask unused = survey.exits;
  survey.exits.for_each([&](Cell cell) {
    for (int side = 0; side < 4; ++side) {
      const Cell along{std::abs(steps[side].y), std::abs(steps[side].x)};
      const auto is_mark = [&](Cell at) {
        return survey.exits.test(at) && port_at(survey, at, side, 1);
      };
      int run = 0;
      for (Cell at = cell; run < width && is_mark(at); at = at + along) ++run;
      if (run == 0 || (run < width && is_mark(cell - along))) continue;
      ports.push_back(*port_at(survey, cell, side, run));
      unused.fill(ports.back().tunnel(), false);
    }
  });
  if (!is_empty(unused)) {
    throw ConfigError(
        "a door leads nowhere: it needs floor behind it, a wall at each end, and a "
        "straight way out of the drawing");
  }
  return ports;
}

/// The places on the outermost walls of each side with cells of `behind` inside, away from corners
/// if there are any.
std::vector<Port> free_ports(const Survey& survey, const Mask& behind, int width) {
  std::vector<Port> ports;
  for (int side = 0; side < 4; ++side) {
    const Cell out = steps[side];
    const Cell along{std::abs(out.y), std::abs(out.x)};
    std::vector<std::pair<int, Port>> ranked;
    survey.open.for_each([&](Cell cell) {
      if (survey.open.test(cell + out)) return;
      const std::optional<Port> port = port_at(survey, cell + out, side, width);
      if (!port) return;
      const Rect inside = port->door.moved(Cell{} - out);
      const int depth = manhattan({port->door.x, port->door.y}, {port->mouth.x, port->mouth.y});
      if (any_in(behind, inside, false) || (depth > 0 && any_in(survey.obstacles, port->door)))
        return;
      const Rect beside = inside.moved(along).joined(inside.moved(Cell{} - along));
      ranked.emplace_back(2 * depth + int(any_in(survey.open, beside, false)), *port);
    });
    if (ranked.empty()) continue;
    const int best = std::ranges::min(ranked, {}, &std::pair<int, Port>::first).first;
    for (const auto& [rank, port] : ranked) {
      if (rank == best) ports.push_back(port);
    }
  }
  return ports;
}

/// A closed door takes the look of the wall at its end.
std::int32_t wall_beside(const Field& symbols, const Survey& survey, Cell door) {
  for (const Cell step : {steps[3], steps[0], steps[1], steps[2]}) {
    Cell cell = door;
    while (survey.exits.test(cell)) cell = cell + step;
    if (!survey.open.test(cell) && symbols.get(cell) != 0) return symbols.get(cell);
  }
  return 0;
}

}  // namespace

Shape::Shape(const Field& drawn, std::span<const Matter> matters, int width) {
  // Floor at the drawing's edge gets a wall round it.
  const Rect open = extent_of(Survey(drawn, matters).open);
  if (open.empty()) throw ConfigError("a room has no floor: draw some");
  const Rect whole = drawn.bounds().joined(open.grown(1));
  symbols.reset({0, 0, whole.width, whole.height});
  for_each_cell(rect(), [&](Cell cell) { symbols.set(cell, drawn.get(cell + corner(whole))); });
  floor = open.moved({-whole.x, -whole.y});

  const Survey survey(symbols, matters);
  if (Pieces(survey.open).count() > 1)
    throw ConfigError("a room walls in cells that nobody could reach: open a gap, or fill them");
  Mask inner_doors =
      cells_where(symbols, [&](Cell cell) { return matters[symbols.get(cell)] == Matter::door; });
  if (!is_empty(unframed(inner_doors -= survey.exits, &survey.open)))
    throw ConfigError("a door within a room needs a wall at each end: draw those, or move it");
  const bool is_marked = !is_empty(survey.exits);
  ports = is_marked ? marked_ports(survey, width) : free_ports(survey, survey.bare, width);
  if (ports.empty()) ports = free_ports(survey, survey.open, width);
  if (ports.empty()) {
    throw ConfigError(
        "no wall has a place for a door as wide as the corridors: draw a door, or lower "
        "corridor_width");
  }
  if (is_marked) marks = symbols;
  survey.exits.for_each([&](Cell cell) { symbols.set(cell, wall_beside(marks, survey, cell)); });

  std::ranges::stable_sort(ports, {}, clockwise);
  for (const Port& port : ports) {
    const auto is_near = [&](const Port& other) { return clash(port, other, width); };
    if (std::ranges::none_of(spread, is_near)) spread.push_back(port);
  }
}

}  // namespace mapstage::stages::rooms
