// Parsing JSON whose bulk is long lists of numbers.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "mapstage/json.hpp"

namespace mapstage {

struct JsonDocument {
  std::string text;
  Value root{};
  /// The start and length in `text` of each list that was passed over. In `root`, an index here
  /// takes its place.
  std::vector<std::pair<std::size_t, std::size_t>> grids{};

  /// What stands between the brackets of such a list, for a NumberList. Empty for any other value.
  std::optional<std::string_view> grid(const Value& value) const;
};

/// `text` is from `decode_text`. The list "data" of an item of "layers" or "chunks" is passed over.
/// Throws ConfigError, naming `path`.
JsonDocument parse_json_document(std::string text, const std::string& path);

/// Throws ConfigError if `text` has too many values, without the time and memory of parsing it.
void check_value_count(std::string_view text);
/// Throws OutputError if `text`, which was written for `map`, is past a limit of the reader.
void check_readable_json(const MapContext& map, std::string_view text);

/// `read_json_map` for a file that is already parsed.
StoredMap read_json_map(const JsonDocument& document, const std::string& path,
                        const Meanings& meanings);

}  // namespace mapstage
