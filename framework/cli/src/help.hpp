// Help texts and the man page, from the declarations of the commands.
#pragma once

#include <string>
#include <string_view>

#include "command.hpp"

namespace mapstage::cli {

/// `text` with a backslash before each of the characters `special`.
std::string escaped(std::string_view text, std::string_view special);

/// A term, and its explanation wrapped in a column to the right of it.
std::string help_row(std::string_view term, std::string_view explanation);

std::string program_help();
std::string command_help(const Command& command);
std::string man_page();

}  // namespace mapstage::cli
