// Reading a number with a fraction, whatever the locale and the standard library.
#pragma once

#include <charconv>

namespace mapstage {

/// std::from_chars for a double, which libc++ lacks.
std::from_chars_result read_decimal(const char* first, const char* last, double& number);

}  // namespace mapstage
