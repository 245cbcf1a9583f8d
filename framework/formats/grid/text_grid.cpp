// Rows of characters, with or without the header of a Moving AI map.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "grid/grid_readers.hpp"
#include "mapstage/names.hpp"

namespace mapstage {
namespace {

void add_keys(Legend& legend, std::string_view keys, Symbol symbol) {
  for (const char key : keys) {
    symbol.key = key;
    legend.push_back(symbol);
  }
}

/// The characters of the ascii format, so that its output can be edited and read back.
void add_text_defaults(Legend& legend) {
  constexpr std::array<std::array<const char*, 2>, 17> meanings{{{".", "grass"},
                                                                 {"#", "wall"},
                                                                 {"=*+", "road"},
                                                                 {"o", "stone"},
                                                                 {"^", "tree"},
                                                                 {"~", "water"},
                                                                 {"W", "deep_water"},
                                                                 {":", "sand"},
                                                                 {"f", "forest"},
                                                                 {"n", "hill"},
                                                                 {"M", "mountain"},
                                                                 {"\"", "snow"},
                                                                 {",", "dirt"},
                                                                 {"D", "door"},
                                                                 {"H", "house"},
                                                                 {"_", "plaza"},
                                                                 {"x", "fence"}}};
  for (const auto& [keys, meaning] : meanings) add_keys(legend, keys, symbol_for(meaning));
  add_keys(legend, "E", {.point = "enemy_start"});
  add_keys(legend, "P", {.point = "player_start"});
  add_keys(legend, "T", {.blocks = true, .point = "towers"});
  add_keys(legend, " ", {});
}

/// As movingai.com/benchmarks/formats.html defines them.
void add_moving_ai_defaults(Legend& legend) {
  add_keys(legend, ".G", symbol_for("grass"));
  add_keys(legend, "@O", symbol_for("wall"));
  add_keys(legend, "T", symbol_for("border_tree"));
  add_keys(legend, "S", symbol_for("dirt"));
  add_keys(legend, "W", symbol_for("water"));
}

bool starts_character(char byte) { return (byte & 0xc0) != 0x80; }

class TextReader {
 public:
  TextReader(std::string_view text, Legend legend, const std::string& path)
      : rest_(text), legend_(std::move(legend)), path_(path) {
    spaces_count_ = std::any_of(legend_.begin(), legend_.end(),
                                [](const Symbol& symbol) { return symbol.key == " "; });
    by_byte_.fill(-1);
  }

  Grid read() && {
    rest_ = rest_.substr(0, rest_.find_last_not_of(spaces_count_ ? "\n" : "\n \t") + 1);
    while (rest_.starts_with('\n')) next_line();
    const std::optional<Size> stated = read_header();
    stated ? add_moving_ai_defaults(legend_) : add_text_defaults(legend_);

    const int first_line = line_ + 1;
    std::vector<std::string_view> rows;
    std::vector<std::int64_t> widths;
    bool ragged_is_fine = spaces_count_;
    while (!rest_.empty() && rows.size() <= max_map_side) {
      const std::string_view row = rows.emplace_back(next_line());
      widths.push_back(std::count_if(row.begin(), row.end(), starts_character));
      // Editors strip the spaces that end a line, so a drawing that uses spaces may be ragged.
      ragged_is_fine = ragged_is_fine || row.find(' ') != std::string_view::npos;
    }
    grid_.size =
        checked_grid_size(rows.empty() ? 0 : *std::max_element(widths.begin(), widths.end()),
                          std::int64_t(rows.size()), path_);
    if (stated && stated->height != grid_.size.height) {
      fail(fmt::format("the header says {} rows, but there are {}: is the file cut short?",
                       stated->height, rows.size()));
    }
    grid_.cells.reserve(std::size_t(grid_.size.width) * rows.size());
    const std::int64_t expected = stated ? stated->width : widths.front();
    for (std::size_t y = 0; y < rows.size(); ++y) {
      line_ = first_line + int(y);
      if (widths[y] != expected && (stated || !ragged_is_fine)) {
        fail(fmt::format("this row has {} characters, but {} {}: make the rows equally long",
                         widths[y], stated ? "the header says" : "the first has", expected));
      }
      read_row(rows[y]);
    }
    return std::move(grid_);
  }

 private:
  [[noreturn]] void fail(std::string message, int column = 0) const {
    throw ConfigError(std::move(message), Location::in(path_, line_, column));
  }

  std::string_view next_line() {
    const std::string_view line = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(rest_.size(), line.size() + 1));
    ++line_;
    return spaces_count_ ? line : line.substr(0, line.find_last_not_of(" \t") + 1);
  }

  /// The size that a Moving AI header states, if there is one.
  std::optional<Size> read_header() {
    if (!same_name(rest_.substr(0, 4), "type") || rest_.find_first_of(" \t") != 4)
      return std::nullopt;
    Size size;
    for (int lines = 0; lines < 16 && !rest_.empty(); ++lines) {
      const std::string_view line = next_line();
      const std::string_view word = line.substr(0, line.find_first_of(" \t"));
      if (same_name(word, "map") && size.width > 0 && size.height > 0) return size;
      if (!same_name(word, "width") && !same_name(word, "height")) continue;
      Value number = line.substr(std::min(line.size(), word.size() + 1));
      number.where = Location::in(path_, line_);
      (same_name(word, "width") ? size.width : size.height) =
          Integer{1, max_map_side, "cells, the limit"}.read(number);
    }
    fail("a Moving AI header needs the lines `height N`, `width N` and `map`");
  }

  void read_row(std::string_view row) {
    const std::size_t start = grid_.cells.size();
    grid_.cells.resize(start + std::size_t(grid_.size.width));
    std::uint16_t* cells = &grid_.cells[start];
    for (int x = 0; x < grid_.size.width; ++x) {
      if (row.empty()) row = " ";
      std::size_t length = 1;
      int index = by_byte_[std::uint8_t(row.front())];
      if (index < 0) {
        while (length < row.size() && !starts_character(row[length])) ++length;
        index = index_of(row.substr(0, length), x);
      }
      cells[x] = std::uint16_t(index);
      row.remove_prefix(length);
    }
  }

  int index_of(std::string_view character, int x) {
    if (const auto known = by_character_.find(character); known != by_character_.end())
      return known->second;
    const auto found = std::find_if(legend_.begin(), legend_.end(),
                                    [&](const Symbol& symbol) { return symbol.key == character; });
    if (character == "\t" && found == legend_.end())
      fail("a tab stands in this row: write one character for each cell", x + 1);
    if (found == legend_.end()) {
      fail(
          fmt::format(R"(the legend has no {0}: add it, as in legend: {{"{0}": wall}})", character),
          x + 1);
    }
    const int index = add_symbol(grid_, *found, path_);
    if (character.size() == 1) by_byte_[std::uint8_t(character.front())] = index;
    return by_character_[character] = index;
  }

  std::string_view rest_;
  Legend legend_;
  const std::string& path_;
  /// Whether the user's legend gives the space a meaning, so that those that end a line are cells.
  bool spaces_count_ = false;
  int line_ = 0;
  Grid grid_;
  std::array<int, 256> by_byte_{};
  std::map<std::string_view, int> by_character_;
};

}  // namespace

Grid parse_text_grid(std::string_view text, const Legend& legend, const std::string& path) {
  return TextReader(text, legend, path).read();
}

}  // namespace mapstage
