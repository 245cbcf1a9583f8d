#include "mapstage/edits.hpp"

#include <algorithm>

#include "mapstage/pipeline.hpp"

namespace mapstage {
namespace {

/// A game's overrides may come back from its save in another order.
Value by_name(Value table) {
  if (auto* entries = table.get<Value::Table>()) std::ranges::sort(*entries, {}, &Entry::name);
  return table;
}

}  // namespace

std::uint64_t fingerprint_of(const MapContext& map) { return hash_map(map); }

std::uint64_t fingerprint_of(const Pipeline& pipeline, const Seed& seed) {
  const Value& config = pipeline.resolved();
  const Value parts =
      Value::List{by_name(config["params"]), by_name(config["meanings"]), config["stages"]};
  return mix(hash_text(parts.text()) ^ mix(seed.number()));
}

const CellEdit* Edits::find(Cell cell) const {
  const auto found = cells_.find({cell.y, cell.x});
  return found == cells_.end() ? nullptr : found->second.get();
}

void Edits::set(Cell cell, CellEdit edit) {
  if (edit == CellEdit{}) {
    cells_.erase({cell.y, cell.x});
  } else {
    cells_[{cell.y, cell.x}] = std::make_shared<const CellEdit>(std::move(edit));
  }
}

std::vector<Cell> Edits::cells_in(Rect area) const {
  std::vector<Cell> found;
  auto each = cells_.lower_bound({area.y, area.x});
  while (each != cells_.end() && each->first.first < area.bottom()) {
    const auto [y, x] = each->first;
    if (x >= area.x && x < area.right()) {
      found.push_back({x, y});
      ++each;
    } else {
      each = cells_.lower_bound({x < area.x ? y : y + 1, area.x});
    }
  }
  return found;
}

Edits Edits::part(Rect area) const {
  Edits some(fingerprint_);
  for (const Cell cell : cells_in(area))
    some.cells_.insert(some.cells_.end(), *cells_.find({cell.y, cell.x}));
  return some;
}

void Edits::for_each(const std::function<void(Cell, const CellEdit&)>& visit) const {
  for (const auto& [place, edit] : cells_) visit({place.second, place.first}, *edit);
}

Rect Changed::area() const {
  Rect all;
  for (const Cell cell : cells) all = all.joined({cell.x, cell.y, 1, 1});
  return all;
}

}  // namespace mapstage
