// A browser saves one file for one click, so a map and its sidecars travel as an archive.
#include "zip.hpp"

#include <zlib.h>

namespace mapstage::preview {
namespace {

/// The lowest `bytes` of a number, lowest first.
std::string field(std::uint64_t number, int bytes) {
  if (number >> (8 * bytes) != 0)
    throw OutputError("the map is too large for a zip archive: write it with mapstage generate");
  std::string text;
  for (int byte = 0; byte < bytes; ++byte) text += char(number >> (8 * byte));
  return text;
}

/// What a file's local header and its entry in the directory have in common.
std::string description_of(const Sidecar& file) {
  constexpr int version = 10;
  constexpr int utf8_names = 1 << 11;
  constexpr int stored = 0;
  constexpr int start_of_1980 = 0x0021'0000;
  const auto* bytes = reinterpret_cast<const Bytef*>(file.bytes.data());
  const std::string size = field(file.bytes.size(), 4);
  return field(version, 2) + field(utf8_names, 2) + field(stored, 2) + field(start_of_1980, 4) +
         field(crc32_z(0, bytes, file.bytes.size()), 4) + size + size + field(file.name.size(), 2) +
         field(0, 2);
}

}  // namespace

std::string zip_of(std::span<const Sidecar> files) {
  // Unix as the maker, since some programs otherwise take the names for a DOS code page.
  constexpr int made_by = 0x031e;
  constexpr std::uint64_t plain_file = std::uint64_t{0100644} << 16;
  std::string archive;
  std::string directory;
  for (const Sidecar& file : files) {
    const std::string description = description_of(file);
    directory += "PK\1\2" + field(made_by, 2) + description + field(0, 6) + field(plain_file, 4) +
                 field(archive.size(), 4) + file.name;
    archive += "PK\3\4" + description + file.name;
    archive += file.bytes;
  }
  const std::string count = field(files.size(), 2);
  archive += directory + "PK\5\6" + field(0, 4) + count + count + field(directory.size(), 4) +
             field(archive.size(), 4) + field(0, 2);
  return archive;
}

}  // namespace mapstage::preview
