#include "mapstage/errors.hpp"

#include <fmt/format.h>

namespace mapstage {
namespace {

std::string lines_of(const std::vector<Problem>& problems) {
  constexpr std::size_t most = 50;
  std::string text;
  for (std::size_t i = 0; i < problems.size() && i < most; ++i) {
    text += (i == 0 ? "" : "\n") + problems[i].text();
  }
  if (problems.size() > most) text += fmt::format("\nand {} more problems", problems.size() - most);
  return text;
}

}  // namespace

Location Location::in(std::string file, int line, int column) {
  return {std::make_shared<const std::string>(std::move(file)), line, column};
}

std::size_t spelt_length(std::string_view text, std::string_view spelling) {
  std::size_t length = 0;
  for (const char letter : text) {
    if (letter == ' ' || letter == '\t' || letter == '\n') continue;
    length = spelling.find(letter, length);
    if (length == std::string_view::npos) break;
    ++length;
  }
  return length;
}

Location Location::within(std::string_view text, std::size_t offset) const {
  if (column == 0) return *this;
  std::string_view before = text.substr(0, offset);
  if (spelling) {
    const std::size_t length = spelt_length(text.substr(0, offset + 1), *spelling);
    if (length == 0 || length == std::string_view::npos) return *this;
    before = std::string_view(*spelling).substr(0, offset < text.size() ? length - 1 : length);
  }
  Location place{file, line, column};
  for (const char letter : before) {
    place.line += letter == '\n' ? 1 : 0;
    place.column = letter == '\n' ? 1 : place.column + 1;
  }
  return place;
}

std::string Location::text() const {
  std::string text = file ? *file : "";
  if (line > 0) text += fmt::format(":{}", line);
  if (line > 0 && column > 0) text += fmt::format(":{}", column);
  return text;
}

std::string Problem::text() const {
  return (where.file ? where.text() + ": " : "") + (stage.empty() ? "" : "stage " + stage + ": ") +
         message;
}

ConfigError::ConfigError(std::vector<Problem> problems)
    : std::runtime_error(lines_of(problems)), problems_(std::move(problems)) {}

ConfigError::ConfigError(std::string message, Location where)
    : ConfigError(std::vector<Problem>{{std::move(where), "", std::move(message)}}) {}

GenerationError::GenerationError(std::string stage, std::string seed, std::string cause)
    : std::runtime_error(fmt::format("seed {}: {}: {}", seed, stage, cause)),
      stage_(std::move(stage)),
      seed_(std::move(seed)),
      cause_(std::move(cause)) {}

}  // namespace mapstage
