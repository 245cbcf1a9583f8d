// Numbers and rows as text.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mapstage::report {

/// Without control characters: names come from configs, which must not steer the terminal.
std::string printable(std::string text);
/// Safe between tags and in quoted attributes.
std::string escaped(std::string_view text);

/// For people: about three digits, but whole numbers in full. "-" for NaN.
std::string rounded(double value);
/// For programs: every digit. Empty for NaN.
std::string exact(double value);
/// As in "12.3 µs" or "1.20 s".
std::string duration(double microseconds);
std::string percent(double share);
/// As in "1 seed" or "12,000 seeds".
std::string counted(std::uint64_t count, std::string_view noun);

using Row = std::vector<std::string>;

/// In a terminal's columns.
std::size_t width_of(std::string_view utf8);
/// In columns, of which the first `left` are flush left and the rest flush right.
std::string aligned(std::span<const Row> rows, std::size_t left);
/// Text that a spreadsheet would run as a formula gets an apostrophe in front.
std::string csv(std::span<const Row> rows);

}  // namespace mapstage::report
