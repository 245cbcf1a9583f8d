#include "rooms/support/templates.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mapstage/names.hpp"
#include "mapstage/stamp.hpp"

namespace mapstage::stages::rooms {
namespace {

constexpr std::size_t max_templates = 1000;
/// A point on this layer marks a door, whatever tile it has.
constexpr std::string_view door_marks = "doors";

/// Plain rooms, for a config that draws none.
Value::List plain_templates() {
  Value::List templates;
  for (const auto [width, height] : {Size{5, 5}, {7, 5}, {7, 7}, {9, 6}}) {
    const Value::List rows(std::size_t(height), std::string(std::size_t(width), '.'));
    templates.emplace_back(
        Value::Table{{"name", fmt::format("plain_{}x{}", width, height)}, {"rows", rows}});
  }
  return templates;
}

/// Gives the drawing its symbol 0, and each cell with an object a symbol of its own.
Template template_of(Grid grid, const Meanings& meanings) {
  const auto copy_symbol = [&](std::size_t index) {
    if (!grid.stacks.tiles.empty()) grid.stacks.tiles.push_back(grid.stacks.tiles[index]);
    return add_symbol(grid, grid.symbols[index], "");
  };
  std::ranges::replace(grid.cells, std::uint16_t{0}, copy_symbol(0));
  grid.symbols[0] = {};
  if (!grid.stacks.tiles.empty()) grid.stacks.tiles[0].clear();

  std::vector<std::vector<DrawnPoint>> points(grid.symbols.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const LayerSpec spec = meanings.spec_of(grid.symbols[i].point, Kind::points);
    if (spec.role != Role::spawn && !same_name(spec.name, door_marks)) continue;
    points[i].push_back({spec});
    grid.symbols[i].point.clear();
  }
  for (const Layer& layer : grid.points) {
    for (const auto& [cell, properties] : std::get<Points>(layer.data)) {
      if (!Rect{0, 0, grid.size.width, grid.size.height}.contains(cell)) continue;
      std::uint16_t& index = grid.cells[std::size_t(cell.y * grid.size.width + cell.x)];
      points.push_back(points[index]);
      points.back().push_back({{layer.name, Kind::points, layer.role, layer.blocks}, properties});
      index = copy_symbol(index);
      grid.symbols[index].blocks |= layer.blocks;
    }
  }
  return {.grid = std::move(grid), .points = std::move(points)};
}

/// Takes the marks of doors out of the template's points.
std::vector<Matter> matters_of(Template& room, const Meanings& meanings) {
  std::vector<Matter> matters;
  for (std::size_t i = 0; i < room.points.size(); ++i) {
    const Symbol& symbol = room.grid.symbols[i];
    const auto is_mark = [](const DrawnPoint& point) {
      return same_name(point.spec.name, door_marks);
    };
    const bool is_door =
        std::erase_if(room.points[i], is_mark) > 0 || meanings.is_door(symbol.tile);
    const bool is_thing =
        symbol.role == Role::thing || !symbol.point.empty() || !room.points[i].empty();
    if (is_door) {
      matters.push_back(Matter::door);
    } else if (symbol.blocks) {
      matters.push_back(is_thing ? Matter::obstacle : Matter::solid);
    } else if (is_thing) {
      matters.push_back(Matter::taken_floor);
    } else {
      const bool is_blank = symbol.tile.name.empty() && symbol.key != clear_key;
      matters.push_back(is_blank ? Matter::solid : Matter::bare_floor);
    }
  }
  return matters;
}

std::vector<Shape> shapes_of(const Grid& grid, const Meanings& meanings,
                             std::span<const Matter> matters, bool rotate, bool mirror, int width) {
  // Unlike a piece, a room may be closed all round.
  Grid outline = grid;
  for (std::size_t i = 0; i < matters.size(); ++i) {
    Symbol& symbol = outline.symbols[i];
    if (symbol.blocks || matters[i] != Matter::solid) symbol.key = clear_key;
    symbol.blocks = false;
  }
  std::vector<Shape> shapes;
  for (const Pose& pose : poses_of(outline, meanings, rotate, mirror)) {
    Field drawn(pose.rect);
    for (std::size_t i = 0; i < pose.parts.size(); ++i)
      drawn.set(pose.parts[i].offset, pose.symbols[i]);
    shapes.emplace_back(drawn, matters, width);
  }
  return shapes;
}

std::pair<Template, TemplateSpec> read_template(Settings& settings, const Inputs& files,
                                                const Legend& legend, int width) {
  const auto name = settings.optional(
      "name", Text{},
      "The property template of the rooms that take it. Left out, it is its file's name.");
  TemplateSpec spec{
      name.value_or("unnamed"),
      settings.setting("roles", ListOf{Text{}}, Value::List{},
                       "The roles that it serves. With none, it serves every role that no other "
                       "template names."),
      settings.setting("weight", Integer{1, 1'000'000}, 1,
                       "How often it is tried, against the others that suit a room."),
      settings.optional("limit", Integer{0, max_planned_rooms},
                        "The most rooms that may take it.")};
  const bool rotate = settings.setting("rotate", Flag{}, true, "It may be turned by quarters.");
  const bool mirror = settings.setting("mirror", Flag{}, false, "It may be mirrored.");
  std::optional<Grid> grid = declare_grid(settings, files, {}, legend);
  if (!grid && settings.ok()) settings.reject("", "a template needs a file or rows");
  if (!grid) return {};
  if (const Value* file = settings.resolved().find("file"); file && !name) {
    const std::string path = file->text();
    const std::size_t first = path.find_last_of("/\\") + 1;
    spec.name = path.substr(first, path.rfind('.') - first);
  }
  try {
    Template room = template_of(*std::move(grid), files.meanings);
    room.matters = matters_of(room, files.meanings);
    room.shapes = shapes_of(room.grid, files.meanings, room.matters, rotate, mirror, width);
    for (const Shape& shape : room.shapes)
      spec.doors = std::max(spec.doors, int(shape.spread.size()));
    return {std::move(room), spec};
  } catch (const ConfigError& error) {
    settings.reject("", fmt::format("the template {}: {}", spec.name, error.what()));
    return {};
  }
}

}  // namespace

Templates::Templates(Declaration& declare, const FloorPlan& ground, int corridor_width) {
  Legend legend = declare
                      .optional("legend", LegendSetting{declare.meanings()},
                                "What characters, colours or tiles stand for in all templates. A "
                                "dot is floor, # is wall, D is a door, and a space is outside.")
                      .value_or(Legend{});
  legend.push_back({.key = std::string(clear_key)});
  legend.push_back({.key = " "});
  legend.emplace_back(stated_symbol(declare.meanings(), ground.wall(), true)).key = "#";
  const Group one{[&](Settings& settings) {
    return read_template(settings, declare.files(), legend, corridor_width);
  }};
  auto read = declare.optional("templates", ListOf{one},
                               "The drawn rooms. Left out, there are four plain rectangles.");
  if (Value plain = plain_templates(); !read && declare.ok()) read = ListOf{one}.read(plain);
  if (!read) return;
  if (read->empty() || read->size() > max_templates) {
    declare.reject("templates", fmt::format("templates: list at least one, and no more than the "
                                            "limit of {}",
                                            max_templates));
  }
  for (auto& [room, spec] : *read) {
    drawings.push_back(std::move(room));
    specs.push_back(std::move(spec));
  }

  const std::string& layer = ground.layers().name;
  for (const Template& room : drawings) declare_layers(declare, room.grid.stacks, layer);
  for (Template& room : drawings) {
    declare_drawn_art(declare, room.grid.drawn);
    for (std::size_t i = 0; i < room.points.size(); ++i) {
      const Symbol& symbol = room.grid.symbols[i];
      const StackBrush& brush =
          room.brushes.emplace_back(declare, symbol, room.grid.stacks, i, layer);
      const bool is_alone = brush.beneath.empty() && symbol.point.empty() && room.points[i].empty();
      const bool is_blank = symbol.tile.name.empty() && symbol.key != clear_key;
      room.is_rock.push_back(is_alone && (is_blank || symbol.tile.name == ground.wall()));
      for (DrawnPoint& point : room.points[i])
        point.layer = {*declare.use(point.spec, Access::adds_to)};
    }
  }
}

}  // namespace mapstage::stages::rooms
