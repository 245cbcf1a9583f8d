#include "wfc/support/canvas.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mapstage/footprints.hpp"
#include "mapstage/names.hpp"
#include "mapstage/promises.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/terrain.hpp"
#include "wfc/support/edges.hpp"

namespace mapstage::stages::wfc {
namespace {

template <class Test>
std::vector<char> those(const Legend& symbols, Test test) {
  std::vector<char> chosen;
  for (const Symbol& symbol : symbols) chosen.push_back(char(test(symbol)));
  return chosen;
}

bool any(const std::vector<char>& flags) { return std::count(flags.begin(), flags.end(), 1) != 0; }

bool is_ground(const Symbol& symbol) { return symbol.layer.empty() && !symbol.tile.name.empty(); }

}  // namespace

Canvas::Canvas(Declaration& declare, const Model* model)
    : symbols_(model ? model->symbols : Legend{}),
      has_walkable_(declare.slot_of(Role::walkable)),
      has_road_(!declare.use_all(Role::way, Kind::tiles, Access::reads_if_present).empty()),
      keep_(declare_selection(declare, "keep",
                              "Cells of earlier stages that stay as they are. The road, "
                              "things, safe areas and unwalkable cells always do.")),
      keeps_spawns_(
          declare.setting("keep_spawns", Flag{}, true,
                          "Keeps the spawns open. Turn it off if a later stage moves them.")) {
  for (std::size_t slot = 0; slot < declare.layers().size(); ++slot) {
    const LayerSpec& layer = declare.layers()[slot];
    if (layer.kind == Kind::tiles || layer.kind == Kind::points || layer.role == Role::safe)
      declare.use_slot(slot, Access::reads_if_present);
  }
  if (!keeps_spawns_) declare.promises(bare_spawns());
  rejoin_ground(declare);
  const EdgeSetting::Tiles edges =
      declare
          .optional("edge", EdgeSetting{},
                    "The tile of the map's outermost cells, such as water round an island. Or "
                    "one for some of the sides, as in {north: mountain, south: water}.")
          .value_or(EdgeSetting::Tiles{});
  declare_outputs(declare, model ? model->stacks : Stacks{});
  if (!model) return;
  declare_drawn_art(declare, model->drawn);
  choose_ground(*model);
  try {
    for (std::size_t side = 0; side < edges.size(); ++side) {
      if (const std::optional<std::string>& tile = edges[side])
        edges_[side] = demand(symbols_named(symbols_, *tile), *tile + ", as the edge");
    }
  } catch (const ConfigError& error) {
    declare.reject("edge", error);
  }
}

void Canvas::declare_outputs(Declaration& declare, const Stacks& stacks) {
  const auto layer = declare.optional("layer", Text{},
                                      "The tile layer to draw ground on. Left out, it is ground, "
                                      "or grass if the map has only that. "
                                      "Things such as houses go on their own layers.");
  const bool on_grass = declare.has_layer("grass") && !declare.has_layer("ground");
  const std::string ground = layer.value_or(on_grass ? "grass" : "ground");
  ground_ = declare.adds_to<Tiles>(ground, Role::ground);
  declare.draws(ground_.slot, "");
  walkable_ = declare.adds_to<Mask>("walkable");
  free_ = declare.changes_if_present<Mask>("free");
  declare_layers(declare, stacks, ground);
  for (std::size_t i = 0; i < symbols_.size(); ++i) {
    const Symbol& symbol = symbols_[i];
    if (declare.meanings().spec_of(symbol.point, Kind::points).role == Role::spawn) {
      declare.reject("sample", fmt::format("\"{}\" is {}, which would be repeated all over the "
                                           "map: draw ground in its place",
                                           symbol.key, symbol.point));
      continue;
    }
    const Brush& brush = brushes_.emplace_back(declare, symbol, stacks, i, ground).top;
    if (is_ground(symbol)) check_ground_layer(declare, brush);
    const bool stands = (brush.tiles && !symbol.layer.empty()) || brush.points;
    if (stands && !symbol.blocks && !free_) {
      free_ = declare.creates<Mask>("free");
      free_is_remade_ = declare.provisional(free_->slot);
      declare.derives_from({Role::safe});
    }
  }
}

void Canvas::choose_ground(const Model& model) {
  std::vector<char> open = those(symbols_, [&](const Symbol& symbol) {
    const bool shows_earlier = has_walkable_ && symbol.tile.name.empty();
    return !symbol.blocks && symbol.point.empty() && (is_ground(symbol) || shows_earlier);
  });
  if (!any(open)) open = those(symbols_, [](const Symbol& symbol) { return !symbol.blocks; });
  open_ = demand(std::move(open), "open ground, as a kept cell");
  open_.kept = true;
  std::vector<double> shares = model.shares;
  for (std::size_t i = 0; i < shares.size(); ++i) shares[i] *= open_.symbols[i];
  open_.usual = char16_t(std::max_element(shares.begin(), shares.end()) - shares.begin());
}

Demand Canvas::demand(std::vector<char> symbols, std::string reason) const {
  const auto first = std::size_t(std::find(symbols.begin(), symbols.end(), 1) - symbols.begin());
  const bool plain = first == symbols.size() || symbols[open_.usual] != 0;
  return {std::move(symbols), plain ? open_.usual : char16_t(first), std::move(reason)};
}

std::vector<char> Canvas::ordinary() const {
  return those(symbols_,
               [&](const Symbol& symbol) { return !has_road_ || symbol.role != Role::way; });
}

Mask Canvas::kept(const Run& run) const {
  Mask changing = run.area();
  Mask kept = changing;
  if (keep_) changing -= keep_->cells(run);
  changing -= kept_open(run);
  mark(changing, run.map(), Role::thing, false);
  if (keeps_spawns_) mark(changing, run.map(), Role::spawn, false);
  if (has_walkable_) changing &= run[walkable_];
  if (free_ && !free_is_remade_) changing &= run[*free_];
  if (!run.is_confined() && is_empty(changing) && is_empty(Mask(kept) -= tiled_cells(run.map()))) {
    run.fail(
        "every cell is kept, so there is nothing to fill: name less in keep, or move this stage "
        "before those that fill the map with road, things, safe areas or walls");
  }
  return kept -= changing;
}

void Canvas::ask_for_edges(Puzzle& puzzle) const {
  const auto [width, height] = puzzle.surface.size;
  const std::array<Rect, 4> sides{
      {{0, 0, width, 1}, {width - 1, 0, 1, height}, {0, height - 1, width, 1}, {0, 0, 1, height}}};
  for (std::size_t side = 0; side < sides.size(); ++side) {
    const std::optional<Demand>& edge = edges_[side];
    if (!edge) continue;
    puzzle.surface.for_each(sides[side], [&](Cell cell) {
      // A corner between different tiles is left open, since it may take a third to join them.
      for (std::size_t other = 0; other < sides.size(); ++other) {
        const std::optional<Demand>& rival = edges_[other];
        if (sides[other].contains(cell) && rival && rival->symbols != edge->symbols) return;
      }
      puzzle.ask(cell, puzzle.demands.size());
    });
    puzzle.demands.push_back(*edge);
  }
}

Puzzle Canvas::puzzle(const Run& run, const Mask& kept) const {
  const Rect area = run.frame().area();
  Puzzle puzzle{{run.frame().size}, {demand(ordinary(), ""), open_}};
  puzzle.cells.resize(std::size_t(area.area()));
  ask_for_edges(puzzle);
  kept.for_each([&](Cell cell) { puzzle.ask(cell, 1); });

  // A kept tile that the model has is matched. Any other counts as open ground.
  for (const Layer* layer : run.map().layers_bottom_up()) {
    if (layer->kind() != Kind::tiles) continue;
    const Tiles& tiles = std::get<Tiles>(layer->data);
    std::vector<std::size_t> demands(tiles.legend().size());
    Mask cells = kept;
    (cells &= tiles.used()).for_each([&](Cell cell) {
      std::size_t& index = demands[tiles.get(cell)];
      if (index == 0) {
        const std::string& name = tiles.tile_at(cell).name;
        const auto same = [&](const Symbol& symbol) { return same_name(symbol.tile.name, name); };
        Demand matched = demand(those(symbols_, same), name + ", as a kept cell");
        matched.kept = true;
        index = any(matched.symbols) ? puzzle.demands.size() : 1;
        if (index != 1) puzzle.demands.push_back(std::move(matched));
      }
      puzzle.ask(cell, index);
    });
  }
  return puzzle;
}

Mask Canvas::broken_things(const Run& run, const Mask& drawn,
                           const std::vector<char16_t>& cells) const {
  const auto width = std::size_t(run.frame().size.width);
  const auto mark_symbol = [&](Mask& found, std::size_t symbol) {
    drawn.for_each([&](Cell cell) {
      if (cells[std::size_t(cell.y) * width + std::size_t(cell.x)] == symbol) found.set(cell);
    });
  };
  Mask broken(drawn.bounds());
  for_each_large_tile(symbols_, run.map().meanings(), drawn.bounds(), mark_symbol,
                      [&](const Symbol& /*symbol*/, Size size, Mask& found) {
                        take_footprints(found, size);
                        broken |= found;
                      });
  return broken;
}

void Canvas::draw(Run& run, Mask kept, const std::vector<char16_t>& cells) const {
  const Mask covered = tiled_cells(run.map());
  const Mask doors = door_cells(run.map());
  Mask* free = run[free_];
  if (free_is_remade_) {
    free->fill(run.frame().area());
    if (!*free_is_remade_) *free -= kept;
  }
  // A cell with no tile gets one even if it is kept, unless a point such as a tower blocks it.
  kept &= (cells_of(run.map(), Role::thing) -= run[walkable_]) |= covered;
  // The edge of the map and what is kept cut through some large things. Those become open ground.
  const Mask broken = broken_things(run, (run.area() -= kept) -= doors, cells);
  if (!is_ground(symbols_[open_.usual])) kept |= broken;

  std::vector<StackPainter> painters;
  painters.reserve(brushes_.size());
  for (const StackBrush& brush : brushes_) painters.emplace_back(run, brush);
  Tiles& ground = run[ground_];
  const Tile& usual = brushes_[open_.usual].top.tile;
  const TileId beneath = is_ground(symbols_[open_.usual])
                             ? ground.id(usual.name, usual.variant, usual.blocks)
                             : no_tile;

  Mask& walkable = run[walkable_];
  const char16_t* next = cells.data();
  for (int y = 0; y < run.frame().size.height; ++y) {
    for (int x = 0; x < run.frame().size.width; ++x) {
      const Cell cell{x, y};
      const char16_t index = broken.test_near(cell) ? open_.usual : *next;
      ++next;
      const Brush& brush = brushes_[index].top;
      if (kept.test_near(cell) || (!brush.tiles && !brush.points && !brush.blocks)) continue;
      if (brush.role == Role::thing && doors.test_near(cell)) {
        run.corrects("a thing stood on a door");
        continue;
      }
      if (!covered.test_near(cell) && !is_ground(symbols_[index])) {
        ground.set(cell, beneath);
        walkable.set(cell);
      }
      painters[index].put(cell);
    }
  }
  // Until `free_cells` runs, a stage may still dig blocked cells free.
  if (free_is_remade_ && *free_is_remade_) {
    *free |= run.area() -= walkable;
  } else if (free) {
    *free &= walkable;
  }
}

}  // namespace mapstage::stages::wfc
