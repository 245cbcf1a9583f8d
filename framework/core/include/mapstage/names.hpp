// Matching the names that people type.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mapstage {

/// ASCII letters in lower case, whatever the locale.
std::string lower_case(std::string_view text);

/// Equal but for the case of ASCII letters.
bool same_name(std::string_view a, std::string_view b);

/// The end of a message about an unknown name: "did you mean X?" if one of `known` is close, and
/// otherwise the list of them.
std::string suggest(std::string_view typed, const std::vector<std::string>& known);

/// The `name` of each item.
template <class Items>
std::vector<std::string> names_of(const Items& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.emplace_back(item.name);
  return names;
}

/// The item whose `name` is `name` in any letter case, or null.
template <class Items>
auto find_named(Items& items, std::string_view name) -> decltype(&*items.begin()) {
  for (auto& item : items) {
    if (same_name(item.name, name)) return &item;
  }
  return nullptr;
}

}  // namespace mapstage
