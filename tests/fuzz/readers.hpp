// Every reader of outside input, behind one signature, for the fuzzer and for its past finds.
#pragma once

#include <string>
#include <string_view>

namespace mapstage::test {

/// Reads `bytes` as a file of this kind and uses the result. The kinds are config, expression,
/// guard, tileset, baseline, changes, and the extensions json, txt, csv, map, scen, png, tmx, tmj
/// and tsx. Returns the error's message, or "read". Anything but a clear error escapes.
std::string read_as(std::string_view kind, std::string_view bytes);

}  // namespace mapstage::test
