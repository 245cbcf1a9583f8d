#include "mapstage/random.hpp"

#include <charconv>
#include <random>

#include "mapstage/errors.hpp"

namespace mapstage {

Seed Seed::parse(std::string_view text) {
  if (text.empty()) throw ConfigError("the seed is empty: give a number or any text");
  Seed seed;
  const char* end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data(), end, seed.number_);
  if (parsed.ec != std::errc() || parsed.ptr != end) {
    seed.number_ = hash_text(text);
    seed.text_ = text;
  }
  return seed;
}

Seed Seed::fresh() {
  // 32 bits are plenty for a seed that players read out and type.
  return std::random_device()();
}

}  // namespace mapstage
