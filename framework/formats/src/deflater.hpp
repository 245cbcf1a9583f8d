// zlib's compressor, writing to a string.
#pragma once

#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <new>
#include <span>
#include <string>

namespace mapstage {

class Deflater {
 public:
  /// With negative `window_bits`, the stream has no header and no checksum.
  explicit Deflater(int level, int window_bits = MAX_WBITS) {
    if (deflateInit2(&stream_, level, Z_DEFLATED, window_bits, 8, Z_DEFAULT_STRATEGY) != Z_OK)
      throw std::bad_alloc();
  }
  Deflater(const Deflater&) = delete;
  Deflater& operator=(const Deflater&) = delete;
  ~Deflater() { deflateEnd(&stream_); }

  /// Takes less than 4 GiB, and appends what is ready. `flush` is zlib's, such as Z_FINISH.
  void add(std::span<const std::byte> bytes, int flush, std::string& out) {
    stream_.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream_.avail_in = uInt(bytes.size());
    do {
      stream_.next_out = reinterpret_cast<Bytef*>(block_.data());
      stream_.avail_out = uInt(block_.size());
      deflate(&stream_, flush);
      out.append(block_.data(), block_.size() - stream_.avail_out);
    } while (stream_.avail_out == 0);
  }

 private:
  z_stream stream_{};
  std::array<char, 1 << 14> block_{};
};

}  // namespace mapstage
