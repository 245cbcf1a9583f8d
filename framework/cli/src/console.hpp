// Standard output and error, on every platform. Results go to the first, messages to the second.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mapstage::cli {

/// Makes the streams binary and UTF-8, and returns the program's arguments in UTF-8. From then
/// on, a signal that ends the program first removes its unfinished files.
std::vector<std::string> start_console(int argc, char** argv);

/// Both throw OutputError if standard output cannot be written.
void print(std::string_view bytes);
void flush_output();

/// A line on standard error.
void tell(std::string_view message);

/// The width of the terminal that standard output goes to; 0 if it goes to none.
int output_columns();
/// The same for standard error.
int message_columns();
/// Whether standard output is a terminal that wants colour.
bool output_wants_colour();

/// From now on the first Ctrl-C, or request to terminate, only makes `interrupted` true.
void catch_interrupt();
bool interrupted();
/// The exit status after Ctrl-C, as shells have it.
inline constexpr int interrupted_status = 130;

}  // namespace mapstage::cli
