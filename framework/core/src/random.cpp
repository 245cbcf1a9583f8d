#include "mapstage/random.hpp"

#include <charconv>
#include <random>
#include <utility>

#include "mapstage/errors.hpp"

namespace mapstage {
namespace {

/// Text that is pasted or typed in a CJK layout may have no-break or full-width spaces.
std::string_view trimmed(std::string_view text) {
  for (std::size_t before = 0; std::exchange(before, text.size()) != text.size();) {
    for (const std::string_view blank : {" ", "\t", "\n", "\r", "\u00a0", "\u3000"}) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

}  // namespace

Seed Seed::parse(std::string_view text) {
  if (text.empty()) throw ConfigError("the seed is empty: give a number or any text");
  // Blanks alone stay the text that they are, since a stored map may have them for its seed.
  if (const std::string_view bare = trimmed(text); !bare.empty()) text = bare;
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
