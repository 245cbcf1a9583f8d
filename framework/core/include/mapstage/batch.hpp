// Running many seeds on many threads, with results in seed order and in constant memory.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "mapstage/map_context.hpp"

namespace mapstage {

/// Includes both ends.
struct SeedRange {
  std::uint64_t first = 0;
  std::uint64_t last = 0;

  /// Reads "A..B". Throws ConfigError.
  static SeedRange parse(std::string_view text);

  /// As a double, since the whole 64-bit range has one seed too many for an integer.
  double count() const { return static_cast<double>(last - first) + 1; }

  template <class Visit>
  void for_each(Visit&& visit) const {
    for (std::uint64_t seed = first; seed != last; ++seed) visit(seed);
    visit(last);
  }
};

/// Hands over a chunk's results. Deliveries are made one at a time, in seed order.
using Delivery = std::function<void()>;
/// Works through a chunk of seeds, using its thread's own context.
using ChunkWork = std::function<Delivery(SeedRange chunk, MapContext& map)>;

/// Splits `seeds` into chunks of `chunk_size` and works through them on `jobs` threads. The first
/// exception in seed order, from work or delivery, ends the batch and is thrown again here.
void run_batch(SeedRange seeds, std::uint64_t chunk_size, int jobs, const ChunkWork& work);

/// A chunk size that makes the cost of handing out chunks negligible for maps of this size.
std::uint64_t chunk_size_for(const Frame& frame);

}  // namespace mapstage
