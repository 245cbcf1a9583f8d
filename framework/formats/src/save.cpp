#include "mapstage/save.hpp"

#include <fmt/format.h>

#include <cerrno>

namespace mapstage {

namespace fs = std::filesystem;

namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

bool holds(const std::string& path, const std::string& bytes) {
  try {
    // Git on Windows may have changed the line ends of a text file.
    const std::string old = read_disk_file(path, 2 * bytes.size());
    return old == bytes || decode_text(old, path) == bytes;
  } catch (const ConfigError&) {
    return false;
  }
}

}  // namespace

OutputFile::OutputFile(std::string path) : path_(std::move(path)), target_(native_path(path_)) {
  std::error_code error;
  const fs::file_status old = fs::status(target_, error);
  if (fs::is_directory(old)) fail(std::make_error_code(std::errc::is_a_directory));
  if (fs::is_regular_file(old)) {
    // Renaming would get round a read-only flag, and would replace a link in place of its file.
    if (!std::ofstream(target_, std::ios::app)) fail(last_error());
    if (fs::is_symlink(target_, error)) target_ = fs::canonical(target_, error);
  }
  if (fs::is_regular_file(old) || !fs::exists(old)) {
    if (target_.has_parent_path() && !fs::create_directories(target_.parent_path(), error) && error)
      fail(error);
    temporary_ =
        target_.parent_path() /
        fmt::format(".mapstage-{:x}{:x}.part", Seed::fresh().number(), Seed::fresh().number());
  }
  stream_.open(temporary_.empty() ? target_ : temporary_, std::ios::binary);
  if (!stream_) fail(last_error());
  if (fs::is_regular_file(old)) fs::permissions(temporary_, old.permissions(), error);
}

OutputFile::~OutputFile() {
  stream_.close();
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void OutputFile::fail(std::error_code cause) const {
  throw OutputError(fmt::format("cannot write {}: {}", path_, cause.message()));
}

void OutputFile::write(std::string_view bytes) {
  if (!stream_.write(bytes.data(), std::streamsize(bytes.size()))) fail(last_error());
}

void OutputFile::close() {
  if (stream_.is_open()) stream_.close();
  if (!stream_) fail(last_error());
}

void OutputFile::commit() {
  close();
  std::error_code error;
  if (!temporary_.empty()) fs::rename(temporary_, target_, error);
  if (error) fail(error);
  temporary_.clear();
}

void save_file(const std::string& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

void save_sidecars(const std::string& map_path, std::span<const Sidecar> sidecars) {
  std::vector<const Sidecar*> missing;
  for (const Sidecar& sidecar : sidecars) {
    const std::string path = path_from(map_path, sidecar.name);
    std::error_code error;
    if (!fs::exists(native_path(path), error)) {
      missing.push_back(&sidecar);
    } else if (!holds(path, sidecar.bytes)) {
      throw OutputError(
          fmt::format("cannot write {}: it needs {} beside it, and a different file has that name. "
                      "Move that file, or write the map to another folder",
                      map_path, path));
    }
  }
  for (const Sidecar* sidecar : missing)
    save_file(path_from(map_path, sidecar->name), sidecar->bytes);
}

void save_map(const MapContext& map, const std::string& path, const WriteOptions& options) {
  Written written;
  format_for_path(path).prepare(options)({map, path}, written);
  save_sidecars(path, written.sidecars);
  save_file(path, written.bytes);
}

}  // namespace mapstage
