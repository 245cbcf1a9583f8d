// The cells of a layer as text: a list in JSON, or Tiled's CSV.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace mapstage {

/// Whole numbers between commas or white space. `4.0` and `"4"` are 4.
class NumberList {
 public:
  /// Takes numbers from `low` to `high`, a range that includes 0.
  NumberList(std::string_view text, std::int64_t low, std::int64_t high)
      : rest_(text), low_(low), high_(high) {}

  /// Fills `out`, or returns false if the list ends first. Throws ConfigError for a wrong item.
  template <class Number>
  bool read(std::span<Number> out) {
    const unsigned digits = high_ < 9 ? unsigned(high_) + 1 : 10;
    for (std::size_t i = 0; i < out.size();) {
      // Nearly every item is one digit.
      const std::string_view text = rest_;
      std::size_t at = 0;
      for (; i < out.size() && at + 1 < text.size() && text[at + 1] == ','; at += 2) {
        const auto digit = unsigned(text[at] - '0');
        if (digit >= digits) break;
        out[i++] = Number(digit);
      }
      rest_.remove_prefix(at);
      if (i == out.size()) break;
      if (ended()) return false;
      out[i++] = Number(next());
    }
    return true;
  }

  /// Whether no item is left.
  bool ended();

 private:
  std::int64_t next();

  std::string_view rest_;
  std::int64_t low_;
  std::int64_t high_;
};

}  // namespace mapstage
