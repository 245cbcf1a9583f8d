#include "src/reading.hpp"

#include <memory>

namespace mapstage {

void check_count(std::uint64_t count, std::uint64_t limit, std::string_view things) {
  if (count > limit)
    throw ConfigError(fmt::format("there are more {} than the limit of {}", things, limit));
}

void check_nesting(std::size_t levels) {
  if (levels > max_nesting)
    throw ConfigError(
        fmt::format("this is nested deeper than the limit of {} levels", max_nesting));
}

bool is_past_limit(const ConfigError& error) {
  return error.problems().front().message.find(" the limit of ") != std::string::npos;
}

FileReader with_budget(FileReader files, std::size_t limit, std::string what) {
  return [files = std::move(files), limit, what = std::move(what),
          spent = std::make_shared<std::size_t>()](const std::string& path, std::size_t own_limit) {
    std::string bytes = *spent > limit ? std::string() : files(path, own_limit);
    *spent += bytes.size();
    if (*spent > limit) {
      throw ConfigError(
          fmt::format("{} are past the limit of {} MiB together", what, limit / mebibyte));
    }
    return bytes;
  };
}

}  // namespace mapstage
