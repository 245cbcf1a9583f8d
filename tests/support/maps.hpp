// Short ways to make maps and errors in tests.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "mapstage/mapstage.hpp"

namespace mapstage::test {

const Registry& registry();

/// A built-in config with "ID.KEY=VALUE" changes.
Pipeline pipeline_of(std::string_view name, const std::vector<std::string>& overrides = {});

/// Files that exist in memory alone.
using Files = std::map<std::string, std::string>;
FileReader reader_of(Files files);

/// Such a reader, with the built-in meanings and formats.
Inputs inputs_of(FileReader files);

/// From the text of "test.yaml". It may use the stage `drawn` in place of `parameters` and
/// `grass`: its `rows` are text in which # is a wall, E and P are the spawns, and a digit is a
/// cost.
Pipeline pipeline_from(std::string_view yaml, const Files& files = {});

/// The map in plain characters, for INFO.
std::string picture(const MapContext& map);

/// '#' is set. The top left cell is (0, 0).
Mask mask_from(const std::vector<std::string>& rows);

/// The message of the Error that `action` throws, or "no error".
template <class Error = ConfigError>
std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace mapstage::test

/// Shows the whole text when it fails.
#define CHECK_CONTAINS(text, part)                       \
  do {                                                   \
    const std::string& checked_text = (text);            \
    INFO(checked_text);                                  \
    CHECK(mapstage::test::contains(checked_text, part)); \
  } while (false)
