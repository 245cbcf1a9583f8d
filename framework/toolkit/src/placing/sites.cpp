// Poisson disc sampling by dart throwing (Cook, 1986) that tries each cell once, so it ends with
// no room left. It goes block by block, in random order, to stay within the cache.
#include "mapstage/sites.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <utility>

#include "mapstage/shapes.hpp"

namespace mapstage {
namespace {

/// `near(NAME, CELLS)` for each entry of the setting `key`.
std::vector<Expression> zones(Declaration& declare, std::string_view key, std::string_view help) {
  std::vector<Expression> all;
  for (const auto& [name, cells] :
       declare.setting(key, MapOf{Integer{0, max_map_side, "cells"}}, Value::Table{}, help)) {
    all.push_back(
        {Op::grown, {{.op = Op::text, .text = name}, {.op = Op::number, .number = double(cells)}}});
  }
  return all;
}

}  // namespace

Sites::Sites(Declaration& declare, int spacing)
    : spacing_(declare.setting("spacing", Number{1, max_map_side, "cells"}, spacing,
                               "The least distance between two, centre to centre. Without count "
                               "they fill the map, so half the spacing gives four times as many.")),
      chance_(declare.setting("chance", Number{0, 1}, 1,
                              "The share of the evenly spaced sites that are used. Less leaves "
                              "gaps, which looks more natural.")),
      count_(declare.optional("count", CountSetting{{0, 100'000'000}},
                              "Place exactly this many, or fail; [3, 6] draws a count for each "
                              "seed. Left out, the number follows the size of the map.")) {
  if (count_ && chance_ < 1)
    declare.reject("chance", "count and chance both say how many there are: keep one");
  const auto on =
      declare.setting("on", ListOf{Text{}}, Value::List{},
                      "Tiles or layers, one of which it must stand on, as in [forest, "
                      "hill] or [rooms]. Any free ground will do if the list is empty.");
  if (!on.empty()) covered_.emplace_back(declare, "on", on);
  for (Expression& zone :
       zones(declare, "near",
             "Tiles or layers that it must be within so many cells of, as in {water: 2}. A "
             "diagonal step counts as one."))
    anchor_.emplace_back(declare, "near", std::move(zone));
  for (Expression& zone :
       zones(declare, "away",
             "Tiles or layers that it must be more than so many cells from, as in {road: 1, "
             "player_start: 8}."))
    covered_.emplace_back(declare, "away", Expression{Op::opposite, {std::move(zone)}});
  if (auto where = declare_selection(
          declare, "where", "The cells that it may cover, as in floor and not near(door, 1)."))
    covered_.push_back(*std::move(where));
  clearance_ = declare.setting("clearance", Integer{0, 64, "cells"}, 0,
                               "Walkable ground that it needs on every side. This keeps it out of "
                               "corridors, and leaves room for wide units to pass.");

  const auto too_close = [&](int x, int y) {
    return double(squared_distance({x, y}, {})) < spacing_ * spacing_;
  };
  for (int x = int(spacing_), y = 0; too_close(0, y); ++y) {
    while (!too_close(x, y)) --x;
    disc_.push_back(x);
  }
}

void Sites::declare_reach(Declaration& declare, Rect shape, bool blocks) {
  if (count_) declare.needs_whole_map("count", "a count", "set spacing and chance");
  spread_ = Spread(spacing_, shape, blocks);
  declare.reaches(spread_.reach() + clearance_);
}

Mask Sites::allowed(const Run& run, const Ground& ground) const {
  Mask cells = places_for(square_round(clearance_), ground.walkable(), run.frame().area());
  cells &= ground.free();
  for (const Selection& selection : covered_) selection.narrow(run, cells);
  return cells;
}

void Sites::fill(Run& run, Mask sites, const std::function<bool(Cell)>& place) const {
  for (const Selection& selection : anchor_) selection.narrow(run, sites);
  if (run.frame().endless) {
    return spread_.for_each(run, sites, [&](Cell cell) {
      if (chance_ >= 1 || run.random().chance(chance_)) place(cell);
    });
  }
  count_ ? fill_exactly(run, sites, place) : fill_all(run, sites, place);
}

void Sites::clear_round(Cell cell, Mask& sites) const {
  const Rect bounds = sites.bounds();
  const int radius = int(disc_.size()) - 1;
  const int last = std::min(cell.y + radius, bounds.bottom() - 1);
  for (int y = std::max(cell.y - radius, bounds.y); y <= last; ++y) {
    const int reach = disc_[std::size_t(std::abs(y - cell.y))];
    const int left = std::max(cell.x - reach, bounds.x) - bounds.x;
    const int right = std::min(cell.x + reach, bounds.right() - 1) - bounds.x;
    // This is `Mask::fill` of one row, which as a call would take a third of the stage's time.
    std::uint64_t* word = &sites.row(y)[std::size_t(left >> 6)];
    std::uint64_t bits = ~std::uint64_t{0} << (left & 63);
    for (int more = (right >> 6) - (left >> 6); more > 0; --more)
      *word++ &= ~std::exchange(bits, ~std::uint64_t{0});
    *word &= ~(bits & ~std::uint64_t{0} >> (63 - (right & 63)));
  }
}

void Sites::fill_exactly(Run& run, Mask& sites, const std::function<bool(Cell)>& place) const {
  const int count = count_->draw(run.random());
  Picker picker(sites, run.frame().area(), run.random());
  for (int placed = 0; placed < count; ++placed) {
    if (placed % 4096 == 4095) run.checkpoint();
    const std::optional<Cell> cell = picker.pick(place);
    if (!cell) {
      run.fail(
          fmt::format("there is room for only {} of the {}: lower count or spacing, loosen "
                      "where, on, near, away or clearance, or enlarge the map",
                      placed, count));
    }
    clear_round(*cell, sites);
  }
}

void Sites::fill_all(Run& run, Mask& sites, const std::function<bool(Cell)>& place) const {
  constexpr int side = 256;  // A cell of a block has a 16-bit index.
  const Rect area = run.frame().area();
  Random& random = run.random();
  std::vector<Cell> blocks;
  for (int y = 0; y < area.height; y += side) {
    for (int x = 0; x < area.width; x += side) blocks.push_back({x, y});
  }
  random.shuffle(blocks);

  std::vector<std::uint16_t> left(std::size_t(area.clipped({0, 0, side, side}).area()));
  for (const Cell corner : blocks) {
    run.checkpoint();
    std::size_t count = 0;
    for (int y = 0; y < std::min(side, area.height - corner.y); ++y) {
      for (int x = 0; x < side; x += 64) {
        std::uint64_t bits = bits_from(sites.row(corner.y + y), corner.x + x - sites.bounds().x);
        for (; bits != 0; bits &= bits - 1)
          left[count++] = std::uint16_t(y * side + x + std::countr_zero(bits));
      }
    }
    for (; count > 0; --count) {
      const int index = std::exchange(left[random.below(count)], left[count - 1]);
      const Cell cell = corner + Cell{index % side, index / side};
      if (!sites.test_near(cell)) continue;
      const bool left_empty = chance_ < 1 && !random.chance(chance_);
      if (left_empty || place(cell)) clear_round(cell, sites);
    }
  }
}

}  // namespace mapstage
