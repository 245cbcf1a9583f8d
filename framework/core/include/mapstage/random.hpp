// Seeds and random streams. Every draw is defined here in integer arithmetic, so that it is the
// same on every compiler and CPU.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace mapstage {

/// A 64-bit number, or any text.
class Seed {
 public:
  Seed() = default;
  Seed(std::uint64_t number) : number_(number) {}

  /// Digits that fit 64 bits are that number, so "007" is 7. Other text is hashed.
  static Seed parse(std::string_view text);
  /// A seed that differs from call to call.
  static Seed fresh();

  std::uint64_t number() const { return number_; }
  /// What `parse` turns back into this seed.
  std::string text() const { return text_.empty() ? std::to_string(number_) : text_; }

 private:
  std::uint64_t number_ = 0;
  std::string text_;
};

/// Spreads every bit of `value` over all 64: the finaliser of SplitMix64.
constexpr std::uint64_t mix(std::uint64_t value) {
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}

/// XXH3 of the text's bytes.
std::uint64_t hash_text(std::string_view text);

/// A random stream: SplitMix64 (Steele, Lea and Flood, 2014).
/// Draw once in a statement: the order in which C++ evaluates arguments differs between compilers.
class Random {
 public:
  /// Streams with different keys are independent.
  explicit Random(std::uint64_t seed, std::uint64_t key = 0) : state_(mix(mix(seed) + key)) {}

  /// 64 random bits.
  std::uint64_t next() { return mix(state_ += 0x9e3779b97f4a7c15); }

  /// From 0 to `count` - 1, without bias (Lemire, 2019). `count` is from 1 to 2^32 - 1.
  template <class Whole>
  Whole below(Whole count) {
    const auto range = static_cast<std::uint32_t>(count);
    while (true) {
      const std::uint64_t scaled = (next() >> 32) * range;
      const auto fraction = static_cast<std::uint32_t>(scaled);
      if (fraction >= range || fraction >= (0U - range) % range) {
        return static_cast<Whole>(scaled >> 32);
      }
    }
  }

  /// From `low` to `high`, both included.
  int between(int low, int high) { return low + below(high - low + 1); }

  /// From 0 up to, but not including, 1. The conversion is exact.
  double fraction() {
    return static_cast<double>(static_cast<std::int64_t>(next() >> 11)) * 0x1p-53;
  }

  bool chance(double probability) { return fraction() < probability; }

  /// An index below `count`, in proportion to `weight(index)`. Some weight must be above 0.
  template <class Weight>
  std::size_t weighted(std::size_t count, Weight weight) {
    int total = 0;
    for (std::size_t i = 0; i < count; ++i) total += weight(i);
    std::size_t index = 0;
    for (int ticket = below(total); ticket >= weight(index); ++index) ticket -= weight(index);
    return index;
  }

  /// Moves `count` distinct items, in random order, to the front of `items` and returns them.
  template <class Items>
  auto sample(Items& items, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) std::swap(items[i], items[i + below(items.size() - i)]);
    return std::span(items).first(count);
  }

  template <class Items>
  void shuffle(Items& items) {
    sample(items, items.size());
  }

 private:
  std::uint64_t state_;
};

}  // namespace mapstage
