#include "blocks.hpp"

#include <algorithm>

#include "mapstage/footprints.hpp"

namespace mapstage::godot {
namespace {

/// So many blocks that nobody asked to keep stay, for a game that reads cells far from its targets.
constexpr std::size_t spare_blocks = 16;
/// A game moves through a world slowly, so less than a command's cache will do.
constexpr std::size_t cache_bytes = std::size_t{32} << 20;
constexpr Rect whole_world = Rect{0, 0, 1, 1}.grown(max_coordinate);

/// The player's start, or else any spawn, or else the middle.
Cell start_of(const MapContext& map) {
  const auto* player = map.find<Points>("player_start");
  if (player && !player->empty()) return player->front().cell;
  for (const Layer& layer : map.layers()) {
    const auto* points = std::get_if<Points>(&layer.data);
    if (points && layer.role == Role::spawn && !points->empty()) return points->front().cell;
  }
  return map.frame().area().middle();
}

}  // namespace

Blocks::Blocks(Generator& generator, const Seed& seed, const std::atomic<bool>& cancelled)
    : cancelled_(&cancelled) {
  const Pipeline& pipeline = generator.pipeline();
  MapContext map;
  if (!pipeline.is_endless()) {
    pipeline.run(seed, map, {.cancelled = this->cancelled()});
    start_ = start_of(map);
    arts_ = generator.arts_of(map);
    edits_ = Edits(fingerprint_of(map));
    blocks_[{}].block = std::make_unique<Block>(std::move(map));
    bounds_ = painter_at({}).bounds();
    return;
  }
  start_ = world_.emplace(pipeline, seed, cache_bytes).start(this->cancelled());
  bounds_ = whole_world;
  edits_ = Edits(fingerprint_of(pipeline, seed));
  // Any window has the meanings, and the tiles that stages declare.
  world_->window({start_.x, start_.y, 1, 1}, map,
                 {.surroundings = false, .cancelled = this->cancelled()});
  arts_ = generator.arts_of(map);
  legends_.learn(map);
  // A large thing that is put in the square may take the place of one that reaches further out.
  margin_ = 2 * map.meanings().largest_side();
}

std::function<bool()> Blocks::cancelled() const {
  return [flag = cancelled_] { return flag->load(); };
}

Cell Blocks::corner_of(Cell cell) const {
  if (!world_) return {};
  return {floor_divide(std::clamp(cell.x, -max_coordinate, max_coordinate), side) * side,
          floor_divide(std::clamp(cell.y, -max_coordinate, max_coordinate), side) * side};
}

std::vector<Rect> Blocks::parts_of(Rect area) const {
  if (area.empty()) return {};
  if (world_) check_window(area);
  area = area.clipped(bounds_);
  if (area.empty()) return {};
  if (!world_) return {area};
  std::vector<Rect> parts;
  for_each_cell(squares_of(area, side), [&](Cell square) {
    parts.push_back(cells_of_squares({square.x, square.y, 1, 1}, side).clipped(area));
  });
  return parts;
}

std::vector<Cell> Blocks::keep(std::span<const Rect> areas) {
  std::vector<Cell> missing;
  kept_.clear();
  take_arrivals();
  for (const Rect area : areas) {
    for (const Rect part : parts_of(area)) {
      const auto [x, y] = corner_of({part.x, part.y});
      if (kept_.emplace(x, y).second && !blocks_.contains({x, y})) missing.push_back({x, y});
    }
  }
  drop_spare();
  return missing;
}

void Blocks::make(Cell corner) {
  Entry entry;
  try {
    const Rect window = Rect{corner.x, corner.y, side, side}.grown(margin_);
    entry.block =
        std::make_unique<Block>(world_.value().window(window, {.cancelled = cancelled()}));
  } catch (...) {
    entry.failure = std::current_exception();
  }
  const std::scoped_lock lock(mutex_);
  arrivals_.try_emplace({corner.x, corner.y}, std::move(entry));
}

void Blocks::take_arrivals() {
  const std::scoped_lock lock(mutex_);
  for (auto& [key, entry] : arrivals_) {
    entry.used = ++clock_;
    blocks_.try_emplace(key, std::move(entry));
  }
  arrivals_.clear();
}

void Blocks::drop_spare() {
  std::vector<std::pair<std::uint64_t, Key>> spare;
  for (const auto& [key, entry] : blocks_) {
    if (!kept_.contains(key)) spare.emplace_back(entry.used, key);
  }
  std::ranges::sort(spare, std::greater());
  for (std::size_t index = spare_blocks; index < spare.size(); ++index)
    blocks_.erase(spare[index].second);
}

bool Blocks::has(Cell cell) {
  const auto [x, y] = corner_of(cell);
  if (!blocks_.contains({x, y})) take_arrivals();
  return blocks_.contains({x, y});
}

Blocks::Entry& Blocks::entry_at(Cell cell) {
  const Cell corner = corner_of(cell);
  if (!has(cell)) {
    drop_spare();
    make(corner);
    take_arrivals();
  }
  Entry& entry = blocks_.at({corner.x, corner.y});
  entry.used = ++clock_;
  if (!entry.is_open && !entry.failure) {
    try {
      entry.block->open(edits_, arts_);
      // Tiles without art must stay out of the world's legends.
      entry.block->painter();
      legends_.learn(entry.block->map());
      entry.is_open = true;
    } catch (const ConfigError&) {
      entry.failure = std::current_exception();
    }
  }
  if (entry.failure) std::rethrow_exception(entry.failure);
  return entry;
}

Block& Blocks::at(Cell cell) { return *entry_at(cell).block; }

Painter& Blocks::painter_at(Cell cell) {
  Entry& entry = entry_at(cell);
  if (std::exchange(entry.known_tiles, legends_.size()) != legends_.size() &&
      legends_.teach(entry.block->map()))
    entry.block->repaint();
  return entry.block->painter();
}

Changed Blocks::change(Cell cell, const std::function<Changed(Block&)>& edit, bool of_tiles) {
  Block& first = at(cell);
  Changed changed = edit(first);
  for (auto& [key, entry] : blocks_) {
    if (!entry.is_open) continue;
    Block& block = *entry.block;
    const MapContext& map = block.map();
    const Rect seen = (map.surroundings() ? *map.surroundings() : map).frame().bounds;
    if (&block != &first) {
      const Rect shared = changed.area().clipped(seen);
      if (shared.empty()) continue;
      block.editor().show(shared);
    }
    if (!of_tiles) continue;
    block.repaint();
    legends_.learn(map);
  }
  return changed;
}

void Blocks::replace(Edits edits) {
  // The present list may be why they failed.
  if (world_) std::erase_if(blocks_, [](const auto& each) { return bool(each.second.failure); });
  // A block that is open checks the list, and a finite map always has one.
  at(start_).editor().replace(std::move(edits));
  for (auto& [key, entry] : blocks_) {
    if (!entry.is_open) continue;
    if (world_) entry.block->editor().show(entry.block->map().frame().bounds.grown(side));
    entry.block->repaint();
    legends_.learn(entry.block->map());
  }
}

}  // namespace mapstage::godot
