// A pipeline as it was asked for, from YAML or from code. Nothing is checked until a Pipeline is
// built from it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "mapstage/files.hpp"
#include "mapstage/value.hpp"

namespace mapstage {

inline constexpr std::size_t max_stages = 1000;

/// "town" for "town.houses"; empty for a stage that is in no group.
std::string_view group_of(std::string_view id);
/// Whether the stage `id` is in this group, at any depth.
bool is_in_group(std::string_view id, std::string_view group);

struct StageConfig {
  /// `use`, the optional `id`, `revision` and `layers`, and the stage's settings.
  Value keys;

  /// A key that was written for another stage, before a swap. It is dropped if only that stage has
  /// it.
  struct Carried {
    std::string key;
    std::string stage;
  };
  std::vector<Carried> carried{};

  std::string use() const;
  /// The stage's name, unless `id` is given.
  std::string id() const;

  /// Sets one key. A new `use` swaps the algorithm, keeping the id and the settings that both have.
  void set(const Entry& entry);
};

/// A stage followed, if it is a group, by its `stages`, whose ids then start with its own and a
/// dot.
std::vector<StageConfig> with_members(Value keys);

struct Config {
  /// Each group is followed by its members.
  std::vector<StageConfig> stages;
  /// The top-level keys other than `stages`.
  Value options = Value::Table{};
  /// Reads the files that the config names.
  FileReader files = read_disk_file;

  /// Appends a stage. `keys` holds its settings, and may hold `id`, `revision` and `layers`.
  Config& add(std::string_view use, Value::Table keys = {});

  /// Sets "ID.KEY", or a top-level key such as "tileset". More dots reach into groups and tables.
  /// Throws ConfigError for an unknown id.
  Config& set(std::string_view path, Value value);

  /// The path of `tileset:`; empty for the built-in art. Throws ConfigError if it is no path.
  std::string tileset() const;

  /// The index of the stage with this id. Throws ConfigError if there is none.
  std::size_t index_of(std::string_view id, const Location& where = {}) const;
};

}  // namespace mapstage
