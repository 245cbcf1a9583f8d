// One block with the fixed Huffman codes. A run of zeros is one zero, repeated at a distance of 1.
#include "tiled/write/sparse_zlib.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace mapstage::tiled {
namespace {

constexpr std::uint64_t adler_base = 65521;
constexpr unsigned end_of_block = 256;
constexpr unsigned shortest_repeat = 3;
constexpr unsigned longest_repeat = 258;

struct Code {
  /// Reversed, since a stream takes codes from their highest bit.
  std::uint32_t bits = 0;
  int length = 0;
};

/// The table of section 3.2.6.
constexpr std::array<Code, 286> fixed_codes = [] {
  std::array<Code, 286> codes{};
  for (unsigned symbol = 0; symbol < codes.size(); ++symbol) {
    const Code plain = symbol < 144   ? Code{symbol + 0x30, 8}
                       : symbol < 256 ? Code{symbol - 144 + 0x190, 9}
                       : symbol < 280 ? Code{symbol - 256, 7}
                                      : Code{symbol - 280 + 0xc0, 8};
    codes[symbol].length = plain.length;
    for (int bit = 0; bit < plain.length; ++bit)
      codes[symbol].bits = codes[symbol].bits << 1 | (plain.bits >> bit & 1);
  }
  return codes;
}();

}  // namespace

SparseZlib::SparseZlib() : out_("\x78\x01") {
  constexpr std::uint32_t last_and_fixed = 3;
  put_bits(last_and_fixed, 3);
}

void SparseZlib::put_bits(std::uint32_t bits, int count) {
  bits_ |= bits << bit_count_;
  for (bit_count_ += count; bit_count_ >= 8; bit_count_ -= 8, bits_ >>= 8) out_ += char(bits_);
}

void SparseZlib::put_symbol(unsigned symbol) {
  put_bits(fixed_codes[symbol].bits, fixed_codes[symbol].length);
}

void SparseZlib::put_zeros() {
  std::uint64_t left = std::exchange(zeros_, 0);
  sum_of_sums_ = (sum_of_sums_ + left % adler_base * sum_) % adler_base;
  for (bool is_first = true; left > 0; is_first = false) {
    if (is_first || left < shortest_repeat) {
      put_symbol(0);
      --left;
      continue;
    }
    const auto length = unsigned(std::min<std::uint64_t>(left, longest_repeat));
    const unsigned above = length - shortest_repeat;
    const unsigned extra = length == longest_repeat ? 0 : unsigned(std::bit_width(above >> 3));
    put_symbol(length == longest_repeat ? 285 : end_of_block + 1 + 4 * extra + (above >> extra));
    // The five zero bits after the extra ones are the distance.
    put_bits(above & ((1U << extra) - 1), int(extra) + 5);
    left -= length;
  }
}

void SparseZlib::add(std::span<const std::uint32_t> cells) {
  for (auto cell = cells.begin(); cell != cells.end(); ++cell) {
    const auto used = std::find_if(cell, cells.end(), [](std::uint32_t each) { return each != 0; });
    zeros_ += 4 * std::uint64_t(used - cell);
    if (used == cells.end()) return;
    cell = used;
    for (int shift = 0; shift < 32; shift += 8) {
      const unsigned byte = *cell >> shift & 255;
      if (byte == 0) {
        ++zeros_;
        continue;
      }
      put_zeros();
      put_symbol(byte);
      sum_ = (sum_ + byte) % adler_base;
      sum_of_sums_ += sum_;
    }
  }
}

std::string SparseZlib::finish() && {
  put_zeros();
  put_symbol(end_of_block);
  put_bits(0, (8 - bit_count_) % 8);
  for (const std::uint64_t half : {sum_of_sums_, sum_}) (out_ += char(half >> 8)) += char(half);
  return std::move(out_);
}

}  // namespace mapstage::tiled
