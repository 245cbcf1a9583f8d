#include "rooms/support/stamper.hpp"

#include "mapstage/things.hpp"

namespace mapstage::stages::rooms {
namespace {

/// Floor also lies under whatever a template draws, but for plain walls.
Mask floor_of(const Layout& layout, const Templates& templates, Rect bounds) {
  Mask floor(bounds);
  for (const Rect stretch : layout.corridors) floor.fill(stretch);
  for (const PlacedRoom& room : layout.rooms) {
    const std::vector<bool>& is_rock = templates.drawings[room.template_id].is_rock;
    for_each_cell(room.shape->rect(), [&](Cell cell) {
      if (!is_rock[room.shape->symbols.get(cell)]) floor.set(room.origin + cell);
    });
    for (const auto& exit : room.exits) floor.fill(exit.first.tunnel().moved(room.origin));
  }
  return floor;
}

/// A flat drawing has no ground under a thing or a point. It gets that of both its sides, such as a
/// carpet.
std::optional<std::int32_t> ground_under(const Template& drawing, const Field& symbols, Cell cell) {
  const Symbol& own = drawing.grid.symbols[symbols.get(cell)];
  const Matter matter = drawing.matters[symbols.get(cell)];
  const bool stands = matter == Matter::obstacle || matter == Matter::taken_floor;
  const bool has_ground = own.role == Role::ground && !own.tile.name.empty();
  if (!stands || has_ground || !drawing.grid.stacks.tiles.empty()) return std::nullopt;
  for (const Cell step : {steps[0], steps[1]}) {
    const std::int32_t beside = symbols.get(cell + step);
    if (beside == symbols.get(cell - step) && drawing.matters[beside] == Matter::bare_floor)
      return beside;
  }
  return std::nullopt;
}

class Stamper {
 public:
  Stamper(Run& run, const Templates& templates, Mask undrawn)
      : run_(run),
        templates_(templates),
        painters_(templates.drawings.size()),
        undrawn_(std::move(undrawn)) {
    // Tiles from Tiled are in the legend whichever rooms are placed, so all seeds share their art.
    for (int id = 0; id < std::ssize(painters_); ++id) {
      if (!templates.drawings[id].grid.drawn.empty()) painters_of(id);
    }
  }

  /// Rooms that share a wall leave each of its cells to the first that draws there.
  bool claim(Cell cell) {
    const bool is_first = undrawn_.test(cell);
    undrawn_.clear(cell);
    return is_first;
  }

  void put(int template_id, std::int32_t symbol, Cell cell) {
    const Template& drawing = templates_.drawings[template_id];
    const std::vector<StackPainter>& painters = painters_of(template_id);
    const Brush& top = drawing.brushes[symbol].top;
    if (top.tiles || top.points) painters[symbol].put(cell);
    for (const DrawnPoint& point : drawing.points[symbol]) {
      run_[point.layer].push_back({cell, point.properties});
      if (point.spec.blocks) run_.map().mask(Role::walkable)->clear(cell);
    }
  }

 private:
  const std::vector<StackPainter>& painters_of(int template_id) {
    std::vector<StackPainter>& painters = painters_[template_id];
    if (!painters.empty()) return painters;
    const std::vector<StackBrush>& brushes = templates_.drawings[template_id].brushes;
    painters.reserve(brushes.size());
    for (const StackBrush& brush : brushes) painters.emplace_back(run_, brush);
    return painters;
  }

  Run& run_;
  const Templates& templates_;
  std::vector<std::vector<StackPainter>> painters_;
  Mask undrawn_;
};

}  // namespace

std::vector<Doorway> stamp(Run& run, const Layout& layout, const Templates& templates,
                           const FloorPlan& ground, const Brush& door) {
  Mask floor = floor_of(layout, templates, run.frame().bounds);
  remove_things(run.map(), floor);
  ground.lay(run, floor);
  Stamper stamper(run, templates, std::move(floor));
  const Painter plain_door(run, door);
  std::vector<Doorway> doorways;
  for (int number = 0; number < std::ssize(layout.rooms); ++number) {
    const PlacedRoom& room = layout.rooms[number];
    const Field& marks = room.shape->marks;
    for (const auto& [port, to] : room.exits) {
      bool is_new = false;
      for_each_cell(port.door, [&](Cell cell) {
        if (!stamper.claim(room.origin + cell)) return;
        is_new = true;
        // A mark on a wall says only where the door is.
        const std::int32_t mark = marks.get(cell);
        mark == 0 || templates.drawings[room.template_id].grid.symbols[mark].blocks
            ? plain_door.put(room.origin + cell)
            : stamper.put(room.template_id, mark, room.origin + cell);
      });
      if (is_new) doorways.push_back({port.door.moved(room.origin), number, to});
    }
  }
  for (const PlacedRoom& room : layout.rooms) {
    for (const auto& exit : room.exits)
      for_each_cell(exit.first.tunnel().moved(room.origin),
                    [&](Cell cell) { stamper.claim(cell); });
  }
  for (const PlacedRoom& room : layout.rooms) {
    const std::vector<bool>& is_rock = templates.drawings[room.template_id].is_rock;
    for_each_cell(room.shape->rect(), [&](Cell cell) {
      const std::int32_t symbol = room.shape->symbols.get(cell);
      if (is_rock[symbol] || !stamper.claim(room.origin + cell)) return;
      if (const auto under =
              ground_under(templates.drawings[room.template_id], room.shape->symbols, cell))
        stamper.put(room.template_id, *under, room.origin + cell);
      stamper.put(room.template_id, symbol, room.origin + cell);
    });
  }
  return doorways;
}

}  // namespace mapstage::stages::rooms
