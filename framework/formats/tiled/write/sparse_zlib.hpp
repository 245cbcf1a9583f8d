// A zlib stream (RFC 1950 and 1951) for cells that are mostly 0. Its time goes with the cells that
// are not, while zlib itself takes 7 ms for each million empty ones, and most layers are empty.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace mapstage::tiled {

class SparseZlib {
 public:
  SparseZlib();

  /// Each as four bytes, the lowest first.
  void add(std::span<const std::uint32_t> cells);
  std::string finish() &&;

 private:
  void put_bits(std::uint32_t bits, int count);
  /// A byte, the end of the block, or the length of a repeat.
  void put_symbol(unsigned symbol);
  void put_zeros();

  std::string out_;
  /// The bits that do not fill a byte yet.
  std::uint32_t bits_ = 0;
  int bit_count_ = 0;
  /// The zero bytes that are still to be written.
  std::uint64_t zeros_ = 0;
  /// The two halves of the Adler checksum.
  std::uint64_t sum_ = 1;
  std::uint64_t sum_of_sums_ = 0;
};

}  // namespace mapstage::tiled
