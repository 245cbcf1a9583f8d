// The grids have a byte for each cell. Most of a map is far from any edge, and is passed over eight
// cells at a time.
#include "terrain_field.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "mapstage/tile_lookup.hpp"

namespace mapstage {
namespace {

/// How many terrains can come between two that have no transition.
constexpr int most_rounds = 4;
/// A corner depends on cells one away, a thin strip on two more, and each round on one more.
constexpr int margin = 3 + most_rounds + 1;
static_assert(margin <= TileLookup::reach);

std::uint64_t eight(const std::vector<std::uint8_t>& grid, std::size_t at) {
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, &grid[at], sizeof bytes);
  return bytes;
}

/// Calls `visit(at)` for each place before `end` whose byte in `differences(at)` is not 0.
template <class Differences, class Visit>
void for_each_difference(std::size_t begin, std::size_t end, Differences differences, Visit visit) {
  for (std::size_t at = begin; at < end; at += 8) {
    for (std::uint64_t bytes = differences(at); bytes != 0;) {
      const auto byte = std::size_t(std::countr_zero(bytes)) / 8;
      if (at + byte < end) visit(at + byte);
      bytes &= ~(std::uint64_t{0xff} << (8 * byte));
    }
  }
}

/// Calls `visit(x, length, id)` for runs of one tile in row `y`, from `left` to before `right`.
template <class Visit>
void for_each_run(const Tiles& layer, int y, int left, int right, Visit visit) {
  const std::span<const Mask> planes = layer.planes();
  std::array<std::uint64_t, 16> codes{};
  for (int x = left; x < right; x += 64) {
    const int first = x - layer.bounds().x;
    const std::uint64_t used = bits_from(layer.used().row(y), first);
    if (used == 0) continue;
    std::uint64_t starts = (used ^ used << 1) | 1;
    for (std::size_t plane = 0; plane < planes.size(); ++plane) {
      codes[plane] = bits_from(planes[plane].row(y), first);
      starts |= codes[plane] ^ codes[plane] << 1;
    }
    const int width = std::min(64, right - x);
    for (int bit = 0, next = 0; bit < width; bit = next) {
      starts &= starts - 1;
      next = std::min(width, std::countr_zero(starts));
      std::size_t code = 0;
      for (std::size_t plane = 0; plane < planes.size(); ++plane)
        code |= (codes[plane] >> bit & 1) << plane;
      if ((used >> bit & 1) != 0) visit(x + bit, next - bit, code + 1);
    }
  }
}

/// The part of `rect` from the first to the last word that has a cell of the mask.
Rect used_part(const Mask& mask, Rect rect) {
  Rect part;
  for (int y = rect.y; y < rect.bottom(); ++y) {
    for (int x = rect.x; x < rect.right(); x += 64) {
      if (bits_from(mask.row(y), x - mask.bounds().x) != 0) part = part.joined({x, y, 64, 1});
    }
  }
  return part;
}

std::uint8_t any_of(Corners flags) { return flags[0] | flags[1] | flags[2] | flags[3]; }

}  // namespace

TerrainField::TerrainField(TerrainGraph graph, std::vector<Source> sources, Rect area,
                           TerrainId outside, bool dual)
    : graph_(std::move(graph)),
      sources_(std::move(sources)),
      area_(area),
      outside_(outside),
      dual_(dual) {}

/// For eight blocks, a byte that is 0 if the block's entries are equal.
std::uint64_t TerrainField::unevenness(const Bytes& grid, std::size_t at) const {
  const std::uint64_t first = eight(grid, at);
  return (first ^ eight(grid, at + 1)) | (first ^ eight(grid, at + pitch_)) |
         (first ^ eight(grid, at + pitch_ + 1));
}

void TerrainField::cover(Rect cells) {
  if (window_.contains({cells.x, cells.y}) && cells.right() <= window_.right()) return;
  // A caller that goes along rows a cell at a time gets a window that doubles until it holds them.
  const Rect bounds = sources_.back().layer->bounds();
  if (!window_.empty() && cells.y >= window_.y && cells.y <= window_.bottom()) {
    if (cells.right() > window_.right()) cells.width += window_.width;
    cells = cells.joined({window_.x, cells.y, window_.width, 1});
  }
  cells.height = std::clamp(cells.width, 4, 96);
  window_ = cells.clipped(bounds.grown(1));
  const Rect used = used_part(sources_.back().layer->used(), window_.grown(margin).clipped(bounds));
  near_ = used.empty() ? Rect{} : used.grown(margin).clipped(window_);
  if (near_.empty()) return;
  padded_ = near_.grown(margin);
  pitch_ = std::size_t(padded_.width);
  read_cells();
  if (graph_.group().mode != Autotile::corners) return;
  find_corners();
  insert_between();
}

void TerrainField::read_cells() {
  // With room for reading eight blocks from any place.
  const std::size_t size = std::size_t(padded_.area()) + pitch_ + 16;
  cells_.assign(size, any_terrain);
  flags_.assign(size, 0);
  const auto place = [&](int x, int y) { return (y - padded_.y) * padded_.width + x - padded_.x; };
  const Rect area = area_.clipped(padded_);
  for (int y = area.y; y < area.bottom() && !area.empty(); ++y)
    std::fill_n(cells_.begin() + place(area.x, y), area.width, outside_);
  for (const Source& source : sources_) {
    const Rect seen = padded_.clipped(source.layer->bounds());
    for (int y = seen.y; y < seen.bottom(); ++y) {
      for_each_run(*source.layer, y, seen.x, seen.right(), [&](int x, int length, std::size_t id) {
        std::fill_n(cells_.begin() + place(x, y), length, source.kinds[id].terrain);
        std::fill_n(flags_.begin() + place(x, y), length, source.kinds[id].flags);
      });
    }
  }
}

void TerrainField::find_corners() {
  // Each corner starts as the cell to its north-west. On a dual grid that is all there is to it.
  const auto shift = std::ptrdiff_t(pitch_ + 1);
  corners_.assign(std::size_t(shift), any_terrain);
  corners_.insert(corners_.end(), cells_.begin(), cells_.end());
  makers_.assign(std::size_t(shift), 0);
  makers_.insert(makers_.end(), flags_.begin(), flags_.end());
  if (dual_) return;

  std::vector<std::size_t> edges;
  std::vector<std::size_t> beside;
  for_each_difference(
      0, std::size_t(padded_.area()) - pitch_ - 1,
      [&](std::size_t at) { return unevenness(cells_, at) | unevenness(flags_, at); },
      [&](std::size_t at) {
        const Corners cells = block(cells_, at);
        const Corners flags = block(flags_, at);
        const std::size_t corner = at + pitch_ + 1;
        makers_[corner] = any_of(flags);
        TerrainId terrain = (makers_[corner] & way) != 0 ? 0 : graph_.between(cells);
        for (std::size_t each = 0; each < cells.size(); ++each) {
          if ((flags[each] & way) != 0 && graph_.rank(cells[each]) > graph_.rank(terrain))
            terrain = cells[each];
        }
        corners_[corner] = terrain;
        if (terrain != cells[3] && (flags[3] & real) != 0) edges.push_back(corner);
        for (std::size_t each = 0; each < cells.size() && (makers_[corner] & own) != 0; ++each) {
          if ((flags[each] & (real | own)) == real && cells[each] != graph_.group().root)
            beside.push_back(at + corner_steps()[each]);
        }
      });
  // A lower layer may have widened these cells in another way, and made room for that around them.
  for (const std::size_t cell : beside) {
    for (std::size_t each = 0; each < 16; ++each) {
      const std::size_t corner = cell + each / 4 * pitch_ + each % 4 - pitch_ - 1;
      if (corner < makers_.size()) makers_[corner] |= own;
    }
  }
  widen_strips(edges);
  if (graph_.has_triangle()) keep_sides_apart();
}

/// A cell that has none of its corners takes those of each side that it shares with its own kind,
/// or all four if it stands alone.
void TerrainField::widen_strips(std::span<const std::size_t> edges) {
  std::vector<std::pair<std::size_t, TerrainId>> claims;
  for (const std::size_t cell : edges) {
    const TerrainId terrain = cells_[cell];
    const Corners corners = block(corners_, cell);
    if (std::find(corners.begin(), corners.end(), terrain) != corners.end()) continue;
    const bool north = cells_[cell - pitch_] == terrain;
    const bool east = cells_[cell + 1] == terrain;
    const bool south = cells_[cell + pitch_] == terrain;
    const bool west = cells_[cell - 1] == terrain;
    const std::array takes{north || west, north || east, south || west, south || east};
    for (std::size_t each = 0; each < takes.size(); ++each) {
      if (takes[each] || !(takes[0] || takes[3]))
        claims.emplace_back(cell + corner_steps()[each], terrain);
    }
  }
  for (const auto& [corner, terrain] : claims) {
    if ((makers_[corner] & way) == 0 && graph_.rank(terrain) > graph_.rank(corners_[corner]))
      corners_[corner] = terrain;
  }
}

/// Where a strip such as a beach is so thin that the terrains on its two sides share one of its
/// tiles, it takes the corners of one of them.
void TerrainField::keep_sides_apart() {
  std::vector<std::pair<std::size_t, TerrainId>> claims;
  const auto check = [&](std::size_t cell) {
    if ((flags_[cell] & real) == 0 || (any_of(block(makers_, cell)) & way) != 0) return;
    const Corners corners = block(corners_, cell);
    const TerrainId intruder = graph_.intruder(corners, cells_[cell]);
    for (std::size_t each = 0; each < corners.size() && intruder != cells_[cell]; ++each) {
      if (corners[each] == intruder) claims.emplace_back(cell + corner_steps()[each], cells_[cell]);
    }
  };
  for_each_difference(
      0, std::size_t(padded_.area()) - pitch_ - 1,
      [&](std::size_t at) { return unevenness(corners_, at); }, check);
  for (const auto& [corner, terrain] : claims) corners_[corner] = terrain;
}

/// Lowers corners until each tile's terrains have transitions. A round reads only what the round
/// before it left, so the order of the tiles does not matter.
void TerrainField::insert_between() {
  struct Change {
    std::size_t corner;
    TerrainId terrain;
    std::uint8_t makers;
  };
  const std::size_t end = std::size_t(padded_.area()) - pitch_ - 1;
  std::vector<Change> changes;
  const auto check = [&](std::size_t tile) {
    const Corners corners = block(corners_, tile);
    const Corners wanted = graph_.drawable(corners);
    if (wanted == corners) return;
    for (std::size_t each = 0; each < corners.size(); ++each) {
      if (wanted[each] != corners[each])
        changes.push_back(
            {tile + corner_steps()[each], wanted[each], any_of(block(makers_, tile))});
    }
  };
  for_each_difference(
      0, end, [&](std::size_t at) { return unevenness(corners_, at); }, check);
  for (int round = 1; !changes.empty(); ++round) {
    const std::vector<Change> made = std::move(changes);
    changes = {};
    for (const auto& [corner, terrain, makers] : made) {
      if (graph_.rank(terrain) < graph_.rank(corners_[corner])) corners_[corner] = terrain;
      makers_[corner] |= makers;
    }
    for (std::size_t i = 0; i < made.size() && round < most_rounds; ++i) {
      for (const std::size_t step : corner_steps()) {
        // A place before the first wraps to one past the end.
        if (made[i].corner - step < end) check(made[i].corner - step);
      }
    }
  }
}

/// For sets that have sides.
Terrains TerrainField::terrains_around(std::size_t cell) const {
  const TerrainId centre = cells_[cell];
  // An area runs on past the edge of the map, while a road ends there.
  const TerrainId beyond = (flags_[cell] & way) != 0 ? graph_.group().parent[centre] : centre;
  const std::array<std::size_t, 4> sides{cell - pitch_, cell + 1, cell + pitch_, cell - 1};
  const std::array<std::size_t, 4> blocks{cell - pitch_, cell, cell - 1, cell - pitch_ - 1};
  Terrains found{};
  for (std::size_t each = 0; each < sides.size(); ++each) {
    const TerrainId other = cells_[sides[each]];
    found[2 * each] = other == any_terrain ? beyond : graph_.between({centre, other, other, other});
    if (graph_.group().mode == Autotile::blob)
      found[2 * each + 1] = graph_.between(block(cells_, blocks[each]));
  }
  return found;
}

std::span<const TerrainField::Tile> TerrainField::row(Cell first, std::size_t count, int step) {
  const Rect asked{first.x, first.y, int(count - 1) * step + 1, 1};
  cover(asked);
  row_.clear();
  const Rect part = asked.clipped(near_);
  if (part.empty()) return row_;
  const auto begin = std::size_t(part.y - padded_.y) * pitch_ + std::size_t(part.x - padded_.x);
  const std::size_t end = begin + std::size_t(part.width);
  // How many of the tiles that were asked for lie before a place in the grids.
  const auto wanted_before = [&](std::size_t at) {
    const std::size_t before = at - begin + std::size_t(part.x - first.x);
    return step == 1 ? before : (before + std::size_t(step) - 1) / std::size_t(step);
  };
  const bool has_sides = graph_.group().mode != Autotile::corners;
  const auto add = [&](std::size_t at, std::size_t after) {
    Tile tile{wanted_before(at), wanted_before(after), {}, {cells_[at], flags_[at]}};
    if (tile.index == tile.end ||
        ((has_sides ? flags_[at] : any_of(block(makers_, at))) & own) == 0)
      return;
    tile.terrains =
        has_sides ? terrains_around(at) : with_sides(graph_.filled(block(corners_, at)));
    row_.push_back(tile);
  };
  const auto differences = [&](std::size_t at) {
    if (dual_) return unevenness(corners_, at) | unevenness(makers_, at);
    if (!has_sides) {
      // A lower layer's tile is drawn again even if it is now plain, since it may have an edge.
      static_assert(real == 1 && own == 2);
      const std::uint64_t lower =
          eight(flags_, at) & ~(eight(flags_, at) >> 1) & 0x0101010101010101;
      const std::uint64_t makers = eight(makers_, at) | unevenness(makers_, at);
      return unevenness(corners_, at) | (eight(corners_, at) ^ eight(cells_, at)) |
             (lower & makers >> 1);
    }
    return unevenness(cells_, at) | unevenness(cells_, at - 1) | unevenness(cells_, at - pitch_) |
           unevenness(cells_, at - pitch_ - 1);
  };
  std::size_t done = begin;
  for_each_difference(begin, end, differences, [&](std::size_t at) {
    if (dual_) add(done, at);
    add(at, done = at + 1);
  });
  if (dual_) add(done, end);
  return row_;
}

}  // namespace mapstage
