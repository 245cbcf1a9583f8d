#include "mapstage/stamp.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "mapstage/footprints.hpp"
#include "mapstage/shapes.hpp"

namespace mapstage {
namespace {

constexpr int max_piece_side = 256;

bool shows(const Symbol& symbol) { return !symbol.tile.name.empty() || !symbol.point.empty(); }

bool is_part(const Symbol& symbol) {
  return shows(symbol) || symbol.blocks || symbol.key == clear_key;
}

/// The drawing without the blank rows and columns round it.
Rect extent_of(const Grid& grid) {
  Rect extent;
  for (int y = 0; y < grid.size.height; ++y) {
    for (int x = 0; x < grid.size.width; ++x) {
      if (is_part(grid.at({x, y}))) extent = extent.joined({x, y, 1, 1});
    }
  }
  if (extent.empty()) throw ConfigError("a piece has no tile in it: draw some");
  return extent;
}

Pose pose_of(const Grid& grid, Rect extent, bool mirrored, int quarter_turns) {
  Size size{extent.width, extent.height};
  if (quarter_turns % 2 != 0) std::swap(size.width, size.height);
  const Cell middle{size.width / 2, size.height / 2};
  Pose pose{{-middle.x, -middle.y, size.width, size.height}};
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      Cell drawn{x, y};
      Size turned = size;
      for (int turn = 0; turn < quarter_turns; ++turn) {
        drawn = {drawn.y, turned.width - 1 - drawn.x};
        std::swap(turned.width, turned.height);
      }
      if (mirrored) drawn.x = extent.width - 1 - drawn.x;
      drawn = drawn + Cell{extent.x, extent.y};
      const Symbol& symbol = grid.at(drawn);
      if (!is_part(symbol)) continue;
      pose.parts.push_back({Cell{x, y} - middle, symbol.blocks});
      pose.symbols.push_back(grid.index_at(drawn));
    }
  }
  for (std::size_t side = 0; side < 4; ++side) {
    const Cell outward = steps[side] + steps[(side + 1) % 4];
    pose.corners[side] = std::ranges::max(pose.parts, {}, [&](const Part& part) {
                           return part.offset.x * outward.x + part.offset.y * outward.y;
                         }).offset;
  }
  return pose;
}

bool alike(const Pose& a, const Pose& b) {
  const auto same_cell = [](const Part& p, const Part& q) { return p.offset == q.offset; };
  return a.symbols == b.symbols &&
         std::equal(a.parts.begin(), a.parts.end(), b.parts.begin(), same_cell);
}

bool keeps_footprints(const Pose& pose, const Legend& symbols, const Meanings& meanings) {
  const auto mark = [&](Mask& cells, std::size_t symbol) {
    for (std::size_t i = 0; i < pose.parts.size(); ++i) {
      if (pose.symbols[i] == symbol) cells.set(pose.parts[i].offset);
    }
  };
  bool whole = true;
  for_each_large_tile(symbols, meanings, pose.rect, mark,
                      [&](const Symbol& /*symbol*/, Size size, Mask& cells) {
                        take_footprints(cells, size);
                        whole = whole && is_empty(cells);
                      });
  return whole;
}

void check(const Grid& grid, Rect extent) {
  if (std::max(extent.width, extent.height) > max_piece_side) {
    throw ConfigError(fmt::format("a piece of {}×{} cells is larger than the limit of {} a side",
                                  extent.width, extent.height, max_piece_side));
  }
  for (const Symbol& symbol : grid.symbols) {
    if (symbol.blocks && !shows(symbol))
      throw ConfigError(symbol.key + " blocks but would be invisible: give it a tile or a point");
  }
  const Pose pose = pose_of(grid, extent, false, 0);
  const Rect meadow = pose.rect.grown(1);
  if (!can_block(mask_of(meadow, meadow), {}, pose.parts))
    throw ConfigError("a piece walls in cells that nobody could reach: open a gap, or fill them");
}

}  // namespace

std::vector<Pose> poses_of(const Grid& grid, const Meanings& meanings, bool rotate, bool mirror) {
  const Rect extent = extent_of(grid);
  check(grid, extent);
  check_footprints(grid, meanings);
  std::vector<Pose> poses;
  for (int mirrored = 0; mirrored <= int{mirror}; ++mirrored) {
    for (int quarter_turns = 0; quarter_turns < (rotate ? 4 : 1); ++quarter_turns) {
      Pose pose = pose_of(grid, extent, mirrored != 0, quarter_turns);
      if (!keeps_footprints(pose, grid.symbols, meanings)) continue;
      const auto same = [&](const Pose& other) { return alike(pose, other); };
      if (std::none_of(poses.begin(), poses.end(), same)) poses.push_back(std::move(pose));
    }
  }
  return poses;
}

int solid_margin(const Pose& pose) {
  std::vector<int> in_ring(max_piece_side);
  for (const Part& part : pose.parts)
    ++in_ring[std::size_t(std::max(std::abs(part.offset.x), std::abs(part.offset.y)))];
  int ring = 0;
  while (in_ring[std::size_t(ring)] == std::max(1, 8 * ring)) ++ring;
  return ring - 1;
}

}  // namespace mapstage
