// The entry point for libFuzzer. FUZZ_KIND names the reader.
#include <cstdint>
#include <cstdlib>

#include "readers.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const kind = std::getenv("FUZZ_KIND");
  mapstage::test::read_as(kind ? kind : "config", {reinterpret_cast<const char*>(data), size});
  return 0;
}
