// Perlin noise is separable. Along a row of the lattice, blending in x leaves two numbers a column:
// the noise on that row, and its slope in y. Every cell between two lattice rows is then a sum of
// four products, whose weights are the same along a whole row of the map.
//
// Highway compiles this file once for each instruction set. Only its headers are used: the library
// that holds its own dispatcher spends 3 ms on a timer whenever a program starts (version 1.0.3).
#include "mapstage/perlin.hpp"

#include <cstring>

#include "bands.hpp"
#include "mapstage/random.hpp"

#if defined(__x86_64__) && defined(__MINGW32__) && !defined(__clang__)
// On Windows, g++ may spill wider vectors to a stack that is not aligned for them (bug 54412).
#define HWY_DISABLED_TARGETS (~(HWY_SSE4 | HWY_EMU128 | HWY_SCALAR))
#elif defined(__x86_64__) && defined(__GNUC__)
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_EMU128 | HWY_SCALAR))
#else
#define HWY_COMPILE_ONLY_STATIC
#endif
#define HWY_IS_DEBUG_BUILD 0
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "src/grid/perlin.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace mapstage::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<std::int32_t, 16>;
using Ints = hn::Vec<Tag>;

/// The map is filled in strips of this many columns, whose tables stay in the fastest cache.
constexpr int strip = 512;
/// One number for each column of a strip.
struct alignas(64) Columns {
  std::int32_t at[strip];
};

constexpr std::uint32_t column_stride = 0x9e3779b1;
/// About the mean of the noise's absolute value, which ridges are measured from.
constexpr int ridge_level = noise_one / 5;
/// How much an island's middle rises.
constexpr int island_lift = 128;

HWY_INLINE Ints all(int value) { return hn::Set(Tag(), value); }
HWY_INLINE Ints load(const Columns& columns, int x) { return hn::Load(Tag(), columns.at + x); }
HWY_INLINE void store(Ints value, Columns& columns, int x) {
  hn::Store(value, Tag(), columns.at + x);
}
HWY_INLINE Ints times(Ints a, Ints b) { return hn::ShiftRight<noise_bits>(hn::Mul(a, b)); }
HWY_INLINE Ints blend(Ints a, Ints b, Ints t) { return hn::Add(a, times(hn::Sub(b, a), t)); }

int fraction_of(std::uint64_t position) {
  return int(std::uint32_t(position) >> (32 - noise_bits));
}

/// 6t^5 - 15t^4 + 10t^3.
int fade(std::int64_t t) {
  const std::int64_t inner =
      t * (6 * t - 15 * noise_one) + std::int64_t{10} * noise_one * noise_one;
  return int((t * t * t >> noise_bits) * inner >> 3 * noise_bits);
}

/// The square of a cell's distance from the middle of `length` cells: 1 at both ends and beyond.
int off_centre(int position, int length) {
  const int half_steps = std::min(std::abs(2 * position - (length - 1)), length - 1);
  const int distance = half_steps * noise_one / std::max(1, length - 1);
  return distance * distance >> noise_bits;
}

/// The gradient at a lattice point. Parabolas stand in for the sine and cosine of its angle.
HWY_INLINE void gradient(Ints column, std::uint32_t offset, std::uint32_t row_key, Ints& x,
                         Ints& y) {
  const hn::RebindToUnsigned<Tag> bits;
  auto hash = hn::Add(hn::BitCast(bits, column), hn::Set(bits, offset));
  hash = hn::Xor(hash, hn::Set(bits, row_key));
  hash = hn::Mul(hn::Xor(hash, hn::ShiftRight<16>(hash)), hn::Set(bits, 0x7feb352dU));
  hash = hn::Mul(hn::Xor(hash, hn::ShiftRight<15>(hash)), hn::Set(bits, 0x846ca68bU));
  const Ints angle = hn::ShiftRight<31 - noise_bits>(hn::BitCast(Tag(), hn::ShiftLeft<1>(hash)));
  const Ints flip = hn::ShiftRight<31>(hn::BitCast(Tag(), hash));
  x = times(angle, hn::Sub(all(2 * noise_one), hn::Abs(angle)));
  y = hn::Sub(hn::Xor(hn::Sub(all(noise_one), times(angle, angle)), flip), flip);
}

/// One octave's walk down one strip.
class Lattice {
 public:
  // User-provided, so that a vector of these does not zero the tables.
  Lattice() {}  // NOLINT(modernize-use-equals-default)

  void start(const Octave& octave, int left, int width) {
    octave_ = octave;
    width_ = width;
    started_ = false;
    for (int x = 0; x < width; ++x) {
      const std::uint64_t position = octave.x + octave.step * std::uint64_t(left + x);
      column_.at[x] = std::int32_t(std::uint32_t(position >> 32) * column_stride);
      fraction_.at[x] = fraction_of(position);
      fade_.at[x] = fade(fraction_.at[x]);
    }
  }

  /// Adds the octave's share of the map's row `y` to `sum`, which `First` replaces instead.
  template <bool Ridged, bool First>
  void add_row(int y, Columns& sum) {
    const std::uint64_t position = octave_.y + octave_.step * std::uint64_t(y);
    const auto row = std::uint32_t(position >> 32);
    if (!started_ || row != row_) {
      if (!started_ || row != row_ + 1) blend_row(row);
      blend_row(row + 1);
      row_ = row;
      started_ = true;
    }
    const Row& above = rows_[row % 2];
    const Row& below = rows_[(row + 1) % 2];
    const int down = fraction_of(position);
    const int share = fade(down);
    const Ints above_value = all(noise_one - share);
    const Ints above_slope = all((noise_one - share) * down >> noise_bits);
    const Ints below_value = all(share);
    const Ints below_slope = all(share * (down - noise_one) >> noise_bits);
    const Ints amplitude = all(octave_.amplitude);
    for (int x = 0, width = width_; x < width; x += int(hn::Lanes(Tag()))) {
      const Ints upper = hn::Add(hn::Mul(load(above.value, x), above_value),
                                 hn::Mul(load(above.slope, x), above_slope));
      const Ints lower = hn::Add(hn::Mul(load(below.value, x), below_value),
                                 hn::Mul(load(below.slope, x), below_slope));
      Ints value = hn::ShiftRight<noise_bits>(hn::Add(upper, lower));
      if constexpr (Ridged) value = hn::ShiftLeft<1>(hn::Sub(all(ridge_level), hn::Abs(value)));
      value = hn::Mul(value, amplitude);
      store(First ? value : hn::Add(value, load(sum, x)), sum, x);
    }
  }

 private:
  struct Row {
    Columns value;
    Columns slope;
  };

  void blend_row(std::uint32_t row) {
    const auto key = std::uint32_t(mix(octave_.key + row));
    Row& out = rows_[row % 2];
    for (int x = 0, width = width_; x < width; x += int(hn::Lanes(Tag()))) {
      Ints left_x, left_y, right_x, right_y;
      gradient(load(column_, x), 0, key, left_x, left_y);
      gradient(load(column_, x), column_stride, key, right_x, right_y);
      const Ints across = load(fraction_, x);
      const Ints share = load(fade_, x);
      const Ints from_right = times(right_x, hn::Sub(across, all(noise_one)));
      store(blend(times(left_x, across), from_right, share), out.value, x);
      store(blend(left_y, right_y, share), out.slope, x);
    }
  }

  /// The lattice rows `row_` and `row_` + 1, the even one first.
  Row rows_[2];
  Columns column_;
  Columns fraction_;
  Columns fade_;
  Octave octave_;
  int width_ = 0;
  std::uint32_t row_ = 0;
  bool started_ = false;
};

/// Lowers a value by its squared distance from the middle, to 0 at the edge at full `strength`.
HWY_INLINE Ints sink(Ints value, Ints squared, Ints strength) {
  const Ints out = hn::Min(squared, all(noise_one));
  const Ints kept = hn::Sub(all(noise_one), times(strength, times(out, out)));
  const Ints lift = times(strength, hn::Sub(all(noise_one), hn::ShiftLeft<1>(out)));
  return hn::ShiftRight<noise_bits>(hn::Add(hn::Mul(value, kept), hn::Mul(lift, all(island_lift))));
}

template <bool Ridged>
void fill_strip(const Noise& noise, std::vector<Lattice>& lattices, Field& field, Rect part) {
  const int lanes = int(hn::Lanes(Tag()));
  const int padded = (part.width + lanes - 1) / lanes * lanes;
  for (std::size_t i = 0; i < lattices.size(); ++i) {
    lattices[i].start(noise.octaves[i], part.x, padded);
  }
  Columns sum;
  Columns sideways;
  for (int x = 0; noise.island != 0 && x < padded; ++x) {
    sideways.at[x] = off_centre(part.x + x - noise.area.x, noise.area.width);
  }
  const int island = noise.island;
  for (int y = part.y; y < part.bottom(); ++y) {
    lattices[0].add_row<Ridged, true>(y, sum);
    for (std::size_t i = 1; i < lattices.size(); ++i) lattices[i].add_row<Ridged, false>(y, sum);

    const Ints downward = all(off_centre(y - noise.area.y, noise.area.height));
    std::int32_t* out = field.row(y).data() + (part.x - field.bounds().x);
    for (int x = 0; x < padded; x += lanes) {
      Ints value = hn::Add(hn::ShiftRight<noise_bits + 2>(load(sum, x)), all(noise_top / 2));
      if (island != 0) value = sink(value, hn::Add(load(sideways, x), downward), all(island));
      value = hn::Min(hn::Max(value, all(0)), all(noise_top));
      if (x + lanes <= part.width) {
        hn::StoreU(value, Tag(), out + x);
      } else {
        store(value, sum, x);
        std::memcpy(out + x, sum.at + x, std::size_t(part.width - x) * sizeof(*out));
      }
    }
  }
}

void fill_band(const Noise& noise, Field& field, Rect band) {
  std::vector<Lattice> lattices(noise.octaves.size());
  for (int left = band.x; left < band.right(); left += strip) {
    const Rect part = Rect{left, band.y, strip, band.height}.clipped(band);
    (noise.ridged ? fill_strip<true> : fill_strip<false>)(noise, lattices, field, part);
  }
}

void fill_strips(const Noise& noise, Field& field, const std::function<void()>& checkpoint) {
  for_each_band(field.bounds(), checkpoint, [&](Rect band) { fill_band(noise, field, band); });
}

}  // namespace
}  // namespace mapstage::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mapstage {

std::vector<NoiseKernel> noise_kernels() {
  std::vector<NoiseKernel> kernels;
#ifndef HWY_COMPILE_ONLY_STATIC
  [[maybe_unused]] const bool avx2 = __builtin_cpu_supports("avx2") &&
                                     __builtin_cpu_supports("bmi2") &&
                                     __builtin_cpu_supports("fma");
#if HWY_TARGETS & HWY_AVX3
  if (avx2 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512bw")) {
    kernels.push_back({"AVX-512", N_AVX3::fill_strips});
  }
#endif
#if HWY_TARGETS & HWY_AVX2
  if (avx2) kernels.push_back({"AVX2", N_AVX2::fill_strips});
#endif
#if HWY_TARGETS & HWY_SSE4
  if (__builtin_cpu_supports("sse4.2")) kernels.push_back({"SSE4", N_SSE4::fill_strips});
#endif
#endif
  kernels.push_back({"baseline", HWY_STATIC_DISPATCH(fill_strips)});
  return kernels;
}

}  // namespace mapstage
#endif
