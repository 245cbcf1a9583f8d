// The page's changes to a config. They live in its address, and never reach the user's file.
#pragma once

#include <string>

#include "mapstage/config.hpp"
#include "mapstage/registry.hpp"

namespace mapstage::preview {

inline constexpr std::size_t max_edits = 500;

/// Whether a value at this place came from an edit, and so has no line to show.
bool is_edit(const Location& where);

/// Applies a list of these in turn, where PATH is ID.KEY, params.NAME or a top-level key:
///
///     {add: ID, use: STAGE, before: ID}    {move: ID, before: ID}    {remove: ID}
///     {set: PATH, at: STEPS, to: VALUE}    {unset: PATH, at: STEPS}
///     {insert: PATH, at: STEPS, row: INDEX, to: VALUE}    {shift: PATH, at: STEPS, row: INDEX}
///
/// With no `before`, a stage goes last in its group. The optional STEPS lead into the setting's
/// value: to a list for `insert`, and to a row for `shift`. A step is a table's key, or a list's
/// row as {row: INDEX, KEY: VALUE}. That is the row nearest to INDEX that has this value, so an
/// edit stays with its row when the file gains another.
///
/// File names count from `config_path`. Returns the indices of the edits that were skipped, because
/// the stage, the setting or the row that they name is not there.
Value::List apply_edits(Config& config, const Value& edits, const Registry& registry,
                        const std::string& config_path);

}  // namespace mapstage::preview
