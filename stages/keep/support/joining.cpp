#include "keep/support/joining.hpp"

#include <algorithm>
#include <tuple>

#include "mapstage/digger.hpp"
#include "mapstage/passages.hpp"
#include "mapstage/pieces.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/things.hpp"
#include "mapstage/walks.hpp"

namespace mapstage::stages::keep {
namespace {

/// A larger piece of ground that is shut in is more likely a slip than the inside of an outline.
constexpr std::int64_t largest_pocket = 256;

void dig_between(const Joiner& joiner, Mask ground, int width) {
  Passages passages;
  passages.keep_width(width);
  const auto mirrored = [&](Mask& cells) {
    if (joiner.mirror) cells = joiner.mirror->with_images(cells);
  };
  passages.join(joiner.run, ground &= joiner.run.area(), mirrored);
  Digger().dig(joiner.run, ground);
}

/// The same for passages that a road can take.
void dig_for_road(const Joiner& joiner, const Mask& ends) {
  const Mask ground = flooded(joiner.passable(), ends);
  if (Pieces(ground).count() < 2) return;
  Mask& barred = joiner.run.scratch<KeptCells>().barred;
  const Mask before = barred;
  barred |= Mask(joiner.kept.no_way) -= cells_of(joiner.kept.map, Role::way);
  dig_between(joiner, ground, 1);
  barred = before;
}

void fill_pockets(const Joiner& joiner) {
  MapContext& map = joiner.run.map();
  Mask& walkable = *map.mask(Role::walkable);
  const Pieces pieces(walkable);
  if (pieces.count() < 2) return;
  Mask needed = kept_cells(map)->all;
  for (const Role role : {Role::way, Role::spawn, Role::safe, Role::landmark})
    mark(needed, map, role);
  std::vector<bool> stays = pieces.touching(needed);
  stays[pieces.largest()] = true;
  Mask pockets = pieces.mask(
      [&](std::uint32_t piece) { return !stays[piece] && pieces.sizes[piece] <= largest_pocket; });
  Mask models = blocked_by_tiles(joiner.kept.map);
  models -= large_things(joiner.kept.map);
  Mask rim;
  rim.assign_beside(models, pockets);
  if (is_empty(rim)) return;
  remove_things(map, pockets = flooded(pockets, rim));
  walkable -= pockets;
  if (Mask* free = map.mask(Role::free)) *free -= pockets;
  // Each cell copies a neighbour that is kept or filled, and its images do the same.
  breadth_first(pockets, rim.cells(), [&](Mask::Bit bit, int /*distance*/) {
    const Cell cell = pockets.cell_of(bit);
    if (models.test(cell)) return;
    const std::array<Cell, 4> beside = neighbours(cell);
    const Cell model = *std::ranges::find_if(beside, [&](Cell each) { return models.test(each); });
    for (std::size_t part = 0; part < (joiner.mirror ? joiner.mirror->parts() : 1); ++part) {
      const Cell image = joiner.mirror ? joiner.mirror->image(cell, part) : cell;
      if (!pockets.test(image)) continue;
      models.set(image);
      for (Layer& layer : map.layers()) {
        if (auto* tiles = std::get_if<Tiles>(&layer.data)) tiles->set(image, tiles->get(model));
      }
    }
  });
}

/// Paints the tile that the routes have most of.
void pave(MapContext& map, const Mask& routes, const Mask& cells) {
  Tiles* best = nullptr;
  TileId tile = no_tile;
  std::int64_t most = 0;
  for (Layer& layer : map.layers()) {
    auto* tiles = layer.role == Role::way ? std::get_if<Tiles>(&layer.data) : nullptr;
    const std::vector<std::int64_t> counts =
        tiles ? tiles->tally(routes) : std::vector<std::int64_t>();
    for (std::size_t id = 1; id < counts.size(); ++id) {
      if (counts[id] > most) std::tie(best, tile, most) = std::tuple(tiles, TileId(id), counts[id]);
    }
  }
  if (!best) return;
  remove_things(map, cells);
  best->paint(cells, tile);
  if (Mask* free = map.mask(Role::free)) *free -= cells;
}

/// For each piece, its cell that is nearest by `distance`. The ends of a line come first.
std::vector<std::optional<Cell>> best_starts(const Mask& ways, const Field& distance) {
  const Pieces pieces(ways);
  std::vector<std::optional<Cell>> starts(pieces.count());
  const auto rank = [&](Cell cell) {
    return std::pair(std::popcount(ways.sides(cell)) > 1, distance.get(cell));
  };
  for (const Pieces::Run& run : pieces.runs) {
    std::optional<Cell>& best = starts[run.piece];
    for (Cell cell = run.first; cell.x < run.rect().right(); ++cell.x) {
      if (distance.get(cell) > 0 && (!best || rank(cell) < rank(*best))) best = cell;
    }
  }
  return starts;
}

/// Adds to `road` the way down from a cell, as straight as can be, until it meets that road.
void descend(Cell cell, const Field& distance, Mask& road) {
  std::vector<Cell> spur;
  for (Cell step = steps[0]; !road.test(cell); cell = cell + step) {
    spur.push_back(cell);
    if (road.sides(cell) != 0) break;
    const auto leads_down = [&](Cell by) {
      return distance.bounds().contains(cell + by) &&
             distance.get(cell + by) == distance.get(cell) - 1;
    };
    if (!leads_down(step)) step = *std::ranges::find_if(steps, leads_down);
  }
  for (const Cell each : spur) road.set(each);
}

}  // namespace

Mask Joiner::passable() const {
  Mask cells = *run.map().mask(Role::walkable);
  return cells -= Mask(kept.no_way) -= cells_of(kept.map, Role::way);
}

void Joiner::join_ground() const {
  const Mask& walkable = *run.map().mask(Role::walkable);
  const Pieces pieces(walkable);
  if (pieces.count() < 2) return;
  Mask near = kept_cells(run.map())->all;
  grow(near, 1);
  std::vector<bool> explained = pieces.touching(near);
  explained[pieces.largest()] = true;
  if (std::ranges::count(explained, false) == 0) dig_between(*this, walkable, 1);
}

void Joiner::keep_one_piece(int width) const {
  const Mask& walkable = *run.map().mask(Role::walkable);
  dig_between(*this, walkable, width);
  // A kept cell may lie where no wide passage fits.
  if (width > 1) dig_between(*this, walkable, 1);
  fill_pockets(*this);
}

void Joiner::join_ends(const Mask& ends) const {
  const Mask& walkable = *run.map().mask(Role::walkable);
  // Ground that is apart anyway is left to the road's bridges.
  if (Pieces(flooded(walkable, ends)).count() == 1) dig_for_road(*this, ends);
}

void Joiner::join_ways() const {
  MapContext& map = run.map();
  const Mask routes = route_cells(map);
  const Mask ways = cells_of(map, Role::way);
  Mask road = flooded(ways, routes);
  Mask loose = cells_of(kept.map, Role::way);
  if (is_empty(road) || is_empty(loose -= road)) return;
  dig_for_road(*this, Mask(loose) |= road);
  const Field distance = distance_field(passable(), road);
  for (const std::optional<Cell> start : best_starts(flooded(ways, loose), distance)) {
    if (start) descend(*start, distance, road);
  }
  road -= ways;
  pave(map, routes, mirror ? mirror->with_images(road) -= ways : road);
}

}  // namespace mapstage::stages::keep
