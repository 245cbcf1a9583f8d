// The grid algorithms against plain, cell by cell ones, on random masks.
#include "mapstage/parallel.hpp"
#include "mapstage/pieces.hpp"
#include "mapstage/placing.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/walks.hpp"
#include "support/plain.hpp"

using namespace mapstage;
using namespace mapstage::test;

namespace {

Mask random_mask(Random& random, Rect bounds, double share) {
  Mask mask(bounds);
  for (const Cell cell : cells_in(bounds)) mask.set(cell, random.chance(share));
  return mask;
}

Cell random_cell(Random& random, Rect rect) {
  return {rect.x + random.below(rect.width), rect.y + random.below(rect.height)};
}

/// Calls `check(random, mask)` for masks whose rows end before, at and after the end of a word.
template <class Check>
void for_random_masks(Check check) {
  for (const int width : {1, 7, 63, 64, 65, 128, 150}) {
    for (int seed = 0; seed < 12; ++seed) {
      CAPTURE(width, seed);
      Random random(seed * 1000 + width);
      const Rect bounds{-(seed % 3), -(seed % 2), width, 1 + seed};
      check(random, random_mask(random, bounds, 0.55 + 0.04 * seed));
    }
  }
}

}  // namespace

TEST_CASE("a distance field holds the steps from the nearest start, open or not") {
  for_random_masks([](Random& random, const Mask& open) {
    const Mask starts = random_mask(random, open.bounds(), 0.01);
    const Field field = distance_field(open, starts);
    std::vector<Field> walks;
    for (const Cell start : starts.cells()) walks.push_back(walk_from(start, open));
    for (const Cell cell : cells_in(open.bounds())) {
      int least = -1;
      for (const Field& walk : walks) {
        const int length = walk.get(cell) - 1;
        if (length >= 0 && (least < 0 || length < least)) least = length;
      }
      if (field.get(cell) != least) FAIL("wrong at " << cell.x << ", " << cell.y);
    }
  });
}

TEST_CASE("a breadth-first search visits cells in the order of a plain queue") {
  for_random_masks([](Random& random, const Mask& open) {
    const Cell start = random_cell(random, open.bounds());
    std::vector<Cell> queue{start};
    Mask unseen = open;
    unseen.clear(start);
    for (std::size_t i = 0; i < queue.size(); ++i) {
      for (const Cell next : neighbours(queue[i])) {
        if (!unseen.test(next)) continue;
        unseen.clear(next);
        queue.push_back(next);
      }
    }
    std::vector<Cell> visited;
    breadth_first(open, {&start, 1},
                  [&](Mask::Bit bit, int /*distance*/) { visited.push_back(open.cell_of(bit)); });
    CHECK(visited == queue);
  });
  const Cell outside{4, 0};
  CHECK_THROWS_AS(breadth_first(Mask({0, 0, 4, 4}), {&outside, 1}, [](Mask::Bit, int) {}),
                  std::out_of_range);
}

TEST_CASE("the shortest walk is as long as a plain search finds") {
  ShortestWalk shortest;
  for_random_masks([&](Random& random, const Mask& open) {
    const Cell from = random_cell(random, open.bounds());
    const Field walk = walk_from(from, open);
    for (int i = 0; i < 20; ++i) {
      const Cell to = random_cell(random, open.bounds().grown(1));
      CHECK(shortest.length(open, from, to).value_or(-1) ==
            (open.test(from) ? walk.get(to) - 1 : -1));
    }
  });
}

TEST_CASE("labelling and flooding find the same pieces as a plain search") {
  for_random_masks([](Random& random, const Mask& open) {
    const Mask starts = random_mask(random, open.bounds(), 0.05);
    std::vector<std::int64_t> sizes;
    std::vector<bool> touched;
    Mask expected(open.bounds());
    for (const std::vector<Cell>& piece : pieces_of(open)) {
      sizes.push_back(std::ssize(piece));
      touched.push_back(
          std::any_of(piece.begin(), piece.end(), [&](Cell cell) { return starts.test(cell); }));
      for (const Cell cell : piece) expected.set(cell, touched.back());
    }
    const Pieces pieces(open);
    CHECK(pieces.sizes == sizes);
    CHECK(pieces.touching(starts) == touched);
    CHECK(pieces.mask([&](std::uint32_t piece) -> bool { return touched[piece]; }) == expected);
    Mask reached(open.bounds());
    CHECK(reached.flood(open, starts) == std::count(touched.begin(), touched.end(), true));
    CHECK(reached == expected);
  });
}

TEST_CASE("a word's neighbours are those of its cells") {
  for_random_masks([](Random& /*random*/, const Mask& mask) {
    for (const Cell cell : cells_in(mask.bounds())) {
      const auto x = std::size_t(cell.x - mask.bounds().x);
      const Mask::Around around = mask.around_word(mask.row(cell.y)[x / 64]);
      for (const Cell offset : cells_in(square_round(1))) {
        if ((around.at(offset.x, offset.y) >> x % 64 & 1) != unsigned{mask.test(cell + offset)})
          FAIL("wrong at " << cell.x << ", " << cell.y);
      }
    }
  });
}

TEST_CASE("and_shifted and any_in agree with testing each cell") {
  for_random_masks([](Random& random, const Mask& mask) {
    const Rect bounds = mask.bounds();
    const Cell by = random_cell(random, {-70, -3, 141, 7});
    Mask expected(bounds);
    for (const Cell cell : mask.cells()) {
      expected.set(cell, mask.test(cell - by) && mask.test({cell.x - by.x, cell.y}) &&
                             mask.test({cell.x, cell.y - by.y}));
    }
    Mask shifted = mask;
    and_shifted(shifted, by);
    CHECK(shifted == expected);

    for (int i = 0; i < 20; ++i) {
      const Cell corner = random_cell(random, bounds.grown(2));
      const Rect rect{corner.x, corner.y, random.below(i < 15 ? 4 : 100), random.below(3)};
      const std::vector<Cell> cells = cells_in(rect.clipped(bounds));
      const auto set = [&](Cell cell) { return mask.test(cell); };
      CHECK(any_in(mask, rect) == std::any_of(cells.begin(), cells.end(), set));
      CHECK(any_in(mask, rect, false) == !std::all_of(cells.begin(), cells.end(), set));
    }
  });
}

TEST_CASE("the pieces of a large mask are the same on any number of threads") {
  Random random(3);
  const Mask mask = random_mask(random, {-5, 7, 520, 510}, 0.6);
  const auto pieces_on = [&](int threads) {
    const ThreadLimit limit(threads);
    return Pieces(mask);
  };
  const Pieces alone = pieces_on(1);
  const Pieces shared = pieces_on(3);
  CHECK(std::cmp_equal(alone.count(), Mask(mask.bounds()).flood(mask, mask)));
  CHECK(alone.sizes == shared.sizes);
  CHECK(std::ranges::equal(alone.runs, shared.runs, {}, &Pieces::Run::piece, &Pieces::Run::piece));
}

TEST_CASE("the nearest site lies within the rectangle, even if the target is a site") {
  const Mask sites = mask_of({0, 0, 9, 9}, {0, 0, 9, 9});
  CHECK(nearest({1, 4}, sites, {0, 0, 9, 9}) == Cell{1, 4});
  CHECK(nearest({1, 4}, sites, {5, 2, 3, 5}) == Cell{5, 4});
  CHECK(!nearest({1, 4}, sites, {}));
}

TEST_CASE("the nearest site is the first of the nearest, however far away they are") {
  Random random(5);
  const Rect bounds{-9, 4, 700, 40};
  const Mask sites = random_mask(random, bounds, GENERATE(0.0002, 0.005, 0.3));
  const std::vector<Cell> cells = sites.cells();
  REQUIRE(!cells.empty());
  for (int i = 0; i < 200; ++i) {
    const Cell target = random_cell(random, bounds.grown(i < 150 ? 0 : 600));
    const auto distance = [&](Cell cell) { return squared_distance(cell, target); };
    CHECK(nearest(target, sites, bounds) == *std::ranges::min_element(cells, {}, distance));
  }
}
