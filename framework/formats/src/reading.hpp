// What every reader shares: its limits, and saying where a problem lies.
#pragma once

#include <fmt/format.h>

#include <limits>
#include <string>
#include <string_view>

#include "mapstage/errors.hpp"
#include "mapstage/files.hpp"
#include "mapstage/tiles.hpp"

namespace mapstage {

inline constexpr std::size_t max_nesting = 64;
/// A name is repeated for each tile or object that has it.
inline constexpr std::size_t max_name_bytes = 1024;
/// Layers are found by search.
inline constexpr std::size_t max_layers = 4096;
/// The art of each depends on all the others.
inline constexpr std::size_t max_tile_layers = 1000;
inline constexpr std::size_t max_layer_tiles = std::numeric_limits<TileId>::max();

/// Throws "there are more `things` than the limit of `limit`" if that is so.
void check_count(std::uint64_t count, std::uint64_t limit, std::string_view things);
/// Throws ConfigError past `max_nesting`.
void check_nesting(std::size_t levels);

/// `files`, but it refuses to read more than `limit` bytes in all. `what` is a plural.
FileReader with_budget(FileReader files, std::size_t limit, std::string what);

/// Whether a FileReader threw this for a file that is too large, and not for one that is missing.
bool is_past_limit(const ConfigError& error);

/// Calls `read`, and puts the subject before the message of the ConfigError that it throws.
template <class Read, class... Parts>
decltype(auto) naming(Read read, fmt::format_string<const Parts&...> subject,
                      const Parts&... parts) {
  try {
    return read();
  } catch (const ConfigError& error) {
    const Problem& problem = error.problems().front();
    throw ConfigError(fmt::format(subject, parts...) + ": " + problem.message, problem.where);
  }
}

/// For a writer, whose `check` throws the ConfigError with which a reader would refuse its file.
template <class Check>
void check_readable(std::string_view format, Check check) {
  try {
    check();
  } catch (const ConfigError& error) {
    throw OutputError(fmt::format(
        "this map is not written as {}, since it could not be read again: {}. Make it smaller, or "
        "choose another format",
        format, error.problems().front().message));
  }
}

/// Calls `read`, and puts the ConfigError that it throws at `path` if that names no file.
template <class Read>
auto within(const std::string& path, Read read) {
  try {
    return read();
  } catch (const ConfigError& error) {
    const Problem& problem = error.problems().front();
    if (problem.where.file && !problem.where.file->empty()) throw;
    throw ConfigError(problem.message, Location::in(path));
  }
}

}  // namespace mapstage
