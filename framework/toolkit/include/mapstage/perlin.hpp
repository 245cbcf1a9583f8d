// Perlin's gradient noise ("Improving Noise", 2002), summed over octaves, in integer arithmetic.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "mapstage/layers.hpp"

namespace mapstage {

/// The highest value of a noise field. The lowest is 0.
inline constexpr int noise_top = 1000;
/// Fractions are counted in 1 / 2^noise_bits.
inline constexpr int noise_bits = 14;
inline constexpr int noise_one = 1 << noise_bits;

/// One lattice of gradients. Positions on it are in 1 / 2^32 of its spacing, and wrap round.
struct Octave {
  /// From one cell to the next.
  std::uint64_t step = 0;
  /// Where the cell (0, 0) lies.
  std::uint64_t x = 0;
  std::uint64_t y = 0;
  /// Chooses the gradients.
  std::uint64_t key = 0;
  /// What a noise value of 1 adds to the field, in quarters.
  int amplitude = 0;
};

struct Noise {
  std::vector<Octave> octaves;
  bool ridged = false;
  /// How far the field sinks toward the edge of `area`: 0 to `noise_one`.
  int island = 0;
  Rect area;
};

/// The noise in one set of vector instructions.
struct NoiseKernel {
  const char* name;
  /// Sets every cell of `field`, and calls `checkpoint` now and then.
  void (*fill)(const Noise& noise, Field& field, const std::function<void()>& checkpoint);
};

/// Those that this CPU can run, fastest first. All give the same bits.
std::vector<NoiseKernel> noise_kernels();

}  // namespace mapstage
