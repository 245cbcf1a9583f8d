// The evaluator against a plain one, which goes cell by cell and shares no code with it.
#include <fmt/format.h>

#include <cmath>
#include <deque>

#include "support/catch.hpp"
#include "support/maps.hpp"

using namespace mapstage;
using namespace mapstage::test;

namespace {

/// An expression, and its value on each cell of the bounds, row by row.
struct Sample {
  std::string text;
  std::vector<double> values;
};

class Sampler {
 public:
  Sampler(const MapContext& map, Random& random)
      : map_(map), bounds_(map.frame().bounds), random_(random) {}

  Sample truth(int depth) {
    if (depth == 0) return named_cells();
    const int form = random_.below(8);
    if (form >= 6) return comparison(depth - 1);
    const Sample a = truth(depth - 1);
    const int n = random_.below(3);
    if (form == 0) return each("(not " + a.text + ")", [&](Cell c) { return !has(a, c); });
    if (form == 1)
      return each(fmt::format("near({}, {})", a.text, n),
                  [&](Cell c) { return around(a, c, n) > 0; });
    if (form == 2) {
      return each(fmt::format("inside({}, {})", a.text, n),
                  [&](Cell c) { return around(a, c, n) == (2 * n + 1) * (2 * n + 1); });
    }
    if (form == 3) {
      const Cell by{random_.between(-3, 3) * (n == 0 ? 23 : 1), random_.between(-2, 2)};
      return each(fmt::format("at({}, {}, {})", a.text, by.x, by.y),
                  [&](Cell c) { return has(a, c + by); });
    }
    const Sample b = truth(depth - 1);
    return each(fmt::format("({} {} {})", a.text, form == 4 ? "and" : "or", b.text), [&](Cell c) {
      return form == 4 ? has(a, c) && has(b, c) : has(a, c) || has(b, c);
    });
  }

  Sample number(int depth) {
    if (depth == 0) return named_number();
    const int form = random_.below(12);
    if (form >= 10) return steps(truth(depth - 1), form == 10);
    const Sample a = form == 0 && random_.chance(0.5) ? truth(depth - 1) : number(depth - 1);
    const Sample b = number(random_.below(depth));
    constexpr std::array forms{"({} + {})",   "({} - {})",   "({} * {})", "({} / {})", "({} % {})",
                               "min({}, {})", "max({}, {})", "abs({})",   "-{}",       "{}"};
    return each(fmt::format(fmt::runtime(forms[form]), a.text, b.text), [&](Cell c) {
      const double p = a.values[index(c)];
      const double q = b.values[index(c)];
      if (form < 7 && (std::isnan(p) || std::isnan(q))) return std::nan("");
      if ((form == 3 || form == 4) && q == 0) return std::nan("");
      const double rest = std::fmod(p, q) + (std::fmod(p, q) * q < 0 ? q : 0);
      return std::array{p + q,          p - q,          p * q,       p / q, rest,
                        std::min(p, q), std::max(p, q), std::abs(p), -p,    p}[form];
    });
  }

  std::size_t index(Cell c) const { return (c.y - bounds_.y) * bounds_.width + c.x - bounds_.x; }

  Sample each(std::string text, const std::function<double(Cell)>& value) const {
    Sample sample{std::move(text), {}};
    for (int y = bounds_.y; y < bounds_.bottom(); ++y) {
      for (int x = bounds_.x; x < bounds_.right(); ++x) sample.values.push_back(value({x, y}));
    }
    return sample;
  }

 private:
  bool has(const Sample& a, Cell c) const { return bounds_.contains(c) && a.values[index(c)] != 0; }

  int around(const Sample& a, Cell c, int n) const {
    int count = 0;
    for (int dy = -n; dy <= n; ++dy) {
      for (int dx = -n; dx <= n; ++dx) count += has(a, c + Cell{dx, dy}) ? 1 : 0;
    }
    return count;
  }

  Sample named_cells() {
    const int form = random_.below(4);
    const Tiles& ground = map_.get<Tiles>("ground");
    return each(std::array{"wall", "floor", "rooms", "player_start"}[form], [&](Cell c) {
      if (form < 2) return ground.tile_at(c).name == (form == 0 ? "wall" : "floor");
      if (form == 3) return map_.get<Points>("player_start")[0].cell == c;
      return std::ranges::any_of(map_.get<Regions>("rooms"),
                                 [&](const Region& room) { return room.rect.contains(c); });
    });
  }

  Sample named_number() {
    const int form = random_.below(5);
    if (form >= 3) return constant(form == 3 ? 6 : 1200);
    const Field& height = map_.get<Field>("height");
    return each(std::array{"x", "y", "height"}[form], [&](Cell c) {
      return std::array{c.x, c.y, height.get(c)}[form];
    });
  }

  Sample constant(int most) {
    const double value = random_.between(-2, most) / 2.0;
    return each(fmt::format("{}", value), [&](Cell /*c*/) { return value; });
  }

  Sample comparison(int depth) {
    const int form = random_.below(6);
    const Sample a = number(depth);
    const Sample b = random_.chance(0.5) ? constant(12) : number(depth);
    const char* sign = std::array{"<", "<=", ">", ">=", "==", "!="}[form];
    return each(fmt::format("({} {} {})", a.text, sign, b.text), [&](Cell c) {
      const double p = a.values[index(c)];
      const double q = b.values[index(c)];
      return !std::isnan(p) && !std::isnan(q) &&
             std::array{(p < q), (p <= q), (p > q), (p >= q), (p == q), (p != q)}[form];
    });
  }

  Sample steps(const Sample& from, bool walking) const {
    std::deque<Cell> queue;
    Sample result =
        each(fmt::format("{}({})", walking ? "walk" : "distance", from.text), [&](Cell c) {
          if (has(from, c)) queue.push_back(c);
          return has(from, c) ? 0 : std::nan("");
        });
    const Mask& walkable = map_.get<Mask>("walkable");
    for (; !queue.empty(); queue.pop_front()) {
      for (const Cell next : neighbours(queue.front())) {
        if (!bounds_.contains(next) || (walking && !walkable.test(next))) continue;
        if (!std::isnan(result.values[index(next)])) continue;
        result.values[index(next)] = result.values[index(queue.front())] + 1;
        queue.push_back(next);
      }
    }
    return result;
  }

  const MapContext& map_;
  Rect bounds_;
  Random& random_;
};

Config terrain(int width) {
  return Config()
      .add("parameters", {{"size", Value::List{width, 11}}})
      .add("bsp", {{"room_size", Value::List{3, 6}}})
      .add("noise", {{"scale", 9}})
      .add("border");
}

Mask selected(const std::string& where, int width, std::uint64_t seed,
              const std::string& id = "m") {
  const Config config = Config()
                            .add("parameters", {{"size", Value::List{width, 100}}})
                            .add("mask", {{"id", id}, {"where", where}});
  return Pipeline(config, registry()).run(seed).get<Mask>("mask");
}

}  // namespace

TEST_CASE("random selections and fields have the values that a plain evaluator gives") {
  Random random(3);
  int mixed = 0;
  constexpr int rounds = 600;
  for (int round = 0; round < rounds; ++round) {
    // The border puts the ends of rows on both sides of a word's end.
    Config config = terrain(random.chance(0.7) ? random.between(58, 66) : 130);
    const MapContext before = Pipeline(config, registry()).run(round);
    Sampler sampler(before, random);
    const Sample truth = sampler.truth(1 + round % 4);
    const Sample number = sampler.number(1 + round % 3);
    INFO(truth.text << "\n" << number.text << "\n" << picture(before));
    config.add("mask", {{"where", truth.text}})
        .add("field", {{"value", number.text}, {"missing", -77}});
    const MapContext map = Pipeline(config, registry()).run(round);

    const Mask& mask = map.get<Mask>("mask");
    const Field& field = map.get<Field>("field");
    REQUIRE((sampler.each("", [&](Cell c) { return mask.test(c); }).values == truth.values));
    REQUIRE(mask.count() == std::size_t(std::ranges::count(truth.values, 1.0)));
    const Sample rounded = sampler.each("", [&](Cell c) {
      const double value = number.values[sampler.index(c)];
      return std::isnan(value) ? -77 : std::clamp(std::round(value), -0x1p31, 0x1p31 - 1);
    });
    REQUIRE((sampler.each("", [&](Cell c) { return field.get(c); }).values == rounded.values));
    mixed += mask.count() > 0 && mask.count() < truth.values.size() ? 1 : 0;
  }
  CHECK(mixed > rounds / 2);
}

TEST_CASE("a chance is decided by the position, the seed and the stage's id") {
  const Mask cells = selected("chance(0.3)", 100, 1);
  CHECK(std::abs(int(cells.count()) - 3000) < 200);
  CHECK(selected("chance(0.3)", 170, 1).cells().size() > cells.count());
  CHECK(selected("x < 100 and chance(0.3)", 170, 1).cells() == cells.cells());
  CHECK((Mask(cells) -= selected("chance(0.5)", 100, 1)).count() == 0);
  CHECK(selected("chance(0.3)", 100, 2) != cells);
  CHECK(selected("chance(0.3)", 100, 1, "other") != cells);
  CHECK(std::abs(int(selected("chance(0.5) and chance(0.5)", 100, 1).count()) - 2500) < 200);
  CHECK(std::abs(int(selected("chance(x / 100)", 100, 1).count()) - 4950) < 200);
  CHECK(selected("chance(0) or not chance(1)", 100, 1).count() == 0);
}

TEST_CASE("a field states what it cannot hold") {
  const auto value = [](const std::string& text) {
    const Config config = terrain(40).add("field", {{"value", text}, {"missing", -1}});
    return Pipeline(config, registry()).run(1).get<Field>("field").get({5, 5});
  };
  CHECK(value("x / 2") == 3);
  CHECK(value("-x / 2") == -3);
  CHECK(value("-x % 3") == 1);
  CHECK(value("x / (y - 5)") == -1);
  CHECK(value("x % 0") == -1);
  CHECK(value("walk(false)") == -1);
  CHECK(value("x * 1e10") == INT32_MAX);
  CHECK(value("x * -1e308 * 10") == INT32_MIN);
}

TEST_CASE("a name is a meaning before it is a layer, unless layer insists") {
  const MapContext map = pipeline_from(R"(
params: {grass: 1}
stages:
  - {use: parameters, size: [10, 4]}
  - {use: grass}
  - {use: paint, tile: sand, where: x < 3}
  - {id: a, use: mask, layer: seen, where: grass and chance(grass)}
  - {id: b, use: mask, layer: all, where: layer(grass)}
  - {id: c, use: mask, layer: either, where: [sand, x == 9]})")
                             .run(1);
  CHECK(map.get<Mask>("seen").count() == 28);
  CHECK(map.get<Mask>("all").count() == 40);
  CHECK(map.get<Mask>("either").count() == 16);
}

namespace {

class Halls final : public Stage {
 public:
  static About about() { return {"halls", 1, "Three regions with properties."}; }
  using Stage::Stage;
  void run(Run& run) const override {
    run[halls_] = {{{-1, 0, 3, 1}, {{"role", "boss"}, {"depth", 3}, {"locked", true}}},
                   {{2, 0, 2, 1}, {{"role", "shop"}, {"depth", 1.5}, {"locked", false}}},
                   {{4, 0, 1, 1}}};
  }

 private:
  Writes<Regions> halls_ = declare().creates<Regions>("halls");
};

}  // namespace

TEST_CASE("a property is that of the region at the cell, and has no value elsewhere") {
  Registry more = builtin_registry();
  more.add<Halls>();
  const auto row = [&](const std::string& where) {
    const Config config = Config()
                              .set("params.wanted", "shop")
                              .add("parameters", {{"size", Value::List{6, 1}}})
                              .add("halls")
                              .add("mask", {{"where", where}});
    const MapContext map = Pipeline(config, more).run(1);
    std::string text;
    for (int x = 0; x < 6; ++x) text += map.get<Mask>("mask").test({x, 0}) ? '#' : '.';
    return text;
  };
  CHECK(row("halls.role == 'boss'") == "##....");
  CHECK(row("'boss' != halls.role") == "..##..");
  CHECK(row("not halls.role == 'boss'") == "..####");
  CHECK(row("halls.role == wanted") == "..##..");
  CHECK(row("halls.depth * 2 <= 3") == "..##..");
  CHECK(row("halls.locked") == "##....");
  CHECK(row("halls.treasure > 0") == "......");
  CHECK_CONTAINS(error_of<GenerationError>([&] { row("halls.dept > 1"); }), "did you mean depth?");
}
