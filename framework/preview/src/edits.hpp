// The page's changes to a config. They live in its address, and never reach the user's file.
#pragma once

#include <string>

#include "mapstage/config.hpp"

namespace mapstage::preview {

inline constexpr std::size_t max_edits = 500;

/// Whether a value at this place came from an edit, and so has no line to show.
bool is_edit(const Location& where);

/// Applies a list of these in turn, where PATH is as for `Config::set`:
///
///     {set: PATH, to: VALUE}   {unset: PATH}   {add: ID, use: STAGE, before: ID}
///     {remove: ID}             {move: ID, before: ID}
///
/// With no `before`, a stage goes last. File names count from `config_path`. Returns the indices of
/// the edits that were skipped, because the file has since lost or gained the stage concerned.
Value::List apply_edits(Config& config, const Value& edits, const std::string& config_path);

}  // namespace mapstage::preview
