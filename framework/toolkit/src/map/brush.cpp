#include "mapstage/brush.hpp"

#include <algorithm>

#include "mapstage/parallel.hpp"
#include "mapstage/things.hpp"

namespace mapstage {
namespace {

void fill(Field& field, const Mask& cells, Rect band, int value) {
  for (int y = band.y; y < band.bottom(); ++y) {
    std::int32_t* values = field.row(y).data();
    for (std::uint64_t word : cells.row(y)) {
      // Adding the lowest bit carries through the first run of cells.
      for (; word != 0; word &= word + (word & -word)) {
        const int first = std::countr_zero(word);
        std::fill_n(values + first, std::countr_one(word >> first), value);
      }
      values += 64;
    }
  }
}

}  // namespace

Brush::Brush(Declaration& declare, const Symbol& symbol, std::string_view ground, int looks,
             bool keeps_whole)
    : tile(symbol.stated_tile()),
      variants(looks),
      role(symbol.role),
      blocks(symbol.blocks),
      cost(symbol.cost) {
  if (variants < 1 || variants > max_variants) throw ConfigError("a brush has 1 to 256 variants");
  if (blocks && tile.name.empty() && symbol.point.empty() && symbol.key.empty())
    declare.reject("", "the tile none cannot block, since nothing would show: name a tile");
  if (!tile.name.empty()) {
    tiles = declare.adds_to<Tiles>(symbol.layer.empty() ? ground : symbol.layer, role);
    for (int i = 0; i < variants; ++i)
      declare.draws_look(tiles->slot, {tile.name, tile.variant + i, tile.blocks});
    if (!keeps_whole) refuse_footprint(declare, tile.name);
    if (declare.ok() && declare.layers()[tiles->slot].role != Role::thing &&
        footprint_of(declare.meanings(), tile.name) != Size{1, 1})
      declare.reject("", tile.name + " covers several cells, so it needs a layer of things");
  }
  if (!symbol.point.empty()) points = {*declare.use(symbol.points_layer(), Access::adds_to)};
  if (cost > 0) {
    costs = declare.adds_to<Field>("cost");
  } else if (tiles && role == Role::ground && declare.meanings().has_costs()) {
    // Ground that has no cost must not keep that of the ground it replaces.
    costs = declare.changes_if_present<Field>("cost");
    cost = 1;
  }
}

Brush thing_brush(Declaration& declare, Symbol symbol, std::string layer, int variants) {
  symbol.role = Role::thing;
  symbol.layer = std::move(layer);
  Brush brush(declare, symbol, "", variants, /*keeps_whole=*/true);
  brush.size = footprint_of(declare.meanings(), symbol.tile.name);
  return brush;
}

Painter::Painter(const Run& run, const Brush& brush)
    : run_(run),
      brush_(brush),
      tiles_(run[brush.tiles]),
      points_(run[brush.points]),
      costs_(run[brush.costs]),
      bounds_(run.frame().bounds) {
  const Tile& tile = brush.tile;
  for (int i = 0; tiles_ && i < brush.variants; ++i)
    ids_[std::size_t(i)] = tiles_->id(tile.name, tile.variant + i, tile.blocks);

  MapContext& map = run.map();
  const bool stands_out = brush.blocks || brush.role != Role::ground;
  if (brush.blocks || brush.role == Role::ground) walkable_ = map.mask(Role::walkable);
  if (stands_out || points_) free_ = map.mask(Role::free);
  if (tiles_ && stands_out && run.layer(brush.tiles->slot).role == Role::ground) {
    bool above = false;
    for_each_bottom_up(map.layers(), [&](Layer& layer) {
      auto* other = std::get_if<Tiles>(&layer.data);
      if (other && above && (layer.role == Role::ground || layer.role == Role::other))
        covers_.push_back(other);
      above = above || other == tiles_;
    });
  }
  is_plain_ = tiles_ && !points_ && !costs_ && covers_.empty() && brush.size == Size{1, 1};
}

void Painter::put_any(Cell origin, int variant) const {
  if (points_) points_->push_back({origin});
  const auto [width, height] = brush_.size;
  for (int i = 0; i < width * height; ++i) {
    const Cell cell = origin + Cell{i % width, i / width};
    if (tiles_) tiles_->set(cell, ids_[std::size_t(variant)]);
    for (Tiles* cover : covers_) cover->clear(cell);
    if (walkable_) walkable_->set(cell, !brush_.blocks);
    if (free_) free_->clear(cell);
    if (costs_) costs_->set(cell, brush_.cost);
  }
}

void Painter::put(const Mask& cells) const {
  if (brush_.blocks) remove_things(run_, cells);
  if (tiles_) tiles_->paint(cells, ids_[0]);
  for (Tiles* cover : covers_) cover->paint(cells, no_tile);
  if (walkable_) brush_.blocks ? * walkable_ -= cells : * walkable_ |= cells;
  if (free_) *free_ -= cells;
  if (costs_)
    for_each_band(costs_->bounds(), [&](Rect band) { fill(*costs_, cells, band, brush_.cost); });
}

}  // namespace mapstage
