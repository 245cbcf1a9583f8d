#include "patch_cache.hpp"

#include <algorithm>

#include "parts.hpp"

namespace mapstage {
namespace {

/// Every search looks at every patch, so there must not be too many small ones.
constexpr std::size_t most_patches = 1024;

/// Appends what is left of `rect` without `hole`, which lies within it.
void add_rest(Rect rect, Rect hole, std::vector<Rect>& rest) {
  for (const Rect side : {Rect{rect.x, rect.y, rect.width, hole.y - rect.y},
                          Rect{rect.x, hole.y, hole.x - rect.x, hole.height},
                          Rect{hole.right(), hole.y, rect.right() - hole.right(), hole.height},
                          Rect{rect.x, hole.bottom(), rect.width, rect.bottom() - hole.bottom()}}) {
    if (!side.empty()) rest.push_back(side);
  }
}

}  // namespace

std::vector<Rect> PatchCache::find(std::size_t pass, Rect rect, std::vector<Cutting>& found) {
  std::vector<Rect> missing{rect};
  std::vector<Rect> rest;
  const std::scoped_lock lock(mutex_);
  for (auto kept = kept_.rbegin(); kept != kept_.rend() && !missing.empty(); ++kept) {
    if (kept->pass != pass || kept->rect.clipped(rect).empty()) continue;
    rest.clear();
    for (const Rect gap : missing) {
      const Rect filled = gap.clipped(kept->rect);
      if (filled.empty()) {
        rest.push_back(gap);
        continue;
      }
      found.push_back({kept->patch, filled});
      kept->last_used = ++clock_;
      add_rest(gap, filled, rest);
    }
    std::swap(missing, rest);
  }
  return missing;
}

void PatchCache::add(std::size_t pass, std::shared_ptr<const Patch> patch, std::size_t threads) {
  std::size_t bytes = 0;
  for (const LayerData& layer : patch->layers) bytes += bytes_of(layer);
  const Rect rect = patch->rect;
  const std::scoped_lock lock(mutex_);
  kept_.push_back({pass, rect, std::move(patch), bytes, ++clock_});
  for (bytes_ += bytes; bytes_ / threads > limit_ || kept_.size() / threads > most_patches;) {
    const auto oldest = std::ranges::min_element(kept_, {}, &Kept::last_used);
    bytes_ -= oldest->bytes;
    kept_.erase(oldest);
  }
}

}  // namespace mapstage
