#include "play.hpp"

#include <fmt/format.h>

#include "convert.hpp"
#include "mapstage/names.hpp"

namespace mapstage::godot {
namespace {

/// A rectangle round the cells of each block of 16 × 16, so that scattered changes stay small.
std::vector<Rect> areas_of(std::span<const Cell> cells) {
  std::map<std::pair<int, int>, Rect> blocks;
  for (const Cell cell : cells) {
    Rect& area = blocks[{cell.y >> 4, cell.x >> 4}];
    area = area.joined({cell.x, cell.y, 1, 1});
  }
  std::vector<Rect> areas;
  areas.reserve(blocks.size());
  for (const auto& [block, area] : blocks) areas.push_back(area);
  return areas;
}

Variant key_of(const PointKey& point) {
  return list_of(std::array<Variant, 3>{point.layer, point.cell, point.nth}, std::identity());
}

}  // namespace

Changed put_meaning(MapEditor& editor, const MapContext& map, const Painter& painter,
                    const std::string& layer, Cell cell, const std::string& meaning, int variant) {
  const Tiles* tiles = map.find<Tiles>(layer);
  if (tiles && !meaning.empty() && !same_name(meaning, "none")) {
    // A tileset's fallback would show any misspelt name, as something that does not block.
    const Tileset& tileset = painter.tileset_of(layer);
    if (!map.meanings().find(meaning) && !find_named(tiles->legend(), meaning) &&
        !tileset.art(meaning)) {
      throw ConfigError(fmt::format("neither the config nor the tileset has a meaning {}: {}",
                                    meaning, suggest(meaning, tileset.keys())));
    }
    painter.require_art(layer, meaning);
  }
  return editor.put(layer, cell, meaning, variant);
}

Changed block_or_open(MapEditor& editor, const Painter& painter, Cell cell, bool blocked) {
  // A tile may collide in the user's TileSet, though its meaning does not block.
  const auto is_solid = [&](const Layer& layer, const Tile& tile) {
    const TileArt* art = painter.tileset_of(layer.name).art_or_fallback(tile.name, layer.name);
    return layer.role != Role::ground && art && art->solid && !art->ground();
  };
  return blocked ? editor.block(cell) : editor.open(cell, is_solid);
}

Changed remove_points(MapEditor& editor, const std::string& layer, Cell cell) {
  const std::optional<PointKey> first = editor.find_point(layer, cell);
  if (!first) throw ConfigError(fmt::format("{} has no point at ({}, {})", layer, cell.x, cell.y));
  Changed all;
  for (auto point = first; point; point = editor.find_point(layer, cell)) {
    const Changed changed = editor.remove_point(*point);
    all.cells.insert(all.cells.end(), changed.cells.begin(), changed.cells.end());
    all.tile_slots.insert(changed.tile_slots.begin(), changed.tile_slots.end());
    all.removed.insert(all.removed.end(), changed.removed.begin(), changed.removed.end());
  }
  return all;
}

Edits load_changes(const Variant& saved, std::uint64_t fingerprint, const Painter& painter) {
  Edits loaded = Edits::load(to_value(saved, Location::in("the saved changes")), fingerprint);
  loaded.for_each([&](Cell /*cell*/, const CellEdit& edit) {
    for (const auto& [layer, tile] : edit.tiles) {
      if (!tile.name.empty()) painter.require_art(layer, tile.name);
    }
  });
  return loaded;
}

void Play::begin() {
  if (!std::exchange(has_begun_, true)) edits_ = Edits(fingerprint_of(map_));
}

MapEditor& Play::tile_editor() {
  begin();
  if (!retiler_) retiler_.emplace(painter_, map_, editor_);
  return editor_;
}

Variant Play::show(const Variant& nodes, const Changed& changed) {
  if (walking_) walking_->update(changed.cells);
  const std::vector<Rect> areas = areas_of(changed.cells);
  const Retiler::Outcome outcome = retiler_->retile(nodes, areas, changed);
  Variant report = Variant::dictionary();
  report.set("areas", list_of(areas, std::identity()));
  if (outcome != Retiler::Outcome::done) report.set("set_up", true);
  if (outcome == Retiler::Outcome::refill) report.set("refill", true);
  if (!changed.removed.empty()) report.set("removed", list_of(changed.removed, key_of));
  if (!changed.returned.empty()) report.set("returned", list_of(changed.returned, key_of));
  return report;
}

Variant Play::set_cell(const Variant& nodes, const std::string& layer, Cell cell,
                       const std::string& meaning, int variant) {
  return show(nodes, put_meaning(tile_editor(), map_, painter_, layer, cell, meaning, variant));
}

Variant Play::set_blocked(const Variant& nodes, Cell cell, bool blocked) {
  return show(nodes, block_or_open(tile_editor(), painter_, cell, blocked));
}

Variant Play::remove_point(const Variant& nodes, const std::string& layer, Cell cell) {
  return show(nodes, remove_points(tile_editor(), layer, cell));
}

Variant Play::apply_changes(const Variant& nodes, const Variant& saved) {
  Edits loaded = load_changes(saved, hash(), painter_);
  return show(nodes, tile_editor().replace(std::move(loaded)));
}

void Play::mark_destroyed(const PointKey& point) {
  begin();
  editor_.mark_destroyed(point);
}

Variant Play::get_changes() {
  begin();
  return to_variant(edits_.save());
}

}  // namespace mapstage::godot
