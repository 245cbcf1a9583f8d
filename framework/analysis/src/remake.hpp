// A search keeps seeds and not maps, and makes again the few that it wants to look at.
#pragma once

#include "mapstage/search.hpp"

namespace mapstage {

/// Calls `visit(index, map)`, which returns a Delivery, for each of `found` on `jobs` threads.
template <class Visit>
void remake(const std::vector<Found>& found, const Pipeline& pipeline, int jobs,
            const Visit& visit) {
  if (found.empty()) return;
  run_batch({0, found.size() - 1}, 1, jobs, [&](SeedRange chunk, MapContext& map) {
    pipeline.run(found[chunk.first].seed, map);
    return visit(std::size_t(chunk.first), map);
  });
}

}  // namespace mapstage
