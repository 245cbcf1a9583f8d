// Reads a Moving AI .scen file.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "mapstage/names.hpp"
#include "mapstage/scenario.hpp"
#include "mapstage/setting_types.hpp"

namespace mapstage {
namespace {

/// A byte a cell, with room to spare for line ends. `load` has the last word on the size.
constexpr std::size_t largest_map_file = std::size_t{2} * max_map_side * max_map_side;

using Words = std::vector<std::string_view>;

/// The published files have tabs or spaces between them.
Words words_of(std::string_view line) {
  constexpr std::string_view blanks = " \t";
  Words words;
  for (std::size_t start = 0; (start = line.find_first_not_of(blanks)) != std::string_view::npos;) {
    line.remove_prefix(start);
    words.push_back(line.substr(0, line.find_first_of(blanks)));
    line.remove_prefix(words.back().size());
  }
  return words;
}

class ScenarioReader {
 public:
  explicit ScenarioReader(const std::string& path) : scenario_{path}, where_(Location::in(path)) {}

  Scenario read(std::string_view text) {
    while (!text.empty()) {
      const std::string_view line = text.substr(0, text.find('\n'));
      text.remove_prefix(std::min(line.size() + 1, text.size()));
      ++where_.line;
      const Words words = words_of(line);
      if (words.empty()) continue;
      scenario_.pairs.empty() && same_name(words[0], "version") ? read_version(words)
                                                                : read_pair(words);
    }
    where_.line = 0;
    if (scenario_.pairs.empty()) refuse("there is no pair of a start and a goal in this file");
    return std::move(scenario_);
  }

 private:
  [[noreturn]] void refuse(const std::string& message) const { throw ConfigError(message, where_); }

  void read_version(const Words& words) {
    const double version = words.size() == 2 ? parse_number(words[1]).value_or(-1) : -1;
    if (version != 0 && version != 1) refuse("expected `version 1`: no later one can be read");
    has_sizes_ = version == 1;
  }

  int whole(std::string_view word, std::string_view what, int min, int max) const {
    const std::optional<double> number = parse_number(word);
    if (!number || *number != std::floor(*number) || *number < min || *number > max) {
      refuse(fmt::format("expected {}, a whole number from {} to {}, but got {:.40}", what, min,
                         max, word));
    }
    return int(*number);
  }

  void read_pair(const Words& words) {
    const std::size_t numbers = has_sizes_ ? 7 : 5;
    // A map's name may have spaces in it, so the numbers are counted from the end. One that ends
    // in a number is rather a sign of a field too many.
    if (words.size() < 2 + numbers || !parse_number(words.front()) ||
        (words.size() > 2 + numbers && parse_number(words[words.size() - numbers - 1]))) {
      refuse(has_sizes_ ? "expected nine fields with tabs or spaces between them: bucket, map, "
                          "width, height, start x, start y, goal x, goal y and optimal length"
                        : "expected `version 1` as the first line of a Moving AI .scen file");
    }
    auto word = words.end() - std::ptrdiff_t(numbers);
    const std::string map = fmt::format("{}", fmt::join(words.begin() + 1, word, " "));
    std::optional<Size> size;
    if (has_sizes_) {
      size = Size{whole(word[0], "the map's width", 1, max_map_side),
                  whole(word[1], "the map's height", 1, max_map_side)};
      word += 2;
    }
    if (scenario_.pairs.empty()) {
      scenario_.map = map;
      scenario_.size = size;
    } else if (map != scenario_.map || size != scenario_.size) {
      refuse("this pair has another map or size than the first: give each map a file of its own");
    }
    const Size limit = size.value_or(Size{max_map_side, max_map_side});
    scenario_.pairs.push_back({{whole(word[0], "the start's x", 0, limit.width - 1),
                                whole(word[1], "the start's y", 0, limit.height - 1)},
                               {whole(word[2], "the goal's x", 0, limit.width - 1),
                                whole(word[3], "the goal's y", 0, limit.height - 1)}});
  }

  Scenario scenario_;
  Location where_;
  bool has_sizes_ = false;
};

}  // namespace

Scenario Scenario::read(const std::string& path, const FileReader& files) {
  return ScenarioReader(path).read(decode_text(files(path, max_scenario_bytes), path));
}

std::string Scenario::find_map(const FileReader& files) const {
  // The name often has the folders of its author's machine, as in maps/dao/arena.map.
  std::string name = map;
  std::ranges::replace(name, '\\', '/');
  std::string cause;
  for (std::string place :
       {path_from(path, name), path_from(path, name.substr(name.rfind('/') + 1)), name}) {
    try {
      files(place, largest_map_file);
      return place;
    } catch (const ConfigError& error) {
      if (cause.empty()) cause = error.what();
    }
  }
  throw ConfigError(cause + ". Put the map beside this file, or name it with --set load.file=MAP",
                    Location::in(path));
}

}  // namespace mapstage
