#include "mapstage/names.hpp"

#include <algorithm>
#include <numeric>

namespace mapstage {
namespace {

char lower(char c) { return c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c; }

/// Levenshtein's distance.
std::size_t edits_between(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (lower(letter) == lower(b[j - 1]) ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string result(text);
  std::transform(result.begin(), result.end(), result.begin(), lower);
  return result;
}

bool same_name(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return lower(x) == lower(y); });
}

std::string suggest(std::string_view typed, const std::vector<std::string>& known) {
  if (known.empty()) return "there are none";
  constexpr std::size_t longest = 64;  // Bounds the work on absurd input.
  typed = typed.substr(0, longest);
  const std::string* best = nullptr;
  std::size_t fewest = std::max<std::size_t>(2, typed.size() / 3) + 1;
  for (const std::string& name : known) {
    const std::size_t edits = edits_between(typed, std::string_view(name).substr(0, longest));
    if (edits < fewest && edits < name.size()) {
      fewest = edits;
      best = &name;
    }
  }
  if (best) return "did you mean " + *best + "?";
  std::string list = "choose from " + known.front();
  for (std::size_t i = 1; i < known.size() && i < longest; ++i) list += ", " + known[i];
  return list;
}

}  // namespace mapstage
