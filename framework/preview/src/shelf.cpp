#include "shelf.hpp"

#include <algorithm>

#include "mapstage/tileset_files.hpp"

namespace mapstage::preview {
namespace {

/// Maps are kept until there are this many, or until together they have this many cells.
constexpr std::size_t most_kept = 64;
constexpr std::int64_t most_kept_cells = std::int64_t{1} << 24;
/// Two variants, and the next of each.
constexpr std::size_t fewest_kept = 4;

}  // namespace

std::shared_ptr<const Made> Shelf::find(int number) {
  const std::lock_guard lock(mutex_);
  const auto found = std::find_if(kept_.begin(), kept_.end(),
                                  [&](const auto& made) { return made->number == number; });
  if (found == kept_.end()) throw Forgotten();
  std::rotate(kept_.begin(), found, found + 1);
  return kept_.front();
}

Renderer Shelf::renderer_for(const WriteOptions& writing, int revision) {
  {
    const std::lock_guard lock(mutex_);
    for (const auto& made : kept_) {
      if (made->revision == revision && made->writing.tileset == writing.tileset)
        return made->renderer;
    }
  }
  return {picture_tileset_of(writing), writing.files};
}

void Shelf::keep(std::shared_ptr<const Made> made) {
  const std::lock_guard lock(mutex_);
  kept_.push_front(std::move(made));
  std::size_t count = 0;
  for (std::int64_t cells = 0; count < std::min(kept_.size(), most_kept); ++count) {
    cells += kept_[count]->pipeline.frame().bounds.area();
    if (cells > most_kept_cells && count >= fewest_kept) break;
  }
  kept_.resize(count);
}

}  // namespace mapstage::preview
