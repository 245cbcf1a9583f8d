#include "misfits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mapstage/names.hpp"

namespace mapstage::godot {
namespace {

std::string advice(const std::string& name, const Meaning* meaning, Size needed) {
  const std::string size = fmt::format("[{}, {}]", needed.width, needed.height);
  if (meaning && meaning->role != Role::thing) {
    return fmt::format(
        "only a thing can have meanings.{}.size, so keep the collision polygon within the cell",
        name);
  }
  return fmt::format("set meanings.{}.size to {}{}, or shrink or centre its collision polygon",
                     name, size,
                     !meaning           ? ", with role: thing and blocks: true"
                     : !meaning->blocks ? ", with blocks: true"
                                        : "");
}

}  // namespace

std::map<std::string, std::string> misfits_of(const Art& art, const Meanings& meanings) {
  std::map<std::string, std::string> misfits;
  if (art.made) return misfits;
  for (const std::string& name : art.tileset->keys()) {
    const Meaning* meaning = meanings.find(name);
    const Size footprint = meaning ? meaning->size : Size{1, 1};
    Size needed = footprint;
    for (const TileChoice& choice : art.tileset->art(name)->choices) {
      // The tile's own cell is always a part of the footprint.
      const Rect cells = art.facts[art.tileset->index(choice.tile)].collision.joined({0, 0, 1, 1});
      needed = {std::max(needed.width, cells.width), std::max(needed.height, cells.height)};
    }
    if (needed == footprint) continue;
    misfits[lower_case(name)] = fmt::format(
        "the TileSet's tile for {} collides over {}×{} cells, but the map keeps only {}×{} for it, "
        "so paths and other things may run into it: {}",
        name, needed.width, needed.height, footprint.width, footprint.height,
        advice(name, meaning, needed));
  }
  return misfits;
}

}  // namespace mapstage::godot
