// What the page can ask for. Each request is a JSON table; docs/formats.md lists the limits.
#pragma once

#include "config_watcher.hpp"
#include "http.hpp"
#include "jobs.hpp"
#include "map_cache.hpp"

namespace mapstage::preview {

/// Safe on many threads at once. A request that does work may name it as `job`, to cancel it by.
class Api {
 public:
  explicit Api(const Options& options);

  Reply catalogue(const Value& request);
  /// Waits until the config's revision is not `revision`, or for some seconds.
  Reply watch(const Value& request);
  Reply cancel(const Value& request);

  /// Applies `edits` to the config on disk, makes the map of `seed`, and keeps it under a number.
  /// `picture` may hold a request for a picture of that map, which saves the page a round trip.
  /// `shown` lists the numbers of the maps on screen, which are then the last to be forgotten.
  Reply run(const Value& request);
  /// Likewise keeps a map with the cells of `selection` as the stage `stage` would find them, and
  /// says at which step and on which layer they are.
  Reply select(const Value& request);

  // These take that number as `map`.

  /// The `window` of cells after a `step`, as pixels.hpp describes. The layers are `layers`, or
  /// else the usual ones with `show` and without `hide`.
  Reply picture(const Value& request);
  /// The same for the whole map that another `seed` gives, or the start of its endless world. The
  /// reply is null if that map misses the condition `where`.
  Reply thumbnail(const Value& request);
  /// Checks such a condition.
  Reply condition(const Value& request);
  /// A `layer` in the `window` after a `step`, as tints.hpp describes.
  Reply levels(const Value& request);
  Reply cell(const Value& request);
  Reply metrics(const Value& request);
  /// Those of the steps. For an endless world they take far longer than the map, and do not come
  /// with it.
  Reply times(const Value& request);
  /// The map in a `format`, and of an endless world a `window`. With no format it is the config:
  /// whole, or with `changes` as one that extends the file.
  Reply download(const Value& request);

 private:
  /// The config on disk with the request's edits, and the indices of those that were skipped.
  std::pair<Config, Value::List> edited_config(const Value& request,
                                               const ConfigSnapshot& snapshot) const;
  /// All but its map.
  CachedMap prepare(Pipeline pipeline, bool edited, const ConfigSnapshot& snapshot);
  void make(CachedMap& cached, const Value& request, Jobs::Job& job) const;
  void keep(std::shared_ptr<const CachedMap> cached, const Value& request);
  Condition condition_of(const Value& request, const Pipeline& pipeline) const;
  std::shared_ptr<const CachedMap> cached_map(const Value& request);
  /// Calls `work`, which is to end with Cancelled once the job should stop.
  void within_limits(Jobs::Job& job, bool edited, const std::function<void()>& work) const;

  const Options& options_;
  ConfigWatcher watcher_;
  Jobs jobs_;
  MapCache cache_;

  /// Numbers start anywhere, so that a page left open across a restart finds none of its own.
  std::atomic<int> last_number_;
};

}  // namespace mapstage::preview
