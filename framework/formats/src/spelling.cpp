#include "src/spelling.hpp"

#include <fmt/format.h>

#include <charconv>

namespace mapstage {

std::string unused_name(const std::string& name,
                        const std::function<bool(const std::string&)>& taken) {
  std::string candidate = name;
  for (int number = 2; taken(candidate); ++number) candidate = fmt::format("{} {}", name, number);
  return candidate;
}

std::optional<std::uint32_t> parse_colour(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  std::string digits;
  for (const char digit : text) digits.append(text.size() == 3 ? 2 : 1, digit);
  std::uint32_t colour = 0;
  const char* end = digits.data() + digits.size();
  if (digits.size() != 6 || std::from_chars(digits.data(), end, colour, 16).ptr != end)
    return std::nullopt;
  return colour;
}

}  // namespace mapstage
