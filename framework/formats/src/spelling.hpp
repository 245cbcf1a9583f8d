// Small pieces of text that several formats spell alike.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace mapstage {

/// `name`, or else the first of "name 2", "name 3"... that is not taken.
std::string unused_name(const std::string& name,
                        const std::function<bool(const std::string&)>& taken);

/// 0xRRGGBB from "#rrggbb" or "#rgb", with or without the #.
std::optional<std::uint32_t> parse_colour(std::string_view text);

/// Ends a JSON list or object whose items were each written with a comma after them.
inline void close_json(std::string& out, char bracket) {
  if (out.back() == ',') out.pop_back();
  out += bracket;
}

}  // namespace mapstage
