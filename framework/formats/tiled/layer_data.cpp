#include "tiled/layer_data.hpp"

#include <fmt/format.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <limits>

#include "mapstage/base64.hpp"
#include "mapstage/names.hpp"
#include "src/deflater.hpp"
#include "src/number_list.hpp"
#include "tiled/write/sparse_zlib.hpp"

namespace mapstage::tiled {
namespace {

[[noreturn]] void throw_count(std::size_t count, bool more) {
  throw ConfigError(
      more ? fmt::format("its data holds more than its size, the limit of {} cells", count)
           : fmt::format("its data holds fewer than {} cells: is it cut short?", count));
}

[[noreturn]] void throw_damaged(std::string_view form) {
  throw ConfigError(fmt::format("its {} data is damaged or cut short", form));
}

/// These three return how many bytes there are, or more than fit `out` if they do not fit.
std::size_t unzip(const std::string& packed, std::span<std::byte> out) {
  constexpr int zlib_or_gzip = 32 + MAX_WBITS;
  z_stream stream{};
  if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) throw std::bad_alloc();
  stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
  stream.avail_in = uInt(packed.size());
  stream.next_out = reinterpret_cast<Bytef*>(out.data());
  stream.avail_out = uInt(out.size());
  const int result = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (result == Z_STREAM_END) return stream.total_out;
  if (result != Z_BUF_ERROR || stream.avail_in == 0) throw_damaged("compressed");
  return out.size() + 1;
}

std::size_t unzstd(const std::string& packed, std::span<std::byte> out) {
  const std::size_t size = ZSTD_decompress(out.data(), out.size(), packed.data(), packed.size());
  if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return out.size() + 1;
  if (ZSTD_isError(size) != 0) throw_damaged("compressed");
  return size;
}

std::size_t unpack(std::string_view compression, const std::string& packed,
                   std::span<std::byte> out) {
  if (compression == "zlib" || compression == "gzip") return unzip(packed, out);
  if (compression == "zstd") return unzstd(packed, out);
  if (!compression.empty())
    throw ConfigError(fmt::format("its compression {:.40} is not zlib, gzip or zstd", compression));
  std::memcpy(out.data(), packed.data(), std::min(out.size(), packed.size()));
  return packed.size();
}

NumberList gids_in(std::string_view list) { return {list, 0, std::numeric_limits<Gid>::max()}; }

}  // namespace

Gid gid_of(Node element) {
  Gid gid = 0;
  gids_in(text(element, "gid")).read(std::span(&gid, 1));
  return gid;
}

std::vector<Gid> decode_cells(Node data, Node holder, std::size_t count) {
  const std::string encoding = lower_case(text(data, "encoding"));
  std::vector<Gid> cells;
  if (encoding == "base64") {
    const std::optional<std::string> packed = from_base64(holder.child_value());
    if (!packed) throw_damaged("base64");
    cells.resize(count);
    const auto bytes = std::as_writable_bytes(std::span(cells));
    const std::size_t size = unpack(lower_case(text(data, "compression")), *packed, bytes);
    if (size != bytes.size()) throw_count(count, size > bytes.size());
  } else if (encoding == "csv") {
    const std::string_view csv = holder.child_value();
    NumberList numbers = gids_in(csv);
    cells.resize(std::min(count, csv.size()));
    if (!numbers.read(std::span(cells))) throw_count(count, false);
    if (!numbers.ended()) throw_count(count, true);
  } else if (encoding.empty()) {
    for (const Node tile : holder.children("tile")) cells.push_back(gid_of(tile));
  } else {
    throw ConfigError(fmt::format("its encoding {:.40} is not csv or base64", encoding));
  }
  if (cells.size() != count) throw_count(count, cells.size() > count);
  return cells;
}

std::string encode_cells(Size size, bool sparse,
                         const std::function<void(int row, std::span<Gid> cells)>& fill) {
  std::vector<Gid> cells(std::size_t(size.width));
  std::string packed;
  if (sparse) {
    SparseZlib packer;
    for (int row = 0; row < size.height; ++row) {
      fill(row, cells);
      packer.add(cells);
    }
    packed = std::move(packer).finish();
  } else {
    Deflater packer(Z_BEST_SPEED);
    for (int row = 0; row < size.height; ++row) {
      fill(row, cells);
      packer.add(std::as_bytes(std::span(cells)), row + 1 == size.height ? Z_FINISH : Z_NO_FLUSH,
                 packed);
    }
  }
  std::string encoded;
  append_base64(encoded, packed);
  return encoded;
}

}  // namespace mapstage::tiled
