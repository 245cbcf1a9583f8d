#include "mapstage/perlin.hpp"

#include <algorithm>
#include <cmath>

#include "support/catch.hpp"
#include "support/maps.hpp"

namespace mapstage::test {
namespace {

using Whole = std::int64_t;
constexpr Whole one = noise_one;

Whole times(Whole a, Whole b) { return a * b >> 14; }
Whole fade(Whole t) { return times(t * t, t) * (t * (6 * t - 15 * one) + 10 * one * one) >> 42; }

std::array<Whole, 2> gradient(std::uint64_t key, std::uint32_t column, std::uint32_t row) {
  std::uint32_t hash = column * 0x9e3779b1 ^ std::uint32_t(mix(key + row));
  hash = (hash ^ hash >> 16) * 0x7feb352d;
  hash = (hash ^ hash >> 15) * 0x846ca68b;
  const Whole angle = std::int32_t(hash << 1) >> 17;
  const Whole cosine = one - times(angle, angle);
  return {times(angle, 2 * one - std::abs(angle)), hash >> 31 != 0 ? -cosine : cosine};
}

Whole octave_at(const Octave& octave, Cell cell) {
  const std::uint64_t x = octave.x + octave.step * std::uint64_t(cell.x);
  const std::uint64_t y = octave.y + octave.step * std::uint64_t(cell.y);
  const Whole across = std::uint32_t(x) >> 18;
  const Whole down = std::uint32_t(y) >> 18;
  Whole sum = 0;
  for (const int below : {0, 1}) {
    const auto row = std::uint32_t((y >> 32) + below);
    const auto left = gradient(octave.key, std::uint32_t(x >> 32), row);
    const auto right = gradient(octave.key, std::uint32_t(x >> 32) + 1, row);
    const auto blend = [&](Whole a, Whole b) { return a + times(b - a, fade(across)); };
    const Whole share = below != 0 ? fade(down) : one - fade(down);
    sum += blend(times(left[0], across), times(right[0], across - one)) * share +
           blend(left[1], right[1]) * times(share, down - below * one);
  }
  return sum >> 14;
}

/// One cell on its own, in 64 bits, so that an overflow in a kernel shows.
Whole reference_at(const Noise& noise, Cell cell) {
  Whole sum = 0;
  for (const Octave& octave : noise.octaves) {
    const Whole value = octave_at(octave, cell);
    sum += (noise.ridged ? 2 * (one / 5 - std::abs(value)) : value) * octave.amplitude;
  }
  const auto squared = [](Whole at, Whole length) {
    const Whole half_steps = std::min(std::abs(2 * at - length + 1), length - 1);
    const Whole distance = half_steps * one / std::max<Whole>(1, length - 1);
    return times(distance, distance);
  };
  const Whole out =
      std::min(one, squared(cell.x, noise.area.width) + squared(cell.y, noise.area.height));
  const Whole kept = one - times(noise.island, times(out, out));
  const Whole lift = times(noise.island, one - 2 * out) * 128;
  return std::clamp<Whole>((((sum >> 16) + 500) * kept + lift) >> 14, 0, 1000);
}

Field field_of(const std::string& size, const std::string& settings, std::uint64_t seed = 1) {
  return pipeline_from("stages: [{use: parameters, size: " + size + "}, {use: noise, " + settings +
                       "}]")
      .run(seed)
      .get<Field>("height");
}

/// The mean difference between cells `step` apart.
double roughness(const Field& field, Cell step = {1, 0}) {
  const Rect pairs{0, 0, field.bounds().width - step.x, field.bounds().height - step.y};
  double sum = 0;
  for (int y = 0; y < pairs.height; ++y) {
    for (int x = 0; x < pairs.width; ++x) {
      sum += std::abs(field.get({x, y}) - field.get(Cell{x, y} + step));
    }
  }
  return sum / double(pairs.area());
}

TEST_CASE("every vector width gives the bits of the scalar reference") {
  Random random(5);
  for (int round = 0; round < 60; ++round) {
    Noise noise;
    noise.area.width = random.between(1, round % 4 == 0 ? 1100 : 40);
    noise.area.height = random.between(1, 12);
    noise.ridged = random.chance(0.5);
    noise.island = random.chance(0.5) ? 0 : random.between(1, one);
    noise.octaves.resize(random.between(1, 16));
    for (Octave& octave : noise.octaves) {
      const std::uint64_t step = random.next() >> 32;
      octave = {step >> random.below(14), random.next(), random.next(), random.next(),
                random.between(0, 2666 / int(std::sqrt(noise.octaves.size())))};
    }
    const Rect bounds = noise.area.grown(random.below(3));
    std::vector<std::int32_t> expected;
    for (int y = bounds.y; y < bounds.bottom(); ++y) {
      for (int x = bounds.x; x < bounds.right(); ++x) {
        expected.push_back(std::int32_t(reference_at(noise, {x, y})));
      }
    }
    for (const NoiseKernel& kernel : noise_kernels()) {
      INFO(kernel.name << " in round " << round);
      Field field(bounds);
      kernel.fill(noise, field, [] {});
      REQUIRE(std::equal(expected.begin(), expected.end(), field.values().begin()));
    }
  }
}

TEST_CASE("neighbouring maps meet without a seam") {
  const Field whole = field_of("[60, 40]", "offset: [-30, 999999960]");
  const Field part = field_of("[30, 20]", "offset: [0, 999999980]");
  for (int y = 0; y < 20; ++y) {
    for (int x = 0; x < 30; ++x) REQUIRE(part.get({x, y}) == whole.get({x + 30, y + 20}));
  }
}

TEST_CASE("noise keeps its spread whatever the octaves, and favours no direction") {
  const std::string settings = GENERATE("octaves: 1", "octaves: 4", "octaves: 3, gain: 1");
  const Field field = field_of("[512, 512]", "scale: 12, " + settings);
  const auto values = field.values();
  const auto share = [&](int low, int high) {
    const auto within = [&](int value) { return value >= low && value <= high; };
    return double(std::count_if(values.begin(), values.end(), within)) / double(values.size());
  };
  CHECK(share(0, 1000) == 1);
  CHECK(std::abs(share(0, 499) - 0.5) < 0.03);
  CHECK(std::abs(share(400, 600) - 0.5) < 0.04);
  CHECK(std::abs(share(300, 700) - 0.8) < 0.04);
  CHECK(std::abs(roughness(field, {1, 0}) / roughness(field, {0, 1}) - 1) < 0.05);
}

TEST_CASE("scale sets the size of the features, in cells or as a share of the map") {
  const double fine = roughness(field_of("[256, 256]", "scale: 16, octaves: 1"));
  const double broad = roughness(field_of("[256, 256]", "scale: 32, octaves: 1"));
  CHECK(std::abs(fine / broad - 2) < 0.25);

  const Field small = field_of("[96, 64]", "scale: 25, scale_unit: percent");
  const Field large = field_of("[192, 128]", "scale: 25, scale_unit: percent");
  for (int i = 0; i < 64; ++i) REQUIRE(small.get({i, i}) == large.get({2 * i, 2 * i}));
}

TEST_CASE("ridges lie where plain noise crosses its middle") {
  const Field plain = field_of("[64, 64]", "octaves: 1");
  const Field ridged = field_of("[64, 64]", "octaves: 1, ridged: true");
  for (std::size_t i = 0; i < plain.values().size(); ++i) {
    const int folded = std::max(0, 766 - 2 * std::abs(plain.values()[i] - 500));
    REQUIRE(std::abs(ridged.values()[i] - folded) <= 3);
  }
}

TEST_CASE("an island is 0 all round its edge and raised in the middle") {
  const Field island = field_of("[41, 21]", "island: 1");
  for (int x = 0; x < 41; ++x) REQUIRE(island.get({x, 0}) + island.get({x, 20}) == 0);
  for (int y = 0; y < 21; ++y) REQUIRE(island.get({0, y}) + island.get({40, y}) == 0);
  CHECK(island.get({20, 10}) > field_of("[41, 21]", "island: 0").get({20, 10}));
}

TEST_CASE("each seed and each noise stage has a field of its own") {
  const Pipeline pipeline = pipeline_from(
      "stages: [{use: parameters}, {use: noise}, {id: rain, use: noise, layer: moisture}]");
  const MapContext map = pipeline.run(1);
  CHECK(hash_map(map) != hash_map(pipeline.run(2)));
  const auto height = map.get<Field>("height").values();
  CHECK(!std::equal(height.begin(), height.end(), map.get<Field>("moisture").values().begin()));
}

}  // namespace
}  // namespace mapstage::test
