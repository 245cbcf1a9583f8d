// What the page can ask for. Each request is a JSON table; docs/formats.md lists the limits.
#pragma once

#include <deque>

#include "http.hpp"
#include "jobs.hpp"
#include "mapstage/format.hpp"
#include "mapstage/picture.hpp"
#include "source.hpp"

namespace mapstage::preview {

/// The map that a request names is no longer kept. The page then makes it again.
class Forgotten : public std::runtime_error {
 public:
  Forgotten() : std::runtime_error("this map is no longer kept: make it again") {}
};

/// Safe on many threads at once. A request that does work may name it as `job`, to cancel it by.
class Studio {
 public:
  explicit Studio(const Options& options);

  Reply catalogue(const Value& request);
  /// Waits until the config's revision is not `revision`, or for some seconds.
  Reply watch(const Value& request);
  Reply cancel(const Value& request);

  /// Applies `edits` to the config on disk, makes the map of `seed`, and keeps it under a number.
  Reply run(const Value& request);

  // These take that number as `map`.

  /// The `window` of cells after a `step`, as pixels.hpp describes.
  Reply picture(const Value& request);
  /// The same for the whole map that another `seed` gives.
  Reply thumbnail(const Value& request);
  Reply cell(const Value& request);
  Reply metrics(const Value& request);
  /// The map in a `format`, or with no format its config.
  Reply download(const Value& request);

 private:
  struct Made;

  std::shared_ptr<const Made> made_for(const Value& request);
  /// That of a kept map if one has the same art, since a renderer decodes its images only once.
  Renderer renderer_for(const WriteOptions& writing, int revision);
  void keep(std::shared_ptr<const Made> made);
  /// Calls `work`, which is to end with Cancelled once the job should stop.
  void within_limits(Jobs::Job& job, bool edited, const std::function<void()>& work) const;

  const Options& options_;
  Source source_;
  Jobs jobs_;

  /// Numbers start anywhere, so that a page left open across a restart finds none of its own.
  std::atomic<int> last_number_;
  std::mutex keeping_;
  /// The most recently used first.
  std::deque<std::shared_ptr<const Made>> kept_;
};

}  // namespace mapstage::preview
