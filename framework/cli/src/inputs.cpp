#include "inputs.hpp"

#include <fmt/format.h>

#include <mutex>
#include <set>

#include "mapstage/errors.hpp"
#include "mapstage/files.hpp"

namespace mapstage::cli {
namespace {

/// Writers read images on many threads.
std::mutex mutex;
std::set<std::string> inputs;

}  // namespace

std::string read_input(const std::string& path, std::size_t limit) {
  note_input(path);
  return read_disk_file(path, limit);
}

void note_input(const std::string& path) {
  const std::scoped_lock lock(mutex);
  inputs.insert(path);
}

void refuse_if_input(const std::string& path) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  // Saving makes missing folders, after which "new/../a.tmx" is a.tmx.
  const fs::path target = fs::weakly_canonical(native_path(path), ignored);
  if (!fs::is_regular_file(target, ignored)) return;
  const std::scoped_lock lock(mutex);
  for (const std::string& input : inputs) {
    if (fs::equivalent(target, native_path(input), ignored)) {
      throw ConfigError(fmt::format(
          "cannot write {}: that would replace {}, which this run reads. Choose another name", path,
          input));
    }
  }
}

}  // namespace mapstage::cli
