#include <fmt/format.h>

#include <algorithm>

#include "claims.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/router.hpp"

namespace mapstage {

Turn::Turn(Run& run, const Claims& claims) : run_(run), claims_(claims) {
  for (const LayerUse& use : claims.layers) {
    const auto is_it = [&](const auto& known) { return known.first == use.name; };
    // A selection hides a layer of its name that it or a tile has brought in.
    if (use.slot && !claims.selections.contains(use.name) && std::ranges::none_of(layers_, is_it))
      layers_.emplace_back(use.name, &run.layer(*use.slot));
  }
  for (const auto& [key, selection] : claims.selections)
    selection.narrow(run, add_mask(key) = run.area());
  if (claims.ground) ground_.emplace(run, *claims.ground);
}

Mask& Turn::add_mask(const std::string& name) {
  const auto [entry, is_new] = masks_.try_emplace(name, Layer{name, Mask(), Role::helper});
  if (is_new) layers_.emplace_back(name, &entry->second);
  return std::get<Mask>(entry->second.data);
}

const Value& Turn::settings() const { return claims_.settings; }

const Layer& Turn::layer(std::string_view name) const {
  for (const auto& [known, found] : layers_) {
    if (known == name) return *found;
  }
  throw ConfigError(fmt::format("it uses the layer {} without declaring that it reads it", name));
}

Layer& Turn::writable(std::string_view name) const {
  for (const LayerUse& use : claims_.layers) {
    if (use.name == name && use.slot && use.writes()) return run_.layer(*use.slot);
  }
  throw ConfigError(fmt::format(
      "it uses the layer {} without declaring that it creates it, changes it or adds to it", name));
}

void Turn::refuse_kind(std::string_view name, Kind is, Kind wanted) {
  throw ConfigError(fmt::format("the layer {} is of the kind {}, not {}", name, kind_name(is),
                                kind_name(wanted)));
}

const Mask& Turn::selected(std::string_view key) const {
  const auto found = masks_.find(key);
  if (found == masks_.end())
    throw ConfigError(fmt::format("{} is no selection: declare the setting as one", key));
  return std::get<Mask>(found->second.data);
}

Cell Turn::within_bounds(Cell cell) const {
  if (!run_.frame().bounds.contains(cell)) throw_outside(cell, run_.frame().bounds);
  return cell;
}

Random& Turn::random() {
  if (at_cell_) return *at_cell_;
  // Every window would get the same numbers, and use them for other cells.
  if (run_.frame().endless)
    throw ConfigError("in an endless world, call draw_at(cell) before drawing a random number");
  return run_.random();
}

std::int64_t Turn::random_int(std::int64_t low, std::int64_t high) {
  if (low > high || std::uint64_t(high) - std::uint64_t(low) >= UINT32_MAX) {
    throw ConfigError(
        fmt::format("random_int({}, {}) needs low <= high, less than 2^32 - 1 apart", low, high));
  }
  return low + random().below(high - low + 1);
}

std::size_t Turn::put(std::string_view setting, std::span<const Cell> cells) {
  const auto found = claims_.brushes.find(setting);
  if (found == claims_.brushes.end())
    throw ConfigError(fmt::format("{} is no tile to put: declare the setting as one", setting));
  const Brush& brush = found->second;
  const Painter painter(run_, brush);
  if (brush.role == Role::thing) {
    return std::size_t(std::ranges::count_if(cells, [&](Cell cell) {
      const bool is_allowed = ground_->allows(cell, brush);
      if (is_allowed) painter.put(cell);
      return is_allowed;
    }));
  }
  Mask chosen(run_.frame().bounds);
  for (const Cell cell : cells) {
    if (chosen.bounds().contains(cell)) chosen.set(cell);
  }
  chosen &= claims_.terrain->canvas(run_);
  if (brush.blocks) chosen -= kept_open(run_);
  painter.put(chosen);
  return chosen.count();
}

bool Turn::place(Cell cell, bool blocks) {
  if (!ground_) throw ConfigError("it calls place without declaring that it places things");
  return ground_->place(cell, blocks);
}

TileId Turn::tile_id(std::string_view layer, std::string_view meaning, int variant) const {
  if (variant < 0) throw ConfigError(fmt::format("variants count from 0, so {} is none", variant));
  auto& tiles = writable<Tiles>(layer);
  return meaning.empty() ? no_tile : tiles.id(meaning, variant);
}

void Turn::start_leg(const Road& road, Router& router, Cell to) {
  leg_ = {road.head(), to};
  router_ = &router;
  add_mask("open") = road.open();
}

bool Turn::follow(std::span<const Cell> cells) {
  if (!router_) throw ConfigError("it calls follow without declaring that it is a road generator");
  if (leg_.is_laid) throw ConfigError("the leg is laid already: follow it once");
  // A line may leave the map, which the road then goes round, but not by far.
  const Rect near = run_.frame().bounds.grown(max_margin);
  std::vector<Cell> guide{leg_.from};
  for (const Cell cell : cells) {
    run_.checkpoint();
    draw_line(guide, {std::clamp(cell.x, near.x, near.right() - 1),
                      std::clamp(cell.y, near.y, near.bottom() - 1)});
  }
  draw_line(guide, leg_.to);
  return leg_.is_laid = router_->follow(guide);
}

}  // namespace mapstage
