#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <thread>

#include "mapstage/reports.hpp"
#include "support/catch.hpp"
#include "support/maps.hpp"

using namespace mapstage;
using namespace mapstage::test;

namespace {

std::vector<Variant> varying(const std::vector<std::string>& texts) {
  std::vector<Variation> variations(texts.size());
  std::transform(texts.begin(), texts.end(), variations.begin(), Variation::parse);
  return variants_of({.variations = variations}, registry());
}

std::vector<double> of_maps(const Series& series) {
  std::vector<double> values = series.values;
  std::erase_if(values, [](double value) { return std::isnan(value); });
  return values;
}

std::vector<std::uint64_t> seeds_of(const SearchResult& result) {
  std::vector<std::uint64_t> seeds(result.best.size());
  std::transform(result.best.begin(), result.best.end(), seeds.begin(),
                 [](const Found& found) { return found.seed; });
  return seeds;
}

Query best_by(std::string_view metric, bool maximize = true) {
  return {.objective = Objective{registry().metric(metric), maximize}};
}

constexpr std::chrono::milliseconds nap{20};

class Napper final : public Stage {
 public:
  static About about() { return {"napper", 1, "Sleeps."}; }
  using Stage::Stage;
  void run(Run& /*run*/) const override { std::this_thread::sleep_for(nap); }
};

}  // namespace

TEST_CASE("failures that differ only in their numbers are one cause, in bounded memory") {
  Failures failures;
  failures.add({"towers", "3", "room for only 7"});
  failures.add({"road", "4", "room for only 7"});
  failures.add({"towers", "5", "room for only 12"});
  CHECK(failure_lines(failures) ==
        std::vector<std::string>{"2 seeds failed like seed 3: towers: room for only 7",
                                 "1 seed failed like seed 4: road: room for only 7"});
  for (std::size_t i = 0; i < 1500; ++i) failures.add({"odd", "6", std::string(i, 'x')});
  CHECK(failures.causes().size() == Failures::most_causes);
  CHECK(failure_lines(failures).back() == "1,402 seeds failed for other causes");
}

TEST_CASE("footprints differ by meaning and mask, but not by id or variant") {
  const auto footprint = [](Size size, std::string_view first, int variant, int stones, int walls) {
    MapContext map(Frame{size, 64, {0, 0, size.width, size.height}});
    map.add<Mask>("wall").fill({0, size.height - walls, size.width, walls});
    Tiles& tiles = map.add<Tiles>("items");
    tiles.id(first);
    tiles.fill({0, 0, size.width, stones}, tiles.id("stone", variant));
    return Footprint(map);
  };
  const Footprint plain = footprint({4, 10}, "stone", 0, 2, 0);
  CHECK(plain.difference(footprint({4, 10}, "tree", 1, 2, 0)) == 0);
  CHECK(plain.difference(footprint({4, 10}, "stone", 0, 5, 1)) == 0.4);
  const double sampled = footprint({500, 1000}, "stone", 0, 0, 0)
                             .difference(footprint({500, 1000}, "stone", 0, 300, 0));
  CHECK(std::abs(sampled - 0.3) < 0.03);
}

TEST_CASE("variations make a grid, and their values are YAML") {
  const auto variants = varying({"parameters.size=[45, 22],[60,30]", "towers.count=1, 2,'3'"});
  REQUIRE(variants.size() == 6);
  CHECK(variants[5].name() == "parameters.size=[60, 30] towers.count=3");
  CHECK(variants[5].pipeline.frame().size == Size{60, 30});
  CHECK(variants[1].pipeline.run(1).get<Points>("towers").size() == 2);

  CHECK_CONTAINS(error_of([] { varying({"towers.count"}); }), "varies nothing");
  CHECK_CONTAINS(error_of([] { varying({"towers.count="}); }), "varies nothing");
  CHECK_CONTAINS(error_of([] { varying({"road.use=road_astar,patrol"}); }),
                 "the variant road.use=patrol cannot be built");
  CHECK_CONTAINS(error_of([] { varying({"towers.cuont=1"}); }), "did you mean count");
  CHECK_CONTAINS(error_of([] { varying({"towers.count=1", "Towers.count=2"}); }), "varied twice");
  CHECK_CONTAINS(error_of([] {
                   varying({"towers.count=1,2,3,4,5,6,7", "road.waypoints=1,2,3,4,5,6,7",
                            "patrol.points=1,2,3,4,5,6,7"});
                 }),
                 "343 variants");
}

TEST_CASE("variants have the same layers before the varied stage") {
  const auto variants = varying({"towers.count=2,12"});
  const MapContext few = variants[0].pipeline.run(9);
  const MapContext many = variants[1].pipeline.run(9);
  for (const char* name : {"road", "items", "tree", "patrol"})
    CHECK(hash_layer(*few.find_layer(name)) == hash_layer(*many.find_layer(name)));
  CHECK(hash_map(few) != hash_map(many));
}

TEST_CASE("a benchmark measures the maps that the seeds make, on any number of threads") {
  const auto variants = varying({"towers.count=8,100"});
  for (const int jobs : {1, 3}) {
    const BenchResult bench = run_bench(variants, {{5, 104}, jobs});
    for (const VariantResult& result : bench.variants) {
      std::vector<double> lengths;
      std::vector<std::string> failed;
      for (std::uint64_t seed = 5; seed <= 104; ++seed) {
        try {
          lengths.push_back(
              registry().metric("route_length").of(result.variant.pipeline.run(seed)));
        } catch (const GenerationError& error) {
          failed.push_back(error.seed());
        }
      }
      CHECK(result.metrics[5].name == "route_length");
      CHECK(of_maps(result.metrics[5]) == lengths);
      CHECK(result.distinct == lengths.size());
      CHECK(result.failures.total() == failed.size());
      if (!failed.empty()) CHECK(result.failures.causes().at(0).example.seed() == failed[0]);
      CHECK(of_maps(result.varied_time) == of_maps(result.step_times.back()));
      CHECK(result.pipeline_time.summary.median > result.varied_time.summary.median);
    }
    CHECK(bench.variants[1].failures.total() > 0);
  }
}

TEST_CASE("a generator that always makes the same map has no variety") {
  const auto variants =
      variants_of(parse_config("stages: [{use: parameters}, {use: grass}]"), registry(), {});
  const VariantResult result = run_bench(variants, {{1, 20}}).variants.at(0);
  CHECK(result.distinct == 1);
  CHECK(result.difference == 0);
}

TEST_CASE("a config that was made in code has variants, and a page with a title") {
  Config config;
  config.add("parameters").add("grass").add("road_walk", {{"id", "road"}});
  const std::vector variations{Variation::parse("road.turn_cost=0,9"),
                               Variation::parse("road.use=road_astar")};
  BenchResult result;
  result = run_bench(variants_of(config, registry(), variations, "turns"), {{1, 20}});
  CHECK(result.variants.at(1).variant.name() == "road.turn_cost=9 road.use=road_astar");
  CHECK(result.variants[1].metrics.at(0).summary.mean <
        result.variants[0].metrics.at(0).summary.mean);
  CHECK_CONTAINS(bench_html(result, {"Mine & yours"}), "<h1>Mine &#38; yours</h1>");
}

TEST_CASE("the pipeline's time leaves out the replay that times the steps") {
  using Microseconds = std::chrono::duration<double, std::micro>;
  Registry with_napper = registry();
  with_napper.add<Napper>();
  for (const std::string cause :
       {"keep: [{tile: water, cells: [[3, 3]]}]", "require: [areas > 0]"}) {
    const Config config =
        parse_config(cause + "\nstages: [use: parameters, use: grass, use: napper]");
    const auto variants = variants_of(config, with_napper, {}, "");
    const auto start = std::chrono::steady_clock::now();
    const BenchResult bench = run_bench(variants, {{1, 1}});
    const Microseconds all = std::chrono::steady_clock::now() - start;
    // Both hold however busy the machine is. A replay that counted twice would not fit in `all`.
    const VariantResult& result = bench.variants.at(0);
    CHECK(result.pipeline_time.summary.max >= Microseconds(nap).count());
    CHECK(result.pipeline_time.summary.max + result.step_times.at(2).summary.max <= all.count());
  }
}

TEST_CASE("a search finds what sorting every map would") {
  const Pipeline pipeline = pipeline_of("battle_tank", {"towers.count=90"});
  for (const bool maximize : {true, false}) {
    std::vector<std::pair<double, std::uint64_t>> ranked;
    std::uint64_t failed = 0;
    for (std::uint64_t seed = 1; seed <= 600; ++seed) {
      try {
        const MapContext map = pipeline.run(seed);
        if (registry().metric("loops").of(map) >= 1)
          ranked.emplace_back(registry().metric("turns").of(map) * (maximize ? -1 : 1), seed);
      } catch (const GenerationError&) {
        ++failed;
      }
    }
    std::sort(ranked.begin(), ranked.end());
    Query query = best_by("turns", maximize);
    query.where.push_back(Condition::parse("loops >= 1", registry()));
    for (const int jobs : {1, 4}) {
      const SearchResult result = run_search(pipeline, query, {{1, 600}, jobs});
      REQUIRE(result.best.size() == 10);
      for (std::size_t i = 0; i < 10; ++i) {
        CHECK(result.best[i].seed == ranked[i].second);
        CHECK(result.best[i].values.at(0) == std::abs(ranked[i].first));
      }
      CHECK(result.matched == ranked.size());
      CHECK(result.failures.total() == failed);
      CHECK(result.rejected.at(0) == 600 - failed - ranked.size());
    }
    CHECK(failed > 0);
  }
}

TEST_CASE("with nothing to rank by, a search stops at the first matches") {
  const Query query{.where = {Condition::parse("loops >= 2", registry())}, .top = 3};
  const SearchResult result = run_search(pipeline_of("battle_tank"), query, {{0, UINT64_MAX}, 3});
  CHECK(result.best.size() == 3);
  CHECK(result.matched == 3);
  CHECK(result.scanned == result.best.back().seed + 1);
}

TEST_CASE("a search measures each map once, however often it names the metric") {
  int measured = 0;
  const Metric parity{"parity", "", {}, [&](const MapContext& map) {
                        ++measured;
                        return double(map.seed().number() % 2);
                      }};
  Registry with_parity;
  with_parity.add(parity);
  const Query query{.where = {Condition::parse("parity >= 0", with_parity),
                              Condition::parse("parity * parity <= 1", with_parity)},
                    .objective = Objective{parity},
                    .top = 2,
                    .also = {parity}};
  const SearchResult result = run_search(pipeline_of("battle_tank"), query, {{2, 11}});
  CHECK(measured == 10);
  CHECK(seeds_of(result) == std::vector<std::uint64_t>{3, 5});
  CHECK(result.best.front().values == std::vector{1.0});
}

TEST_CASE("diverse maps are good, include the best, and differ more than the top ones") {
  const Pipeline pipeline = pipeline_of("battle_tank");
  const auto closest_pair = [&](const std::vector<std::uint64_t>& seeds) {
    double least = 1;
    for (const std::uint64_t a : seeds) {
      for (const std::uint64_t b : seeds) {
        if (a < b)
          least =
              std::min(least, Footprint(pipeline.run(a)).difference(Footprint(pipeline.run(b))));
      }
    }
    return least;
  };
  Query query = best_by("turns");
  query.top = 5 * diverse_pool_factor;
  const auto good = seeds_of(run_search(pipeline, query, {{1, 2000}}));
  query.top = 5;
  query.diverse = true;
  const auto diverse = seeds_of(run_search(pipeline, query, {{1, 2000}}));
  REQUIRE(diverse.size() == 5);
  CHECK(diverse[0] == good[0]);
  for (const std::uint64_t seed : diverse) CHECK(std::count(good.begin(), good.end(), seed) == 1);
  CHECK(closest_pair(diverse) > closest_pair({good.begin(), good.begin() + 5}));
  CHECK(seeds_of(run_search(pipeline, query, {{1, 2000}, 4})) == diverse);
}

TEST_CASE("a cancelled survey has the exact result of the seeds that it got through") {
  std::atomic<double> done = 0;
  std::atomic<int> asked = 0;
  const Survey survey{{1, 1'000'000},
                      3,
                      [&](double seeds) { done = done + seeds; },
                      [&] { return done > 0 && ++asked > 1000; }};
  const Pipeline pipeline = pipeline_of("battle_tank");
  const SearchResult cut = run_search(pipeline, best_by("detour"), survey);
  CHECK(cut.cancelled);
  CHECK(seeds_of(cut) == seeds_of(run_search(pipeline, best_by("detour"), {{1, cut.scanned}})));

  done = 0;
  const BenchResult bench = run_bench(varying({"towers.count=1,2"}), survey);
  CHECK(bench.cancelled);
  CHECK(double(bench.seeds.last) == done);
  for (const VariantResult& result : bench.variants) CHECK(result.maps() == bench.seeds.last);
}
