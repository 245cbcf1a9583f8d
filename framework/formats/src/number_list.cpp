#include "src/number_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "mapstage/decimal.hpp"
#include "mapstage/errors.hpp"

namespace mapstage {
namespace {

bool divides(char c) { return c == ',' || c == '"' || std::uint8_t(c) <= ' '; }

}  // namespace

bool NumberList::ended() {
  while (!rest_.empty() && divides(rest_.front())) rest_.remove_prefix(1);
  return rest_.empty();
}

std::int64_t NumberList::next() {
  const char* first = rest_.data();
  const char* end = first + rest_.size();
  std::int64_t whole = 0;
  auto [last, error] = std::from_chars(first, end, whole);
  if (error != std::errc() || (last != end && !divides(*last))) {
    last = std::find_if(first, end, divides);
    double number = NAN;
    if (read_decimal(first, last, number).ptr != last || number != std::trunc(number) ||
        std::abs(number) > 1e18) {
      throw ConfigError(fmt::format("data holds {:.40}, which is no whole number",
                                    std::string_view(first, last)));
    }
    whole = std::int64_t(number);
  }
  if (whole < low_ || whole > high_)
    throw ConfigError(fmt::format("data holds {}, but only {} to {} fit", whole, low_, high_));
  rest_ = {last != end ? last + 1 : end, end};
  return whole;
}

}  // namespace mapstage
