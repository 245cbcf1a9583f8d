// Works out where an expression is true. Sets of cells are combined a word at a time; numbers and
// chances are worked out only for the words in which cells are still left.
#include <algorithm>
#include <cstring>

#include "../grid/bands.hpp"
#include "cell_numbers.hpp"
#include "mapstage/copy_cells.hpp"
#include "mapstage/names.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"
#include "unknown_name.hpp"

namespace mapstage {
namespace {

/// Replaces each word that has a cell by `test(first cell, word) & word`. Each thread calls a copy
/// of `test`.
template <class Test>
void keep_by_words(const Run& run, Mask& cells, const Test& test) {
  const auto keep_in_band = [&](Rect band) {
    Test own = test;
    for (int y = band.y; y < band.bottom(); ++y) {
      Cell first{band.x, y};
      for (std::uint64_t& word : cells.row(y)) {
        if (word != 0) word &= own(first, word);
        first.x += 64;
      }
    }
  };
  for_each_band(
      cells.bounds(), [&] { run.checkpoint(); }, keep_in_band);
}

/// Bit i says whether item i, of up to 64, passes. Going by way of bytes lets it be vectorised.
template <class Items, class Test>
std::uint64_t bits_where(const Items& items, Test test) {
  std::array<std::uint8_t, 64> flags{};
  for (std::size_t i = 0; i < items.size(); ++i) flags[i] = test(items[i]);
  std::uint64_t word = 0;
  for (std::size_t i = 0; i < items.size(); i += 8) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, &flags[i], 8);
    // The product gathers the low bit of each byte in its top byte.
    word |= (eight * 0x0102040810204080 >> 56) << i;
  }
  return word;
}

/// The commonest comparison, that of whole numbers with a constant, needs no doubles. Values below
/// `least` are missing.
void keep_in_range(const Run& run, const Field& field, int least, const Expression& test,
                   Mask& cells) {
  const double bound = test.operands[1].number;
  double low = test.op == Op::above ? std::floor(bound) + 1 : std::ceil(bound);
  double high = test.op == Op::below ? std::ceil(bound) - 1 : std::floor(bound);
  if (test.op == Op::below || test.op == Op::at_most || low < least) low = least;
  if (test.op == Op::above || test.op == Op::at_least || high > INT32_MAX) high = INT32_MAX;
  if (std::isnan(bound) || low > high) return cells.reset(cells.bounds());

  const auto is_within = [from = std::uint32_t(int(low)), span = std::uint32_t(high - low)](
                             int value) { return std::uint32_t(value) - from <= span; };
  keep_by_words(run, cells, [&](Cell first, std::uint64_t /*word*/) {
    const auto rest = field.row(first.y).subspan(std::size_t(first.x - field.bounds().x));
    return rest.size() >= 64 ? bits_where(rest.first<64>(), is_within)
                             : bits_where(rest, is_within);
  });
}

void keep_compared(const Run& run, const Expression& test, Mask& cells) {
  const Expression& left = test.operands[0];
  if (test.op != Op::unequal && test.operands[1].op == Op::number) {
    if (left.op == Op::field)
      return keep_in_range(run, run[Reads<Field>{std::size_t(left.slot)}], INT32_MIN, test, cells);
    if (left.op == Op::walk || left.op == Op::distance)
      return keep_in_range(run, steps_of(run, left), 0, test, cells);
  }
  const CellNumbers numbers(run, test);
  keep_by_words(
      run, cells, [&, stack = CellNumbers::Stack()](Cell first, std::uint64_t /*word*/) mutable {
        return bits_where(numbers.at(first, stack), [](double truth) { return truth != 0; });
      });
}

/// Each cell has a place of its own in a stream that is SplitMix64's, and so draws the same number
/// whatever the size of the map, and whichever other cells are asked.
void keep_by_chance(const Run& run, const Expression& call, Mask& cells) {
  const std::uint64_t start = run.side_stream(call.slot).next();
  const CellNumbers chances(run, call.operands[0]);
  keep_by_words(
      run, cells, [&, stack = CellNumbers::Stack()](Cell first, std::uint64_t word) mutable {
        const CellNumbers::Block& chance = chances.at(first, stack);
        const std::int64_t row = std::int64_t{first.y} * (std::int64_t{1} << 32) + first.x;
        std::uint64_t kept = 0;
        for (; word != 0; word &= word - 1) {
          const int i = std::countr_zero(word);
          const std::uint64_t bits = mix(start + std::uint64_t(row + i) * 0x9e3779b97f4a7c15);
          kept |= std::uint64_t{double(std::int64_t(bits >> 11)) * 0x1p-53 < chance[i]} << i;
        }
        return kept;
      });
}

/// Earlier revisions also counted the cells where a meaning is hidden, and its layer.
void check_pin(const Run& run, const std::string& meaning, const Mask& seen) {
  const auto is_it = [&](const Tile& tile) { return same_name(tile.name, meaning); };
  Mask anywhere = seen;
  for (const Layer& layer : run.map().layers()) {
    if (same_name(layer.name, meaning)) mark(anywhere, layer);
    if (const auto* tiles = std::get_if<Tiles>(&layer.data)) anywhere |= tiles->cells_where(is_it);
  }
  if (anywhere != seen) run.corrects(meaning + " also meant cells where it is not seen");
}

Mask seen_cells(const Run& run, const Expression& meaning) {
  const MapContext& map = run.map();
  bool found = false;
  Mask seen = visible_cells(map, [&](const Layer& /*layer*/, const Tile& tile) {
    return same_name(tile.name, meaning.text) && (found = true);
  });
  if (!found && !meaning.operands.empty()) {
    std::vector<std::string> known = names_of(map.layers());
    visible_cells(map, [&](const Layer& /*layer*/, const Tile& tile) {
      return known.emplace_back(tile.name).empty();
    });
    run.fail(meaning.operands[0].text + ": " + unknown_name(meaning.text, known));
  }
  if (run.is_pinned()) check_pin(run, meaning.text, seen);
  return seen;
}

/// The cells that have one of `cells` at the offset.
Mask having_at(const Mask& cells, Cell offset, Rect bounds) {
  Mask moved(bounds);
  copy_cells(cells, offset, moved);
  return moved;
}

}  // namespace

Mask cells_where(const Run& run, const Expression& test) {
  const Rect bounds = run.frame().bounds;
  const bool looks_round = test.op == Op::grown || test.op == Op::shrunk || test.op == Op::shifted;
  if (looks_round && needs_whole_map(run, test)) {
    const Run& outer = *run.plot().whole;
    return having_at(outer.once(&test, [&] { return cells_where(outer, test); }), run.plot().origin,
                     bounds);
  }
  const auto whole = [&](std::size_t index) { return int(test.operands[index].number); };
  switch (test.op) {
    case Op::meaning:
      return seen_cells(run, test);
    case Op::layer: {
      Mask cells(bounds);
      mark(cells, run.layer(test.slot));
      return cells;
    }
    case Op::any: {
      Mask cells = cells_where(run, test.operands[0]);
      for (const Expression& other : std::span(test.operands).subspan(1))
        cells |= cells_where(run, other);
      return cells;
    }
    case Op::grown: {
      Mask cells = cells_where(run, test.operands[0]);
      grow(cells, whole(1));
      return cells;
    }
    case Op::shrunk:
      return places_for(square_round(whole(1)), cells_where(run, test.operands[0]), bounds);
    case Op::shifted:
      return having_at(cells_where(run, test.operands[0]), {whole(1), whole(2)}, bounds);
    default: {
      Mask cells = mask_of(bounds, bounds);
      keep_where(run, test, cells);
      return cells;
    }
  }
}

void keep_where(const Run& run, const Expression& test, Mask& cells) {
  if (is_comparison(test.op)) return keep_compared(run, test, cells);
  if (test.op == Op::chance) return keep_by_chance(run, test, cells);
  if (test.op == Op::flag) {
    if (test.number == 0) cells.reset(cells.bounds());
  } else if (test.op == Op::all) {
    for (const Expression& operand : test.operands) keep_where(run, operand, cells);
  } else if (test.op == Op::opposite) {
    cells -= cells_where(run, test.operands[0]);
  } else {
    cells &= cells_where(run, test);
  }
}

}  // namespace mapstage
