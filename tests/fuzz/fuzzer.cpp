// The entry point for libFuzzer. FUZZ_KIND names the reader.
#include <boost/crc.hpp>
#include <boost/endian/conversion.hpp>
#include <cstdint>
#include <cstdlib>

#include "readers.hpp"

namespace {

/// Without this, nearly every changed PNG would be refused at its first checksum.
void mend_checksums(std::string& png) {
  auto* bytes = reinterpret_cast<unsigned char*>(png.data());
  // Each chunk is a length, a name, the content, and a checksum of those two.
  for (std::size_t at = 8; at + 12 <= png.size();) {
    const std::size_t length = boost::endian::load_big_u32(bytes + at);
    if (length > png.size() - at - 12) return;
    boost::crc_32_type checksum;
    checksum.process_bytes(bytes + at + 4, length + 4);
    boost::endian::store_big_u32(bytes + at + 8 + length, checksum.checksum());
    at += length + 12;
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const kind = std::getenv("FUZZ_KIND");
  std::string bytes(reinterpret_cast<const char*>(data), size);
  if (bytes.starts_with("\x89PNG")) mend_checksums(bytes);
  mapstage::test::read_as(kind ? kind : "config", bytes);
  return 0;
}
