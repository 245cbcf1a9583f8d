#include "typing_slips.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "mapstage/errors.hpp"

namespace mapstage {
namespace {

constexpr std::size_t none = std::string_view::npos;

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

/// The position of a full-width colon that follows a key, outside quotes and comments.
std::size_t find_wide_colon(std::string_view line) {
  constexpr std::string_view key_letters =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
  const std::size_t colon = line.substr(0, line.find_first_of("#\"'")).find("：");
  if (colon == none || colon == 0) return none;
  const std::size_t before_key = line.find_last_not_of(key_letters, colon - 1);
  if (before_key == none) return colon;
  const std::size_t opener = line.find_last_not_of(' ', before_key);
  const bool is_key = opener == none || std::string_view("-{,").find(line[opener]) != none;
  return is_key && before_key + 1 < colon ? colon : none;
}

/// If `line` ends in the header of a block of text, as in "rows: |", the column of its key or dash.
/// The lines that are indented further are that text.
std::size_t find_block_parent(std::string_view line) {
  line = line.substr(0, line.find(" #"));
  line = line.substr(0, line.find_last_not_of(" \t+-123456789") + 1);
  if (!line.ends_with(" |") && !line.ends_with(" >")) return none;
  const std::size_t key = line.find_first_not_of(" -");
  return key + 1 == line.size() ? line.find_last_of('-') : key;
}

/// Follows the brackets of a text, line by line.
class Brackets {
 public:
  struct Open {
    char sign;
    int line;
    std::size_t position;
    std::size_t indent;
  };

  /// False at a closing bracket of the wrong kind, after which nothing can be told.
  bool read(std::string_view line, int number) {
    const std::size_t indent = line.find_first_not_of(" \t");
    if (indent == none || line[indent] == '#') return true;
    const bool closes = line[indent] == ']' || line[indent] == '}';
    if (!open_.empty() && !left_ && !closes && indent <= open_.back().indent) left_ = open_.back();
    char before = ':';
    for (std::size_t at = indent; at < line.size(); ++at) {
      const char sign = line[at];
      if (sign == '#' && line[at - 1] == ' ') break;
      const bool starts_value =
          std::string_view(open_.empty() ? ":-" : ":,[{").find(before) != none;
      if (starts_value && (sign == '"' || sign == '\'')) {
        while (++at < line.size() && line[at] != sign) at += sign == '"' && line[at] == '\\';
      } else if ((sign == '[' || sign == '{') && (starts_value || !open_.empty())) {
        open_.push_back({sign, number, at, indent});
      } else if ((sign == ']' || sign == '}') && !open_.empty()) {
        if ((sign == ']') != (open_.back().sign == '[')) return false;
        open_.pop_back();
        if (open_.empty()) left_.reset();
      }
      if (sign != ' ') before = sign;
    }
    return true;
  }

  bool are_closed() const { return open_.empty(); }
  /// The likeliest of those that are open.
  Open unclosed() const { return left_.value_or(open_.back()); }

 private:
  std::vector<Open> open_;
  /// The first that was still open at a line that is indented no further than its own.
  std::optional<Open> left_;
};

}  // namespace

void check_brackets(std::string_view text, const std::string& path, int last_line) {
  Brackets brackets;
  std::size_t block_parent = none;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    if (line.find_first_not_of(' ') > block_parent) continue;
    block_parent = find_block_parent(line);
    if (!brackets.read(line, number)) break;
  }
  if (brackets.are_closed()) return;
  const Brackets::Open open = brackets.unclosed();
  if (open.line > last_line) return;
  throw ConfigError(fmt::format("this is not valid YAML: the {} here is not closed: add a {}",
                                open.sign, open.sign == '[' ? ']' : '}'),
                    Location::in(path, open.line, int(open.position) + 1));
}

void check_typing_slips(std::string& whole, const std::string& path) {
  std::string_view text = whole;
  // Tabs are fine between brackets, where all of a JSON file lies.
  const bool bracketed =
      text.substr(std::min(text.find_first_not_of(" \t\n"), text.size())).starts_with('{');
  std::size_t block_parent = none;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    const std::size_t indent = line.find_first_not_of(" \t");
    if (indent != none && line.find_first_not_of(' ') > block_parent) continue;
    if (indent == none || line[indent] == '#') {
      std::fill_n(whole.begin() + (line.data() - whole.data()), std::min(indent, line.size()), ' ');
      continue;
    }
    block_parent = find_block_parent(line);
    const auto slip = [&](std::size_t position, const char* message) {
      return ConfigError(message, Location::in(path, number, int(position) + 1));
    };
    if (const std::size_t tab = line.find('\t'); tab < indent && !bracketed) {
      throw slip(tab, "there is a tab in the indentation: indent with spaces");
    }
    // Alone before a colon, such a space is a key of a legend.
    if (const std::string_view key = line.substr(indent, line.find(':') - indent);
        (key.starts_with("\u00a0") || key.starts_with("\u3000")) && key != "\u00a0" &&
        key != "\u3000") {
      throw slip(
          indent,
          "there is a no-break or full-width space in the indentation: indent with plain spaces");
    }
    if (const std::size_t colon = line.find(':');
        colon != none && line.substr(colon + 1).starts_with("\u00a0")) {
      throw slip(colon + 1, "there is a no-break space after the colon: write a plain space");
    }
    if (line.starts_with("```"))
      throw slip(0, "this line is a Markdown fence, not YAML: delete it");
    if (const std::size_t colon = find_wide_colon(line); colon != none) {
      throw slip(colon, "this is a full-width colon (：): write a plain colon and a space");
    }
  }
}

}  // namespace mapstage
