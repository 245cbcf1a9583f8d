// Caves by a cellular automaton (Johnson, Yannakakis and Togelius, 2010), 64 cells at a time:
// each bit of the count of neighbours has a word of its own.
#include "mapstage/registry.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/terrain.hpp"

namespace mapstage::stages {
namespace {

using Word = std::uint64_t;

/// The automaton keeps floor as 1, so that all beyond the map is wall.
struct Rule {
  Rule(const std::vector<int>& birth, const std::vector<int>& survival) {
    from_floor.fill(~Word{0});
    from_wall.fill(~Word{0});
    for (const int walls : birth) from_floor[std::size_t(8 - walls)] = 0;
    for (const int walls : survival) from_wall[std::size_t(8 - walls)] = 0;
  }

  /// What a cell becomes, in every bit, by how many of its eight neighbours are floor.
  std::array<Word, 9> from_floor;
  std::array<Word, 9> from_wall;
};

constexpr Word choose(Word which, Word if_clear, Word if_set) {
  return if_clear ^ (which & (if_clear ^ if_set));
}

struct Sum {
  Word low;
  Word high;
};
constexpr Sum add(Word a, Word b, Word c) { return {a ^ b ^ c, choose(a ^ b, a, c)}; }

/// One generation. The rule is a copy, which lets the compiler vectorise the loop.
void step(const Rule rule, const Mask& before, Mask& after) {
  const std::span<const Word> cells = before.words();
  Word* next = after.row(after.bounds().y).data();
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Mask::Around floor = before.around_word(cells[i]);
    const Sum above = add(floor.at(-1, -1), floor.north(), floor.at(1, -1));
    const Sum below = add(floor.at(-1, 1), floor.south(), floor.at(1, 1));
    const Sum beside = add(floor.west(), 0, floor.east());
    const Sum lows = add(above.low, below.low, beside.low);
    const Sum highs = add(above.high, below.high, beside.high);
    const Word ones = lows.low;
    const Word twos = lows.high ^ highs.low;
    const Word fours = (lows.high & highs.low) ^ highs.high;
    const Word eights = lows.high & highs.low & highs.high;

    const auto with = [&](std::size_t n) {
      return choose(cells[i], rule.from_wall[n], rule.from_floor[n]);
    };
    const auto two_from = [&](std::size_t n) { return choose(ones, with(n), with(n + 1)); };
    const auto four_from = [&](std::size_t n) {
      return choose(twos, two_from(n), two_from(n + 2));
    };
    next[i] = choose(eights, choose(fours, four_from(0), four_from(4)), with(8));
  }
}

/// Clears each cell with the chance `share`, to the nearest 1/1024. Each binary digit of the
/// chance, lowest first, takes one random word. In an endless world, each word of the mask draws
/// from the stream of its first cell.
void thin_out(Mask& cells, double share, Run& run) {
  constexpr int digits = 10;
  const auto chance = (unsigned(share * (2 << digits)) + 1) / 2;
  if (chance >> digits != 0) return cells.reset(cells.bounds());
  const bool by_position = run.frame().endless;
  Random random = run.random();  // A copy can stay in a register.
  for (int y = cells.bounds().y; y < cells.bounds().bottom(); ++y) {
    Cell first{cells.bounds().x, y};
    for (Word& word : cells.row(y)) {
      if (by_position) random = run.random_at(first);
      Word hit = 0;
      for (int digit = std::countr_zero(chance); digit < digits; ++digit)
        hit = (chance >> digit & 1) != 0 ? hit | random.next() : hit & random.next();
      word &= ~hit;
      first.x += 64;
    }
  }
  run.random() = random;
}

/// Lists open squares that do not touch, from 11×11 down to 3×3.
void add_chambers(Mask open, Rect area, Regions& rooms) {
  for (int margin = 5; margin > 0; --margin) {
    Mask middles = places_for(square_round(margin), open, area);
    Mask(middles).for_each([&](Cell middle) {
      if (!middles.test(middle)) return;
      const Rect room = Rect::spanning(middle, middle).grown(margin);
      rooms.push_back({room});
      open.fill(room.grown(1), false);
      middles.fill(room.grown(margin + 1), false);
    });
  }
}

class Cellular final : public Stage {
 public:
  static About about() {
    return {"cellular", 2, "Grows caves from random walls with a cellular automaton.", 1};
  }

  explicit Cellular(Declaration& declaration) : Stage(declaration) {
    declaration.reaches(steps_);
    if (!declaration.setting("rooms", Flag{}, false,
                             "Lists the open squares of the caves in the regions layer rooms, so "
                             "that the stages of a dungeon can follow.")) {
      return;
    }
    declaration.needs_whole_map("rooms", "a list of rooms", "leave it out");
    rooms_ = declaration.adds_to<Regions>("rooms");
    // Those stages may ask for doors, and find none.
    declaration.draws(plan_.layers().tiles.slot, "door");
  }

  void run(Run& run) const override {
    // These masks cover the playing area alone, so that adding a border leaves the caves as they
    // are.
    Rect area = run.frame().area();
    if (run.frame().endless) area = area.joined({floor_divide(area.x, 64) * 64, area.y, 1, 1});
    const Mask inside = mask_of(area.grown(run.frame().endless ? 0 : -edge_), area);
    Mask floor = inside;
    thin_out(floor, fill_, run);
    Mask next(area);
    for (int i = 0; i < steps_; ++i) {
      run.checkpoint();
      step(rule_, floor, next);
      next &= inside;
      std::swap(floor, next);
    }
    plan_.lay(run, cropped(floor, run.frame().bounds));
    if (Regions* rooms = run[rooms_])
      add_chambers(cropped(floor, run.frame().bounds) &= run[plan_.layers().walkable], area,
                   *rooms);
  }

 private:
  double fill_ = declare().setting("fill", Number{0, 1}, 0.45,
                                   "The share of cells that start as wall. More makes the caves "
                                   "narrower, and breaks them apart from about 0.48.");
  std::vector<int> birth_ =
      declare().setting("birth", ListOf{Integer{0, 8}}, Value::List{5, 6, 7, 8},
                        "Floor turns to wall if this many of the eight cells round it are wall.");
  std::vector<int> survival_ =
      declare().setting("survival", ListOf{Integer{0, 8}}, Value::List{4, 5, 6, 7, 8},
                        "Wall stays if this many of the eight cells round it are wall.");
  Rule rule_{birth_, survival_};
  int steps_ = declare().setting("steps", Integer{0, 100}, 5,
                                 "How often the rule is applied. More makes smoother walls.");
  int edge_ = declare().setting(
      "edge", Integer{0, max_map_side, "cells"}, 1,
      "The thickness of solid wall along the map's edge. All beyond the edge counts as wall too.");
  FloorPlan plan_{declare(), "cave_floor", "cave_wall"};
  std::optional<Writes<Regions>> rooms_;
};

}  // namespace

void add_cellular(Registry& registry) { registry.add<Cellular>(); }

}  // namespace mapstage::stages
