#include "steps.hpp"

#include <fmt/format.h>

#include "../pipeline/plots.hpp"
#include "../pipeline/window.hpp"
#include "mapstage/copy_cells.hpp"
#include "parts.hpp"

namespace mapstage {
namespace {

struct SiteMemory {
  /// The map before any site was built, so that none sees what became of its neighbours.
  MapContext before;
  Window window;
};

}  // namespace

std::vector<Pass> Steps::passes(int margin) const {
  const std::vector<Step>& all_steps = pipeline_.steps();
  std::vector<Pass> all;
  std::size_t first = 0;
  int sum = 0;
  for (std::size_t index = 1; index < all_steps.size(); ++index) {
    const Step& step = all_steps[index];
    sum += step.reach.margin();
    // A member needs the plots that its group found on the same map.
    if (step.group || (sum <= margin && !step.seek)) continue;
    all.push_back(pass_of(first, index));
    first = index;
    // Only what it reads lies in its margin, unless it works on whole squares.
    sum = step.reach.square > 1 ? step.reach.margin() : 0;
  }
  all.push_back(pass_of(first, all_steps.size()));
  return all;
}

Pass Steps::pass_of(std::size_t first, std::size_t end) const {
  const std::span<const Step> all_steps = pipeline_.steps();
  Pass pass{first, end};
  for (const Step& step : all_steps.first(first)) {
    while (pass.layers.size() < step.layer_count)
      pass.layers.push_back(pipeline_.layers()[pass.layers.size()]);
    for (const auto& [slot, role] : step.roles) pass.layers[slot].role = role;
  }
  for (std::size_t slot = 0; slot < all_steps[end - 1].layer_count; ++slot)
    pass.reads.push_back(pipeline_.layers()[slot].kind != Kind::field);
  pass.writes = pass.reads;
  for (const Step& step : all_steps.subspan(first, end - first)) {
    for (const LayerUse& use : step.layers) {
      if (use.slot) pass.reads[*use.slot] = true;
      if (use.slot && use.writes()) pass.writes[*use.slot] = true;
    }
  }
  return pass;
}

Rect Steps::needs(std::size_t first, std::size_t end, Rect wanted) const {
  while (end > first) wanted = pipeline_.steps()[--end].reach.needs(wanted);
  return wanted;
}

void Steps::restart(Rect rect, MapContext& map) const {
  map.restart(pipeline_.frame().window(rect), seed_, pipeline_.meanings_);
}

void Steps::add_layer(const LayerSpec& spec, std::size_t slot, MapContext& map) const {
  auto* tiles = std::get_if<Tiles>(&map.add(spec).data);
  if (!tiles || declared_tiles(slot) == 0) return;
  for (const Tile& tile : pipeline_.legends_.at(slot)) tiles->add(tile);
}

std::size_t Steps::declared_tiles(std::size_t slot) const {
  const auto found = pipeline_.legends_.find(slot);
  return found == pipeline_.legends_.end() ? 0 : found->second.size();
}

void Steps::add_layers(const Step& step, MapContext& map) const {
  for (std::size_t slot = map.layers().size(); slot < step.layer_count; ++slot)
    add_layer(pipeline_.layers()[slot], slot, map);
  for (const auto& [slot, role] : step.roles) map.layers()[slot].role = role;
}

std::size_t Steps::run(std::size_t index, const Run::InWorld& world, MapContext& map,
                       const Hooks& hooks) const {
  const Step& step = pipeline_.steps()[index];
  add_layers(step, map);
  pipeline_.run_step(index, seed_.number(), map, hooks, world);
  if (step.site_members) build_sites(index, world.wanted, map, hooks);
  for (Layer& layer : map.layers()) put_in_order(layer.data);
  return index + 1 + step.site_members.value_or(0);
}

std::optional<Cell> Steps::seek(std::size_t index, Rect wanted, MapContext& map,
                                const Hooks& hooks) const {
  const Step& step = pipeline_.steps()[index];
  add_layers(step, map);
  Run run(map, step.id, Random(seed_.number(), step.stream), hooks.cancelled);
  run.set_in_world({wanted});
  run.checkpoint();
  return step.seek(run);
}

void Steps::build_sites(std::size_t group, Rect wanted, MapContext& map, const Hooks& hooks) const {
  const std::vector<Step>& all_steps = pipeline_.steps();
  const std::size_t end = group + 1 + all_steps[group].site_members.value();
  for (std::size_t index = group + 1; index < end; ++index) add_layers(all_steps[index], map);
  std::vector<Plot> sites = std::move(plots_of_step(map, group));
  std::erase_if(sites,
                [&](const Plot& site) { return site.cells.bounds().clipped(wanted).empty(); });
  if (sites.empty()) return;

  // The members as one step. They may clear any tiles and points, as a map of their own does.
  Step members{.sees_outside = true};
  for (std::size_t slot = 0; slot < map.layers().size(); ++slot) {
    const Kind kind = map.layers()[slot].kind();
    if (kind == Kind::tiles || kind == Kind::points)
      members.layers.push_back({.access = Access::changes, .slot = slot});
  }
  for (const Step& member : std::span(all_steps).subspan(group, end - group))
    members.layers.insert(members.layers.end(), member.layers.begin(), member.layers.end());

  auto& [before, window] = map.scratch<SiteMemory>();
  before = map;
  for (const Plot& site : sites) {
    const Rect box = site.cells.bounds();
    Random sources(seed_.number(), place_key({box.x, box.y}));
    for (int attempt = 1;; ++attempt) {
      window.begin();
      window.open(before, site, members);
      Plot whole{Mask(window.map().frame().area()), true};
      copy_cells(site.cells, window.origin(), whole.cells);
      plots_of_step(window.map(), group) = {std::move(whole)};
      try {
        const std::uint64_t source = sources.next();
        for (std::size_t index = group + 1; index < end; ++index)
          pipeline_.run_step(index, source, window.map(), hooks);
        break;
      } catch (const FinalError&) {
        throw;
      } catch (const GenerationError& error) {
        if (attempt < pipeline_.max_attempts_) continue;
        throw GenerationError(error.stage(), error.seed(),
                              fmt::format("on the site at ({}, {}), in each of {} attempts: {}",
                                          box.x, box.y, attempt, error.cause()));
      }
    }
    window.begin();
    window.close(map, members);
    window.end(map);
  }
}

}  // namespace mapstage
