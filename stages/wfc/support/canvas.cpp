#include "wfc/support/canvas.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mapstage/names.hpp"
#include "mapstage/shapes.hpp"

namespace mapstage::stages::wfc {
namespace {

std::vector<std::string> declare_kept(Declaration& declare) {
  std::vector<std::string> names =
      declare
          .optional("keep", ListOf{Text{}},
                    "Layers or tiles of earlier stages that stay as they are. The road, things, "
                    "safe areas and unwalkable cells always do.")
          .value_or(std::vector<std::string>{});
  std::vector<std::string> usual = declare.thing_layers(Kind::tiles);
  usual.insert(usual.end(), {"road", "safe"});
  if (declare.setting("keep_spawns", Flag{}, true,
                      "Keeps the spawns open. Turn it off if a later stage moves them.")) {
    usual.insert(usual.end(), {"enemy_start", "player_start"});
  }
  for (const std::string& layer : usual) {
    if (declare.has_layer(layer)) names.push_back(layer);
  }
  return names;
}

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
      earlier_(every_layer<Reads, Tiles>(declare)),
      has_walkable_(declare.has_layer("walkable")),
      has_road_(declare.has_layer("road")),
      keep_(declare, "keep", declare_kept(declare)) {
  const auto edge = declare.optional(
      "edge", Text{}, "The tile of the map's outermost cells, such as water round an island.");
  declare_outputs(declare);
  if (!model) return;
  art_ = DrawnArt(declare, model->drawn);
  choose_ground(*model);
  try {
    if (edge) edge_ = demand(symbols_named(symbols_, *edge), *edge + ", as the edge");
  } catch (const ConfigError& error) {
    declare.reject("edge", error);
  }
}

void Canvas::declare_outputs(Declaration& declare) {
  const auto layer = declare.optional("layer", Text{},
                                      "The tile layer to draw ground on. Left out, it is ground, "
                                      "or grass if the map has only that. "
                                      "Things such as houses go on their own layers.");
  const bool on_grass = declare.has_layer("grass") && !declare.has_layer("ground");
  ground_ = declare.adds_to<Tiles>(layer.value_or(on_grass ? "grass" : "ground"));
  walkable_ = declare.adds_to<Mask>("walkable");
  free_ = declare.changes_if_present<Mask>("free");
  for (const Symbol& symbol : symbols_) {
    Target& target = targets_.emplace_back();
    if (symbol.point == "enemy_start" || symbol.point == "player_start") {
      declare.reject("sample", fmt::format("\"{}\" is {}, which would be repeated all over the "
                                           "map: draw ground in its place",
                                           symbol.key, symbol.point));
    }
    if (!symbol.layer.empty() && !symbol.tile.name.empty()) {
      target.layer = declare.adds_to<Tiles>(symbol.layer);
      if (target.layer->slot != ground_.slot) declare.holds_things(target.layer->slot);
    }
    if (!symbol.point.empty()) {
      target.points = declare.adds_to<Points>(symbol.point);
      declare.holds_things(target.points->slot);
    }
    if ((target.layer || target.points) && !symbol.blocks && !free_) {
      free_ = declare.creates<Mask>("free");
      free_is_remade_ = declare.offer(free_->slot);
    }
    if (symbol.cost != 0 && !cost_) cost_ = declare.adds_to<Field>("cost");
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

Mask Canvas::kept(const Run& run) const {
  Mask changing = playing_area(run.frame());
  Mask kept = changing;
  changing -= keep_.cells(run);
  if (has_walkable_) changing &= run[walkable_];
  if (free_ && !free_is_remade_) changing &= run[*free_];
  return kept -= changing;
}

Puzzle Canvas::puzzle(const Run& run, const Mask& kept) const {
  const Rect area = run.frame().area();
  const auto not_road = [&](const Symbol& symbol) { return !has_road_ || symbol.layer != "road"; };
  Puzzle puzzle{run.frame().size, {demand(those(symbols_, not_road), ""), open_}};
  puzzle.cells.resize(std::size_t(area.area()));
  const auto ask = [&](Cell cell, std::size_t demand) {
    puzzle.cells[std::size_t(cell.y) * std::size_t(area.width) + std::size_t(cell.x)] =
        std::uint16_t(demand);
  };
  if (edge_) {
    puzzle.demands.push_back(*edge_);
    for (int x = 0; x < area.width; ++x) {
      for (const int y : {0, area.height - 1}) ask({x, y}, 2);
    }
    for (int y = 0; y < area.height; ++y) {
      for (const int x : {0, area.width - 1}) ask({x, y}, 2);
    }
  }
  kept.for_each([&](Cell cell) { ask(cell, 1); });

  // A kept tile that the model has is matched. Any other counts as open ground.
  for (const Reads<Tiles> layer : earlier_) {
    const Tiles& tiles = run[layer];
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
      ask(cell, index);
    });
  }
  return puzzle;
}

void Canvas::draw(Run& run, Mask kept, const std::vector<char16_t>& cells) const {
  Mask covered(run.frame().bounds);
  for (const Reads<Tiles> layer : earlier_) covered |= run[layer].used();
  Mask* free = run[free_];
  if (free_is_remade_) {
    free->fill(run.frame().area());
    if (!*free_is_remade_) *free -= kept;
  }
  kept &= covered;

  Tiles& ground = run[ground_];
  std::vector<TileId> ids;
  for (std::size_t i = 0; i < symbols_.size(); ++i) {
    const Tile& tile = symbols_[i].tile;
    Tiles& tiles = targets_[i].layer ? run[*targets_[i].layer] : ground;
    ids.push_back(tile.name.empty() ? no_tile : tiles.id(tile.name, tile.variant));
  }
  const TileId beneath = is_ground(symbols_[open_.usual]) ? ids[open_.usual] : no_tile;

  Mask& walkable = run[walkable_];
  Field* cost = run[cost_];
  const char16_t* next = cells.data();
  for (int y = 0; y < run.frame().size.height; ++y) {
    for (int x = 0; x < run.frame().size.width; ++x) {
      const Cell cell{x, y};
      const char16_t index = *next++;
      if (kept.test_near(cell)) continue;
      const Symbol& symbol = symbols_[index];
      const Target& target = targets_[index];
      const bool is_thing = target.layer || target.points;
      if (target.layer) run[*target.layer].set(cell, ids[index]);
      if (target.points) run[*target.points].push_back({cell});
      if (is_ground(symbol)) {
        ground.set(cell, ids[index]);
      } else if (!is_thing && !symbol.blocks) {
        continue;
      } else if (!covered.test_near(cell)) {
        ground.set(cell, beneath);
      }
      walkable.set(cell, !symbol.blocks);
      if (free && is_thing && !symbol.blocks) free->clear(cell);
      if (cost && symbol.cost != 0) cost->set(cell, symbol.cost);
    }
  }
  // Until `free_cells` runs, a stage may still dig blocked cells free.
  if (free && !(free_is_remade_ && *free_is_remade_)) *free &= walkable;
  art_.add_to(run);
}

}  // namespace mapstage::stages::wfc
