#pragma once

#include <string>
#include <string_view>

namespace mapstage {

/// Throws ConfigError for slips that are hard to see, and that a YAML parser misreads or reports
/// far from their cause: a tab or a wide space in the indentation, a wide space or colon
/// after a key, and the fence of a snippet that was copied from a page. A block of text, such as
/// the rows of a drawing, may hold any of them.
/// Tabs before a comment, or on an otherwise empty line, mean nothing and become spaces.
void check_typing_slips(std::string& text, const std::string& path);

/// For a text that the parser gave up on at `last_line`, which may be far below the cause. Throws
/// ConfigError at a bracket up to there that is never closed.
void check_brackets(std::string_view text, const std::string& path, int last_line);

}  // namespace mapstage
