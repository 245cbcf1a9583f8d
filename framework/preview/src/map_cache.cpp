#include "map_cache.hpp"

#include <algorithm>

#include "mapstage/tileset_files.hpp"

namespace mapstage::preview {
namespace {

/// Maps are kept until there are this many, or until together they have this many cells.
constexpr std::size_t max_maps = 64;
constexpr std::int64_t max_cells = std::int64_t{1} << 24;
/// An endless world counts for this many, with its cache and its last view.
constexpr std::int64_t cells_of_a_world = max_cells / 6;
/// Two variants, and the next of each.
constexpr std::size_t min_maps = 4;

}  // namespace

const MapContext& CachedMap::home() const {
  if (!views && !recording) throw ConfigError("this seed made no map");
  return views ? views->home() : recording->finished();
}

bool MapCache::bring_to_front(int number) {
  const auto found = std::find_if(maps_.begin(), maps_.end(),
                                  [&](const auto& cached) { return cached->number == number; });
  if (found == maps_.end()) return false;
  std::rotate(maps_.begin(), found, found + 1);
  return true;
}

std::shared_ptr<const CachedMap> MapCache::find(int number) {
  const std::lock_guard lock(mutex_);
  if (!bring_to_front(number)) throw Evicted();
  return maps_.front();
}

void MapCache::touch(int number) {
  const std::lock_guard lock(mutex_);
  bring_to_front(number);
}

Renderer MapCache::renderer_for(const WriteOptions& writing, int revision) {
  {
    const std::lock_guard lock(mutex_);
    for (const auto& cached : maps_) {
      if (cached->revision == revision && cached->writing.tileset == writing.tileset)
        return cached->renderer;
    }
  }
  return {picture_tileset_of(writing), writing.files};
}

void MapCache::insert(std::shared_ptr<const CachedMap> cached) {
  const std::lock_guard lock(mutex_);
  maps_.push_front(std::move(cached));
  std::size_t count = 0;
  for (std::int64_t cells = 0; count < std::min(maps_.size(), max_maps); ++count) {
    cells += maps_[count]->views ? cells_of_a_world : maps_[count]->pipeline.frame().bounds.area();
    if (cells > max_cells && count >= min_maps) break;
  }
  maps_.resize(count);
}

}  // namespace mapstage::preview
