// A browser saves one file for one click, so a map and its sidecars travel as an archive.
#include "zip.hpp"

#include <minizip/zip.h>

#include <limits>
#include <sstream>

namespace mapstage::preview {
namespace {

/// Lets minizip write to `stream` in place of a file.
zlib_filefunc64_def writing_to(std::ostream& stream) {
  static constexpr auto of = [](void* file) -> auto& { return *static_cast<std::ostream*>(file); };
  return {.zopen64_file = [](void* file, const void*, int) { return file; },
          .zwrite_file = [](void* file, void*, const void* bytes, uLong size) -> uLong {
            return of(file).write(static_cast<const char*>(bytes), std::streamsize(size)) ? size
                                                                                          : 0;
          },
          .ztell64_file = [](void* file, void*) { return ZPOS64_T(of(file).tellp()); },
          // While it makes a new archive, it seeks only from the start.
          .zseek64_file = [](void* file, void*, ZPOS64_T place, int) -> long {
            return of(file).seekp(std::streamoff(place)).fail();
          },
          .zclose_file = [](void*, void*) { return 0; },
          .opaque = &stream};
}

bool add_to_zip(zipFile zip, const Sidecar& file) {
  constexpr int stored = 0;
  // Unix as the maker, since some programs otherwise take the names for a DOS code page.
  constexpr int made_by_unix = 0x031e;
  constexpr int utf8_names = 1 << 11;
  const zip_fileinfo plain_file{.tmz_date = {.tm_mday = 1}, .external_fa = 0100644UL << 16};
  return file.bytes.size() < std::numeric_limits<std::uint32_t>::max() &&
         zipOpenNewFileInZip4(zip, file.name.c_str(), &plain_file, nullptr, 0, nullptr, 0, nullptr,
                              stored, 0, 0, 0, 0, 0, nullptr, 0, made_by_unix,
                              utf8_names) == ZIP_OK &&
         zipWriteInFileInZip(zip, file.bytes.data(), unsigned(file.bytes.size())) == ZIP_OK;
}

}  // namespace

std::string zip_of(std::span<const Sidecar> files) {
  std::ostringstream archive;
  zlib_filefunc64_def output = writing_to(archive);
  zipFile zip = zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &output);
  bool whole = true;
  for (const Sidecar& file : files) whole = whole && add_to_zip(zip, file);
  if (zipClose(zip, nullptr) != ZIP_OK || !whole)
    throw OutputError("the map is too large for a zip archive: write it with mapstage generate");
  return std::move(archive).str();
}

}  // namespace mapstage::preview
