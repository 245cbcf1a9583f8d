#include "mapstage/decimal.hpp"

#ifndef __cpp_lib_to_chars
#include <fast_float/fast_float.h>
#endif

namespace mapstage {

std::from_chars_result read_decimal(const char* first, const char* last, double& number) {
#ifdef __cpp_lib_to_chars
  return std::from_chars(first, last, number);
#else
  const auto [end, error] = fast_float::from_chars(first, last, number);
  return {end, error};
#endif
}

}  // namespace mapstage
