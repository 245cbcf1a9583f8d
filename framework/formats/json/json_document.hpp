// Parsing JSON whose bulk is long lists of numbers.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "mapstage/json.hpp"

namespace mapstage {

struct JsonDocument {
  Value root;
  /// The lists that were set aside. In `root`, each is replaced by its index here.
  std::vector<std::vector<std::int64_t>> grids;

  /// The list that `value` stands for, or null if it stands for none.
  const std::vector<std::int64_t>* grid(const Value& value) const;
};

/// A list under the key "data" in an item of a list "layers" or "chunks" must hold whole numbers,
/// and is set aside compactly. Throws ConfigError, naming `path`.
JsonDocument parse_json_document(std::string_view bytes, const std::string& path);

/// `read_json_map` for a file that is already parsed.
StoredMap read_json_map(const JsonDocument& document, const std::string& path);

}  // namespace mapstage
