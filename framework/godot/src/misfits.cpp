#include "misfits.hpp"

#include <algorithm>

#include "mapstage/footprints.hpp"
#include "mapstage/names.hpp"
#include "mapstage/warnings.hpp"

namespace mapstage::godot {

std::map<std::string, std::string> misfits_of(const Art& art, const Meanings& meanings) {
  std::map<std::string, std::string> misfits;
  if (art.made) return misfits;
  for (const std::string& name : art.tileset->keys()) {
    const Size footprint = footprint_of(meanings, name);
    Size needed = footprint;
    for (const TileChoice& choice : art.tileset->art(name)->choices) {
      // The tile's own cell is always a part of the footprint.
      const Rect cells = art.facts[art.tileset->index(choice.tile)].collision.joined({0, 0, 1, 1});
      needed = {std::max(needed.width, cells.width), std::max(needed.height, cells.height)};
    }
    if (needed != footprint)
      misfits[lower_case(name)] = misfit_warning("the TileSet's tile", name, needed, meanings);
  }
  return misfits;
}

}  // namespace mapstage::godot
