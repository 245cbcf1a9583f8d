#include "mapstage/warnings.hpp"

#include <fmt/format.h>

#include "mapstage/footprints.hpp"
#include "mapstage/names.hpp"
#include "mapstage/warning_stage.hpp"
#include "tiled/cover.hpp"
#include "tiled/given_art.hpp"

namespace mapstage {
namespace {

void add_words(const Value& value, std::set<std::string>& words) {
  for (const Value& item : value.items()) add_words(item, words);
  for (const Entry& entry : value.entries()) add_words(entry.value, words);
  if (value.get<std::string>()) words.insert(lower_case(value.text()));
}

/// The cells that the tiles of an art collide over, when they lie on the cell (0, 0).
Rect collision_of(const TileArt& art, const tiled::GivenArt& given) {
  const Tileset& tileset = *given.art.tileset;
  const tiled::PixelGrid grid{tileset.tile_size, {}, tileset.projection().isometric()};
  Rect cells;
  for (const TileChoice& choice : art.choices) {
    const auto origin = given.origin_of(*tileset.atlas(choice.tile.source));
    if (!origin.tsx) continue;
    for (const Cell cell : colliding_cells(*origin.tsx, {"", origin.id_of(choice.tile)}, grid))
      cells = cells.joined(Rect::spanning(cell, cell));
  }
  return cells;
}

void add_misfit(const std::string& name, Rect collision, const Meanings& meanings,
                std::vector<std::string>& warnings) {
  // A large tile lies on the bottom left cell of its footprint.
  const Size size = footprint_of(meanings, name);
  const Rect footprint{0, 1 - size.height, size.width, size.height};
  const Rect needed = footprint.joined(collision);
  if (needed == footprint) return;
  std::string& warning = warnings.emplace_back(
      misfit_warning("the Tiled tile", name, {needed.width, needed.height}, meanings));
  if (needed.x < 0 || needed.bottom() > 1) {
    warning +=
        ", and change its tileset's offset so that nothing collides left of its cell or below";
  }
}

}  // namespace

Meanings config_meanings(const Pipeline& pipeline, const Registry& registry) {
  Meanings meanings = registry.meanings();
  if (Value own = pipeline.resolved()["meanings"]; !own.is_null()) meanings.read(own);
  return meanings;
}

std::set<std::string> config_words(const Pipeline& pipeline) {
  std::set<std::string> words;
  add_words(pipeline.resolved()["stages"], words);
  return words;
}

std::string misfit_warning(std::string_view tile, std::string_view name, Size needed,
                           const Meanings& meanings) {
  const Size size = footprint_of(meanings, name);
  const std::string start = fmt::format(
      "{} for {} collides beyond its footprint of {}×{} cells, so units and other things may run "
      "into it: shrink or move its collision shape",
      tile, name, size.width, size.height);
  const Meaning* meaning = meanings.find(name);
  if (meaning && meaning->role != Role::thing) return start + ", since only a thing has a size";
  return fmt::format("{}, or set meanings.{}.size to [{}, {}]{}", start, name, needed.width,
                     needed.height,
                     !meaning           ? ", with role: thing and blocks: true"
                     : !meaning->blocks ? ", with blocks: true"
                                        : "");
}

std::vector<std::string> warnings_of(const Pipeline& pipeline, const Registry& registry,
                                     const WriteOptions& options) {
  std::vector<std::string> warnings;
  for (const Step& step : pipeline.steps()) {
    const auto* stage = dynamic_cast<const WarningStage*>(step.stage.get());
    for (std::size_t i = 0; stage && i < stage->warnings().size(); ++i)
      warnings.push_back(fmt::format("stage {}: {}", step.id, stage->warnings()[i]));
  }
  if (options.tileset.empty()) return warnings;
  const Meanings meanings = config_meanings(pipeline, registry);
  try {
    const tiled::GivenArt given(options);
    for (const std::string& word : config_words(pipeline)) {
      Rect collision;
      std::set<const TileArt*> seen;
      for (const LayerSpec& layer : pipeline.layers()) {
        const TileArt* art = given.art.tileset->art_or_fallback(word, layer.name);
        if (art && !art->meaning.empty() && seen.insert(art).second)
          collision = collision.joined(collision_of(*art, given));
      }
      add_misfit(word, collision, meanings, warnings);
    }
  } catch (const ConfigError&) {
    return warnings;
  }
  return warnings;
}

}  // namespace mapstage
