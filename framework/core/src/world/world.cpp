#include "mapstage/world.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mapstage/batch.hpp"
#include "mapstage/parallel.hpp"
#include "parts.hpp"
#include "runner.hpp"

namespace mapstage {
namespace {

/// Steps share a pass until their reaches add up to this.
constexpr int pass_margin = 32;
/// The surroundings of a window are this wide, and wider by the largest thing.
constexpr int least_surroundings = 16;
/// Chunks are made in columns of about this many cells, whose margins stay in the cache.
constexpr int column_width = 2048;

/// The memory that all the passes of one chunk leave in the cache. With less than that, each pass
/// would push out what the next one needs, and the work would multiply from pass to pass.
std::size_t bytes_for_a_chunk(const Steps& stages) {
  const int side = WindowOptions().chunk;
  const std::size_t end = stages.pipeline().steps().size();
  std::uint64_t bytes = 0;
  for (const Pass& pass : stages.passes(pass_margin)) {
    const auto cells = std::uint64_t(stages.needs(pass.end, end, {0, 0, side, side}).area());
    for (std::size_t slot = 0; slot < pass.writes.size(); ++slot) {
      const Kind kind = stages.pipeline().layers()[slot].kind;
      if (pass.writes[slot] && kind <= Kind::field)
        bytes += kind == Kind::field ? 4 * cells : cells / 4;
    }
  }
  return std::size_t(std::min<std::uint64_t>(bytes, SIZE_MAX / 2));
}

/// Cuts `rect` into about equal parts, in the order in which they are best made.
std::vector<Rect> chunks_of(Rect rect, Size count) {
  const auto cut = [](int length, int part, int parts) {
    return int(std::int64_t{length} * part / parts);
  };
  const int columns = std::clamp((rect.width + column_width / 2) / column_width, 1, count.width);
  std::vector<Rect> chunks;
  for (int column = 0; column < columns; ++column) {
    const int left = cut(count.width, column, columns);
    for_each_cell(
        {left, 0, cut(count.width, column + 1, columns) - left, count.height}, [&](Cell at) {
          const Cell from{cut(rect.width, at.x, count.width), cut(rect.height, at.y, count.height)};
          chunks.push_back({rect.x + from.x, rect.y + from.y,
                            cut(rect.width, at.x + 1, count.width) - from.x,
                            cut(rect.height, at.y + 1, count.height) - from.y});
        });
  }
  return chunks;
}

void finish(const Steps& stages, MapContext& map) {
  for (std::size_t slot = 0; slot < map.layers().size(); ++slot)
    finish(map.layers()[slot], stages.declared_tiles(slot));
  stages.pipeline().put_first_rows(map);
}

/// Makes `to` the finished window of a wider map.
void cut_out(const Steps& stages, const MapContext& from, Rect window, MapContext& to) {
  stages.restart(window, to);
  for (std::size_t slot = 0; slot < from.layers().size(); ++slot) {
    stages.add_layer(from.layers()[slot].spec(), slot, to);
    paste(from.layers()[slot].data, window, window, to.layers()[slot].data);
  }
  finish(stages, to);
}

/// A window that is put together from chunks, and its surroundings.
class Mosaic {
 public:
  Mosaic(const Steps& stages, Rect window, bool surrounded, MapContext& map)
      : steps_(stages), map_(map) {
    const std::vector<LayerSpec>& layers = stages.pipeline().layers();
    stages.restart(window, map);
    const int margin = surrounded ? least_surroundings + map.meanings().largest_side() : 0;
    stages.restart(window.grown(margin), wider_);
    for (std::size_t slot = 0; slot < layers.size(); ++slot) {
      stages.add_layer(layers[slot], slot, map);
      if (!surrounded || (layers[slot].kind != Kind::tiles && layers[slot].role != Role::walkable))
        continue;
      wider_slots_[slot] = wider_.layers().size();
      stages.add_layer(layers[slot], slot, wider_);
    }
  }

  Rect rect() const { return wider_.frame().bounds; }

  /// For any thread.
  void add(std::size_t slot, const LayerData& data, Rect part) {
    const std::scoped_lock lock(mutex_);
    paste(data, part, map_.frame().bounds, map_.layers()[slot].data);
    if (const auto wider = wider_slots_.find(slot); wider != wider_slots_.end())
      paste(data, part, rect(), wider_.layers()[wider->second].data);
  }

  void close() && {
    finish(steps_, map_);
    if (wider_slots_.empty()) return;
    for (const auto& [slot, wider] : wider_slots_)
      finish(wider_.layers()[wider], steps_.declared_tiles(slot));
    map_.set_surroundings(std::make_shared<const MapContext>(std::move(wider_)));
  }

 private:
  const Steps& steps_;
  MapContext& map_;
  MapContext wider_;
  std::map<std::size_t, std::size_t> wider_slots_;
  std::mutex mutex_;
};

/// The first cell at which two layers of a window differ, where their kind has cells.
std::string first_difference(const Layer& a, const Layer& b, Rect window) {
  const auto differ = [&](Cell cell) {
    return std::visit(
        Overloaded{
            [&](const Tiles& own) {
              return own.tile_at(cell) != std::get<Tiles>(b.data).tile_at(cell);
            },
            [&](const Mask& own) { return own.test(cell) != std::get<Mask>(b.data).test(cell); },
            [&](const Field& own) { return own.get(cell) != std::get<Field>(b.data).get(cell); },
            [](const auto& /*list*/) { return false; }},
        a.data);
  };
  std::string place;
  for_each_cell(window, [&](Cell cell) {
    if (place.empty() && differ(cell)) place = fmt::format(" at ({}, {})", cell.x, cell.y);
  });
  return place;
}

}  // namespace

void check_window(Rect window) {
  if (window.empty() || std::max(window.width, window.height) > max_map_side) {
    throw ConfigError(fmt::format("a window of {}×{} cells is outside the limits: 1 to {} a side",
                                  window.width, window.height, max_map_side));
  }
  for (const auto& [first, length] :
       {std::pair{window.x, window.width}, {window.y, window.height}}) {
    // A window may start at the limit.
    if (first >= -max_coordinate - length && first <= max_coordinate) continue;
    throw ConfigError(fmt::format("the window at ({}, {}) is outside the world, which ends at ±{}",
                                  window.x, window.y, max_coordinate));
  }
}

World::World(const Pipeline& pipeline, Seed seed, std::size_t cache_bytes) {
  if (!pipeline.is_endless())
    throw ConfigError("the config makes no endless world: give its first stage size: endless");
  const Steps stages(pipeline, std::move(seed));
  if (cache_bytes == default_cache_bytes)
    cache_bytes = std::max(cache_bytes, 2 * bytes_for_a_chunk(stages));
  runner_ = std::make_shared<Runner>(stages, pass_margin, cache_bytes);
}

const Pipeline& World::pipeline() const { return runner_->steps().pipeline(); }
const Seed& World::seed() const { return runner_->steps().seed(); }

MapContext World::window(Rect window, const WindowOptions& options) const {
  MapContext map;
  this->window(window, map, options);
  return map;
}

void World::window(Rect window, MapContext& map, const WindowOptions& options) const {
  check_window(window);
  const Steps& stages = runner_->steps();
  const Hooks hooks{.cancelled = options.cancelled};
  const std::size_t pass = runner_->passes().size() - 1;
  const Pass& last = runner_->passes()[pass];
  const int side = std::clamp(options.chunk, 1, max_map_side);
  const Size count{(window.width + side - 1) / side, (window.height + side - 1) / side};
  if (count == Size{1, 1} && !options.surroundings &&
      stages.needs(last.first, last.end, window) == window) {
    runner_->make(pass, window, map, hooks, true);
    return finish(stages, map);
  }

  Mosaic mosaic(stages, window, options.surroundings, map);
  const std::vector<Rect> chunks = chunks_of(mosaic.rect(), count);
  std::vector<bool> from_earlier = last.writes;
  from_earlier.flip();
  const auto make_chunks = [&](SeedRange range, MapContext& /*unused*/) -> Delivery {
    const std::shared_ptr<MapContext> work = runner_->borrow_map();
    range.for_each([&](std::uint64_t index) {
      const Rect chunk = chunks[index];
      runner_->make(pass, chunk, *work, hooks);
      for (std::size_t slot = 0; slot < last.writes.size(); ++slot) {
        if (last.writes[slot]) mosaic.add(slot, work->layers()[slot].data, chunk);
      }
      const Runner::Sources sources = runner_->gather(pass, chunk, from_earlier, *work, hooks);
      for (std::size_t slot = 0; slot < sources.size(); ++slot) {
        for (const auto& [patch, part] : sources[slot]) mosaic.add(slot, patch->layers[slot], part);
      }
    });
    return {};
  };
  // Each thread takes one run of neighbouring chunks, so that few margins are made twice.
  const auto jobs = std::size_t(thread_limit());
  run_batch({0, chunks.size() - 1}, (chunks.size() + jobs - 1) / jobs, int(jobs), make_chunks);
  std::move(mosaic).close();
}

void World::trace(Rect window, MapContext& map, const Hooks& hooks) const {
  check_window(window);
  const Steps& stages = runner_->steps();
  const std::vector<Step>& all = pipeline().steps();
  MapContext wide;
  MapContext work;
  Mosaic mosaic(stages, window, true, map);
  stages.restart(stages.needs(0, all.size(), mosaic.rect()), wide);
  for (std::size_t step = 0; step < all.size();) {
    if (hooks.before_step) hooks.before_step(step);
    const Run::InWorld world{stages.needs(step + 1, all.size(), mosaic.rect()),
                             runner_->found(step, wide.frame().bounds, work, hooks)};
    // A group builds each site whole, so its members all show what the last one leaves.
    for (const std::size_t first = step, next = stages.run(step, world, wide, hooks); step < next;
         ++step) {
      if (hooks.before_step && step != first) hooks.before_step(step);
      if (!hooks.after_step) continue;
      cut_out(stages, wide, window, work);
      hooks.after_step(step, work);
    }
  }
  for (std::size_t slot = 0; slot < wide.layers().size(); ++slot)
    mosaic.add(slot, wide.layers()[slot].data, mosaic.rect());
  std::move(mosaic).close();
}

Cell World::start(const std::function<bool()>& cancelled) const {
  const std::vector<Step>& all = pipeline().steps();
  for (std::size_t step = 0; step < all.size(); ++step) {
    if (all[step].seek)
      return runner_->found(step, {0, 0, 1, 1}, *runner_->borrow_map(), {.cancelled = cancelled})
          .value();
  }
  return {};
}

Rect World::home(const std::function<bool()>& cancelled) const {
  const std::optional<Rect>& window = pipeline().window();
  return window ? *window : pipeline().frame().area().moved(start(cancelled));
}

void World::check_reaches(Rect window, const std::function<bool()>& cancelled) const {
  check_window(window);
  const Steps& stages = runner_->steps();
  const Hooks hooks{.cancelled = cancelled};
  Runner alone(stages, -1, default_cache_bytes);
  MapContext whole;
  MapContext part;
  MapContext expected;
  MapContext got;
  for (std::size_t pass = 0; pass < alone.passes().size(); ++pass) {
    alone.make(pass, window, whole, hooks, true);
    for (const Rect chunk :
         chunks_of(window, {std::min(3, window.width), std::min(3, window.height)})) {
      alone.make(pass, chunk, part, hooks, true);
      cut_out(stages, whole, chunk, expected);
      cut_out(stages, part, chunk, got);
      for (std::size_t slot = 0; slot < got.layers().size(); ++slot) {
        const Layer& layer = got.layers()[slot];
        if (hash_layer(layer) == hash_layer(expected.layers()[slot])) continue;
        const Step& step = pipeline().steps()[alone.passes()[pass].first];
        throw GenerationError(
            step.id, seed().text(),
            fmt::format(
                "the layer {} differs from window to window{}: the stage looks farther than "
                "its reach of {}, or draws from its own stream and not by position",
                layer.name, first_difference(layer, expected.layers()[slot], chunk),
                step.reach.cells));
      }
    }
  }
}

}  // namespace mapstage
