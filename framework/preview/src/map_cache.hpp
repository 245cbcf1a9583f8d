// The maps that were made last, kept so that a page can look at them again and again.
#pragma once

#include <deque>

#include "mapstage/format.hpp"
#include "mapstage/picture.hpp"
#include "recording.hpp"
#include "world_views.hpp"

namespace mapstage::preview {

/// The map that a request names is no longer kept. The page then makes it again.
class Evicted : public std::runtime_error {
 public:
  Evicted() : std::runtime_error("this map is no longer kept: make it again") {}
};

struct CachedMap {
  int number;
  /// Of the config on disk.
  int revision;
  bool edited;
  Value document;
  Pipeline pipeline;
  WriteOptions writing;
  Renderer renderer;
  /// A finite map has the first, and an endless world the second. If its seed failed it has
  /// neither, and serves only to try other seeds.
  std::unique_ptr<const Recording> recording{};
  std::unique_ptr<const WorldViews> views{};

  /// The whole map, or the window at which the view of an endless world starts.
  /// Throws ConfigError if the seed failed.
  const MapContext& home() const;
};

/// Safe on many threads at once.
class MapCache {
 public:
  /// May evict those that were used longest ago.
  void insert(std::shared_ptr<const CachedMap> cached);
  /// Throws Evicted.
  std::shared_ptr<const CachedMap> find(int number);
  /// Counts a map as used just now, if it is kept.
  void touch(int number);
  /// That of a kept map if one has the same art, since a renderer decodes its images only once.
  Renderer renderer_for(const WriteOptions& writing, int revision);

 private:
  bool bring_to_front(int number);

  std::mutex mutex_;
  /// The most recently used first.
  std::deque<std::shared_ptr<const CachedMap>> maps_;
};

}  // namespace mapstage::preview
