#include "mapstage/save.hpp"

#include <fmt/format.h>

#include <atomic>
#include <cerrno>
#include <map>
#include <mutex>

namespace mapstage {

namespace fs = std::filesystem;

namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

/// The temporaries that exist. They are made, written and removed only under its lock.
struct Unfinished {
  std::mutex mutex;
  std::atomic<bool> abandoned = false;
  std::map<fs::path, std::ofstream*> files;
};

/// Never destroyed: a signal may come while the program exits.
Unfinished& unfinished() {
  static auto* const all = new Unfinished;
  return *all;
}

/// Takes no lock for a pipe, on which a write may wait without end.
std::unique_lock<std::mutex> lock_for(const fs::path& temporary) {
  if (temporary.empty()) return {};
  unfinished().abandoned.wait(true);
  return std::unique_lock(unfinished().mutex);
}

/// Chance keeps processes apart. It is drawn once, since that takes as long as saving a small map.
std::string temporary_name() {
  static const std::uint64_t process = Seed::fresh().number() << 32 | Seed::fresh().number();
  static std::atomic<std::uint64_t> count = 0;
  return fmt::format(".mapstage-{:x}-{}.part", process, ++count);
}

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
    temporary_ = target_.parent_path() / temporary_name();
  }
  const auto lock = lock_for(temporary_);
  stream_.open(temporary_.empty() ? target_ : temporary_, std::ios::binary);
  if (!stream_) fail(last_error());
  if (!temporary_.empty()) unfinished().files[temporary_] = &stream_;
  if (fs::is_regular_file(old)) fs::permissions(temporary_, old.permissions(), error);
}

OutputFile::~OutputFile() {
  if (temporary_.empty()) return;
  const auto lock = lock_for(temporary_);
  stream_.close();
  std::error_code ignored;
  fs::remove(temporary_, ignored);
  unfinished().files.erase(temporary_);
}

void OutputFile::fail(std::error_code cause) const {
  throw OutputError(fmt::format("cannot write {}: {}", path_, cause.message()));
}

void OutputFile::write(std::string_view bytes) {
  // In pieces, so that a large map can be abandoned midway.
  for (std::size_t done = 0; done < bytes.size(); done += mebibyte) {
    const std::string_view piece = bytes.substr(done, mebibyte);
    const auto lock = lock_for(temporary_);
    if (!stream_.write(piece.data(), std::ssize(piece))) fail(last_error());
  }
}

void OutputFile::close() {
  const auto lock = lock_for(temporary_);
  if (stream_.is_open()) stream_.close();
  if (!stream_) fail(last_error());
}

void OutputFile::commit() {
  close();
  if (temporary_.empty()) return;
  const auto lock = lock_for(temporary_);
  std::error_code error;
  fs::rename(temporary_, target_, error);
  if (error) fail(error);
  unfinished().files.erase(temporary_);
  temporary_.clear();
}

void abandon_output_files() {
  unfinished().abandoned = true;
  unfinished().mutex.lock();
  for (const auto& [path, stream] : unfinished().files) {
    stream->close();  // Windows removes no open file.
    std::error_code ignored;
    fs::remove(path, ignored);
  }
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

void save_map(const MapContext& map, const std::string& path, const WriteOptions& options,
              const Registry& registry) {
  Written written;
  registry.format_for_path(path).prepare(options)({map, path}, written);
  save_sidecars(path, written.sidecars);
  save_file(path, written.bytes);
}

}  // namespace mapstage
