#include <algorithm>

#include "mapstage/passages.hpp"
#include "mapstage/placing.hpp"
#include "mapstage/promises.hpp"
#include "mapstage/roles.hpp"

namespace mapstage {

Ground::Layers::Layers(Declaration& declare)
    : free(declare.changes<Mask>("free")),
      walkable(declare.changes<Mask>("walkable")),
      locks(promised_locks(declare)),
      has_landmarks(declare.slot_of(Role::landmark)) {
  declare.default_role(Role::thing);
  declare.derives_from({Role::free, Role::walkable, Role::safe});
  declare.sees_outside();
  if (const Promise* promise = declare.promised(one_piece_name); promise && promise->value > 1)
    width = *promise;
  // A plot does not show how wide the passages round it are.
  declare.keeps_promises(!width || !declare.is_confined());
  const Blueprint& so_far = declare.blueprint();
  has_doors =
      !so_far.tiles_known || std::ranges::any_of(so_far.tiles, [&](const std::string& name) {
        return so_far.meanings.is_door({name});
      });
}

Ground::Ground(Run& run, const Layers& layers)
    : run_(run),
      free_(run[layers.free]),
      walkable_(run[layers.walkable]),
      width_(layers.width),
      locks_(run, layers.locks),
      careful_(layers.width || layers.has_doors || layers.has_landmarks),
      endless_(run.frame().endless) {
  const MapContext& map = run.map();
  if (!layers.has_landmarks && !layers.has_doors) return;
  spared_.reset(map.frame().bounds);
  if (layers.has_landmarks) mark(spared_, map, Role::landmark);
  for (const Layer& layer : map.layers()) {
    const auto* tiles = std::get_if<Tiles>(&layer.data);
    if (tiles && layers.has_doors && layer.role != Role::thing && layer.role != Role::way)
      tiles->add_cells([&](const Tile& tile) { return map.meanings().is_door(tile); }, spared_);
  }
}

bool Ground::allows(Cell origin, std::span<const Part> parts) const {
  if (endless_ && parts.size() == 1) return allows(origin + parts[0].offset, parts[0].blocks);
  const auto is_free = [&](const Part& part) { return free_.test(origin + part.offset); };
  return std::ranges::all_of(parts, is_free) && can_block(walkable_, origin, parts) &&
         (!careful_ || spares(origin, parts));
}

bool Ground::allows_large(Cell origin, const Brush& brush) const {
  std::vector<Part> parts;
  for (int y = 0; y < brush.size.height; ++y) {
    for (int x = 0; x < brush.size.width; ++x) parts.push_back({{x, y}, brush.blocks});
  }
  return allows(origin, parts);
}

bool Ground::spares(Cell origin, std::span<const Part> parts) const {
  for (const Part& part : parts) {
    if (!spared_.test(origin + part.offset)) continue;
    run_.corrects("a thing stood on a door or a drawn point");
    return false;
  }
  if (!locks_.empty() && std::ranges::any_of(parts, &Part::blocks)) {
    bool is_sound = std::ranges::none_of(parts, [&](const Part& part) {
      return part.blocks && locks_.approaches().test(origin + part.offset);
    });
    locks_.while_shut([&] { is_sound = is_sound && can_block(walkable_, origin, parts); });
    if (!is_sound) return false;
  }
  if (!width_) return true;
  if (!overwritten_)
    overwritten_ = *width_->overwritten ? (*width_->overwritten)(run_.map()) : Mask();
  if (overwritten_->test(origin) || keeps_width(run_.map(), origin, parts, width_->value))
    return true;
  run_.corrects("a thing narrowed a passage");
  return false;
}

bool Ground::place(Cell origin, std::span<const Part> parts) {
  if (!allows(origin, parts)) return false;
  for (const Part& part : parts) {
    free_.clear(origin + part.offset);
    if (part.blocks) walkable_.clear(origin + part.offset);
  }
  return true;
}

}  // namespace mapstage
