#include "mapstage/base64.hpp"

#include <algorithm>
#include <boost/beast/core/detail/base64.hpp>

namespace mapstage {

namespace base64 = boost::beast::detail::base64;

void append_base64(std::string& out, std::string_view bytes) {
  const std::size_t start = out.size();
  out.resize(start + base64::encoded_size(bytes.size()));
  base64::encode(&out[start], bytes.data(), bytes.size());
}

std::optional<std::string> from_base64(std::string_view text) {
  const auto is_space = [](char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; };
  std::string digits(text);
  // Counting is a vector loop, and most texts have no space.
  if (std::ranges::count_if(text, [](char c) { return c <= ' '; }) > 0)
    std::erase_if(digits, is_space);
  digits.erase(digits.find_last_not_of('=') + 1);
  std::string bytes(base64::decoded_size(digits.size()) + 3, 0);
  const auto [written, read] = base64::decode(bytes.data(), digits.data(), digits.size());
  if (read != digits.size()) return std::nullopt;
  bytes.resize(written);
  return bytes;
}

}  // namespace mapstage
