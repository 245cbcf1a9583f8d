// Help texts, from the declarations of the commands.
#pragma once

#include <string>
#include <string_view>

#include "command.hpp"

namespace mapstage::cli {

inline constexpr std::string_view exit_statuses =
    "0 done; 1 a map could not be made or written; 2 wrong usage, config or input file.";

/// "mapstage generate [CONFIG] [OPTIONS]"
std::string usage_of(const Command& command);
/// "-o, --output FILE"
std::string spelling_of(const Option& option);

/// A term, and its explanation wrapped in a column to the right of it.
std::string help_row(std::string_view term, std::string_view explanation);

std::string program_help();
std::string command_help(const Command& command);

}  // namespace mapstage::cli
