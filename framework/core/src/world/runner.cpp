#include "runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "parts.hpp"

namespace mapstage {
namespace {

/// A search goes through squares of this side, the first of which has (0, 0) in its middle.
constexpr int search_side = 128;
constexpr int search_rings = 16;
constexpr Rect first_searched{-search_side / 2, -search_side / 2, search_side, search_side};

/// A layer to keep. Wide margins would only fill the cache.
LayerData take(MapContext& map, std::size_t slot, Rect rect) {
  LayerData& data = map.layers()[slot].data;
  if (map.frame().bounds.area() < rect.area() * 3 / 2) return std::move(data);
  MapContext cropped(map.frame().window(rect));
  LayerData& kept = cropped.add(map.layers()[slot].spec()).data;
  paste(data, rect, rect, kept);
  return std::move(kept);
}

}  // namespace

World::Runner::Runner(const Steps& steps, int margin, std::size_t cache_bytes)
    : steps_(steps), passes_(steps.passes(margin)), cache_(cache_bytes) {}

World::Runner::Sources World::Runner::gather(std::size_t pass, Rect rect,
                                             const std::vector<bool>& wanted, MapContext& work,
                                             const Hooks& hooks) {
  Sources sources(passes_[pass].layers.size());
  for (std::size_t earlier = pass; earlier-- > 0;) {
    const std::vector<bool>& writes = passes_[earlier].writes;
    std::vector<Cutting> cuttings;
    for (std::size_t slot = 0; slot < writes.size(); ++slot) {
      if (!writes[slot] || !wanted[slot] || !sources[slot].empty()) continue;
      if (cuttings.empty()) cuttings = cover(earlier, rect, work, hooks);
      sources[slot] = cuttings;
    }
  }
  return sources;
}

std::vector<Cutting> World::Runner::cover(std::size_t pass, Rect rect, MapContext& work,
                                          const Hooks& hooks) {
  const Pass& own = passes_[pass];
  const auto cost = [&](Rect gap) { return steps_.needs(own.first, own.end, gap).area(); };
  std::vector<Cutting> cuttings;
  std::vector<Rect> gaps = cache_.find(pass, rect, cuttings);
  // Each gap pays for margins of its own, so it may be cheaper to make again what lies between two.
  for (std::size_t i = 0; i < gaps.size(); ++i) {
    Rect made = gaps[i];
    const auto is_made = [&](const Cutting& cutting) {
      return cutting.patch->rect.clipped(gaps[i]) == gaps[i];
    };
    if (const auto earlier = std::ranges::find_if(cuttings, is_made); earlier != cuttings.end()) {
      cuttings.push_back({earlier->patch, gaps[i]});
      continue;
    }
    for (const Rect other : std::span(gaps).subspan(i + 1)) {
      if (cost(made.joined(other)) <= cost(made) + cost(other)) made = made.joined(other);
    }
    made = steps_.pipeline().steps()[own.end - 1].reach.whole(made);
    make(pass, made, work, hooks);
    const auto patch =
        std::make_shared<Patch>(Patch{made, std::vector<LayerData>(own.writes.size())});
    for (std::size_t slot = 0; slot < own.writes.size(); ++slot) {
      if (own.writes[slot]) patch->layers[slot] = take(work, slot, made);
    }
    cache_.add(pass, patch, std::max<std::size_t>(borrowed_, 1));
    cuttings.push_back({patch, gaps[i]});
  }
  return cuttings;
}

void World::Runner::open(std::size_t pass, Rect rect, bool all, MapContext& map,
                         const Hooks& hooks) {
  const Pass& own = passes_[pass];
  const Sources sources =
      gather(pass, rect, all ? std::vector(own.reads.size(), true) : own.reads, map, hooks);
  steps_.restart(rect, map);
  for (std::size_t slot = 0; slot < sources.size(); ++slot) {
    const LayerSpec& spec = own.layers[slot];
    // An empty list keeps the slot of a field that is not needed, and takes no memory.
    steps_.add_layer(sources[slot].empty() ? LayerSpec{spec.name, Kind::records} : spec, slot, map);
    LayerData& data = map.layers()[slot].data;
    for (const auto& [patch, part] : sources[slot]) paste(patch->layers[slot], part, rect, data);
    put_in_order(data);
  }
}

void World::Runner::make(std::size_t pass, Rect wanted, MapContext& map, const Hooks& hooks,
                         bool all) {
  const Pass& own = passes_[pass];
  const Rect rect = steps_.needs(own.first, own.end, wanted);
  const std::optional<Cell> sought = found(own.first, rect, map, hooks);
  open(pass, rect, all, map, hooks);
  for (std::size_t step = own.first; step < own.end;)
    step = steps_.run(step, {steps_.needs(step + 1, own.end, wanted), sought}, map, hooks);
}

std::optional<Cell> World::Runner::found(std::size_t step, Rect rect, MapContext& work,
                                         const Hooks& hooks) {
  const Rect searched = first_searched.grown(search_rings * search_side);
  if (!steps_.pipeline().steps()[step].seek || rect.clipped(searched).empty()) return std::nullopt;
  {
    const std::scoped_lock lock(mutex_);
    if (found_.contains(step)) return found_[step];
  }
  const Cell cell = search(step, work, hooks);
  const std::scoped_lock lock(mutex_);
  return found_[step] = cell;
}

Cell World::Runner::search(std::size_t step, MapContext& work, const Hooks& hooks) {
  const auto pass = std::size_t(std::ranges::find(passes_, step, &Pass::first) - passes_.begin());
  std::vector<Cell> squares;
  for_each_cell(Rect{0, 0, 1, 1}.grown(search_rings), [&](Cell cell) { squares.push_back(cell); });
  std::ranges::stable_sort(squares, {}, [](Cell cell) { return squared_distance(cell, {}); });
  for (const Cell square : squares) {
    const Rect rect = first_searched.moved({square.x * search_side, square.y * search_side});
    open(pass, steps_.needs(step, step + 1, rect), false, work, hooks);
    if (const std::optional<Cell> cell = steps_.seek(step, rect, work, hooks)) return *cell;
  }
  const Step& seeker = steps_.pipeline().steps()[step];
  throw GenerationError(
      seeker.id, steps_.seed().text(),
      fmt::format("within {} cells of (0, 0), {}", search_rings * search_side, seeker.unfound));
}

std::shared_ptr<MapContext> World::Runner::borrow_map() {
  const std::scoped_lock lock(mutex_);
  if (spare_maps_.empty()) spare_maps_.push_back(std::make_unique<MapContext>());
  MapContext* map = spare_maps_.back().release();
  spare_maps_.pop_back();
  ++borrowed_;
  return {map, [this](MapContext* spare) {
            const std::scoped_lock returning(mutex_);
            spare_maps_.emplace_back(spare);
            --borrowed_;
          }};
}

}  // namespace mapstage
