// Rows of characters, with or without the header of a Moving AI map, or a table of cells with
// separators between them.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "mapstage/decimal.hpp"
#include "mapstage/grid_file.hpp"
#include "mapstage/names.hpp"

namespace mapstage {
namespace {

/// As movingai.com/benchmarks/formats.html defines them.
Legend moving_ai_legend(const Meanings& meanings) {
  Legend legend;
  for (const auto& [key, name] : {std::pair{'.', "grass"},
                                  {'G', "grass"},
                                  {'@', "wall"},
                                  {'O', "wall"},
                                  {'T', "border_tree"},
                                  {'S', "dirt"},
                                  {'W', "water"}}) {
    legend.emplace_back(symbol_for(meanings, name)).key = key;
  }
  return legend;
}

bool starts_character(char byte) { return (byte & 0xc0) != 0x80; }

std::string_view without_end(std::string_view text, std::string_view blanks = " \t") {
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string_view trimmed(std::string_view text) {
  return without_end(text.substr(std::min(text.find_first_not_of(" \t"), text.size())));
}

std::optional<double> number_in(std::string_view text) {
  double number = 0;
  const auto [end, error] = read_decimal(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

/// The cells of a table's row, without their blanks and quotes. A run of spaces is one separator.
std::vector<std::string_view> cells_in(std::string_view row, char separator) {
  std::vector<std::string_view> cells;
  for (std::size_t start = 0, end = 0; start <= row.size() && cells.size() <= max_map_side + 1;
       start = end + 1) {
    end = std::min(row.find(separator, start), row.size());
    std::string_view cell = trimmed(row.substr(start, end - start));
    if (cell.size() > 1 && cell.starts_with('"') && cell.ends_with('"'))
      cell = cell.substr(1, cell.size() - 2);
    if (!cell.empty() || separator != ' ') cells.push_back(cell);
  }
  return cells;
}

class TextReader {
 public:
  TextReader(std::string_view text, Legend legend, const std::string& path)
      : rest_(text), legend_(std::move(legend)), path_(path) {
    by_byte_.fill(-1);
  }

  Grid read(const Meanings& meanings) && {
    const std::size_t last = rest_.find_last_not_of(spaces_count_ ? "\n" : "\n \t");
    rest_ = rest_.substr(0, last == npos ? 0 : rest_.find('\n', last));
    while (rest_.starts_with('\n')) next_line();
    const std::optional<Size> stated = read_header();
    first_line_ = line_ + 1;
    while (!rest_.empty() && rows_.size() <= max_map_side) rows_.push_back(next_line());

    const std::optional<char> separator = stated ? std::nullopt : find_separator();
    const Legend defaults = stated ? moving_ai_legend(meanings) : glyph_legend(meanings);
    legend_.insert(legend_.end(), defaults.begin(), defaults.end());
    if (!stated) legend_.push_back({.key = " "});
    separator ? read_table(*separator) : read_drawing(stated);
    return std::move(grid_);
  }

 private:
  static constexpr std::size_t npos = std::string_view::npos;

  [[noreturn]] void fail(std::string message, int column = 0) const {
    throw ConfigError(std::move(message), Location::in(path_, line_, column));
  }

  std::string_view next_line() {
    const std::string_view line = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(rest_.size(), line.size() + 1));
    ++line_;
    return line;
  }

  /// The size that a Moving AI header states, if there is one.
  std::optional<Size> read_header() {
    if (!same_name(rest_.substr(0, 4), "type") || rest_.find_first_of(" \t") != 4)
      return std::nullopt;
    Size size;
    for (int lines = 0; lines < 16 && !rest_.empty(); ++lines) {
      const std::string_view line = without_end(next_line());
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

  /// What stands between the cells, if this is a table. It is in every row, or the file is a .csv,
  /// and the user's legend gives it no meaning. Call this before the defaults are added.
  std::optional<char> find_separator() const {
    const bool is_csv = extension_of(path_) == "csv";
    for (const char separator : {'\t', ';', ',', ' '}) {
      const auto parts = [&](std::string_view row) { return trimmed(row).find(separator) != npos; };
      const auto lacks = [&](std::string_view row) {
        return !is_csv && row.find(separator) == npos && !trimmed(row).empty();
      };
      if (symbol_with({&separator, 1}) || std::ranges::any_of(rows_, lacks) ||
          std::ranges::none_of(rows_, parts)) {
        continue;
      }
      // Commas and spaces are also the dirt and the gaps of a drawing.
      const bool drawable = separator == ' ' || (separator == ',' && !is_csv);
      if (!drawable || parts_numbers(separator)) return separator;
    }
    return std::nullopt;
  }

  /// Whether the rows are numbers with `separator` between them, and not a drawing in digits.
  bool parts_numbers(char separator) const {
    std::set<std::string_view> numbers;
    std::set<std::size_t> counts;
    std::set<std::size_t> lengths;
    bool starts_with_key = false;
    for (std::string_view row : rows_) {
      row = without_end(row, " \t,");
      if (row.empty()) continue;
      const std::vector<std::string_view> cells = cells_in(row, separator);
      for (const std::string_view cell : cells) {
        if (numbers.insert(cell).second && !number_in(cell)) return false;
        starts_with_key = starts_with_key || (counts.empty() && symbol_with(cell));
      }
      if (numbers.size() > legend_.size() && !starts_with_key) return false;
      counts.insert(cells.size());
      lengths.insert(row.size());
    }
    if (counts.size() > 1 && lengths.size() == 1) return false;
    return starts_with_key ||
           std::ranges::all_of(numbers, [&](std::string_view cell) { return symbol_of(cell); });
  }

  /// An empty cell holds nothing. Spreadsheets pad with them, so those at the end add no column or
  /// row.
  void read_table(char separator) {
    std::int64_t width = 0;
    std::int64_t height = 0;
    std::int64_t count = 0;
    for (const std::string_view row : rows_) {
      if (without_end(row, " ").empty()) continue;
      ++count;
      const std::string_view used = without_end(row, std::string{' ', separator});
      if (used.empty()) continue;
      width = std::max<std::int64_t>(width, std::ssize(cells_in(used, separator)));
      height = count;
    }
    grid_.size = checked_grid_size(width, rest_.empty() ? height : max_map_side + 1, path_);
    grid_.cells.reserve(std::size_t(width * height));
    for (std::size_t y = 0; std::ssize(grid_.cells) < width * height; ++y) {
      line_ = first_line_ + int(y);
      if (without_end(rows_[y], " ").empty()) continue;
      const std::vector<std::string_view> cells = cells_in(rows_[y], separator);
      if (std::ssize(cells) < width) {
        fail(fmt::format("this row has {} cells, but another has {}: make the rows equally long",
                         cells.size(), width));
      }
      for (const std::string_view cell : std::span(cells).first(std::size_t(width))) {
        const int column = int(cell.data() - rows_[y].data());
        grid_.cells.push_back(std::uint16_t(index_of(cell.empty() ? " " : cell, column)));
      }
    }
  }

  void read_drawing(std::optional<Size> stated) {
    std::vector<std::int64_t> widths;
    bool ragged_is_fine = spaces_count_;
    for (std::string_view& row : rows_) {
      if (!spaces_count_) row = without_end(row);
      widths.push_back(std::count_if(row.begin(), row.end(), starts_character));
      // Editors strip the spaces that end a line, so a drawing that uses spaces may be ragged.
      ragged_is_fine = ragged_is_fine || row.find(' ') != npos;
    }
    grid_.size =
        checked_grid_size(rows_.empty() ? 0 : std::ranges::max(widths), std::ssize(rows_), path_);
    if (stated && stated->height != grid_.size.height) {
      fail(fmt::format("the header says {} rows, but there are {}: is the file cut short?",
                       stated->height, rows_.size()));
    }
    grid_.cells.reserve(std::size_t(grid_.size.width) * rows_.size());
    const std::int64_t expected = stated ? stated->width : widths.front();
    for (std::size_t y = 0; y < rows_.size(); ++y) {
      line_ = first_line_ + int(y);
      if (widths[y] != expected && (stated || !ragged_is_fine)) {
        fail(fmt::format("this row has {} characters, but {} {}: make the rows equally long",
                         widths[y], stated ? "the header says" : "the first has", expected));
      }
      read_row(rows_[y]);
    }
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

  const Symbol* symbol_with(std::string_view key) const {
    const auto found = std::ranges::find(legend_, key, &Symbol::key);
    return found == legend_.end() ? nullptr : &*found;
  }

  /// A number may be spelt otherwise than in the legend: 01 and 1.0 are 1.
  const Symbol* symbol_of(std::string_view cell) const {
    const Symbol* symbol = symbol_with(cell);
    const std::optional<double> number = number_in(cell);
    return symbol || !number ? symbol : symbol_with(fmt::format("{}", *number));
  }

  int index_of(std::string_view cell, int x) {
    if (const auto known = by_cell_.find(cell); known != by_cell_.end()) return known->second;
    const Symbol* symbol = symbol_of(cell);
    if (cell == "\t" && !symbol)
      fail("a tab stands in this row: write one character for each cell", x + 1);
    if (!symbol) {
      fail(fmt::format(R"(the legend has no {0:.40}: add it, as in legend: {{"{0:.40}": wall}})",
                       cell),
           x + 1);
    }
    const int index = add_symbol(grid_, *symbol, path_);
    if (cell.size() == 1) by_byte_[std::uint8_t(cell.front())] = index;
    return by_cell_[cell] = index;
  }

  std::string_view rest_;
  Legend legend_;
  const std::string& path_;
  /// Whether the user's legend gives the space a meaning, so that those that end a line are cells.
  bool spaces_count_ = symbol_with(" ") != nullptr;
  std::vector<std::string_view> rows_;
  int first_line_ = 0;
  int line_ = 0;
  Grid grid_;
  std::array<int, 256> by_byte_{};
  std::map<std::string_view, int> by_cell_;
};

}  // namespace

Grid parse_text_grid(std::string_view text, const Legend& legend, const Meanings& meanings,
                     const std::string& path) {
  return TextReader(text, legend, path).read(meanings);
}

}  // namespace mapstage
