#include "mapstage/registry.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mapstage/names.hpp"

namespace mapstage {
namespace {

template <class Items>
void check_new_name(const Items& items, const std::string& name, std::string_view what) {
  if (name.empty() || lower_case(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") !=
                          std::string::npos) {
    throw ConfigError(
        fmt::format("\"{}\" cannot name a {}: use letters, digits and _", name, what));
  }
  if (find_named(items, name)) {
    throw ConfigError(
        fmt::format("a {} named {} is already registered: rename one of the two", what, name));
  }
}

template <class Items>
const auto& look_up(const Items& items, std::string_view name, std::string_view what,
                    const Location& where) {
  if (const auto* item = find_named(items, name)) return *item;
  throw ConfigError(fmt::format("unknown {} {}: {}", what, name, suggest(name, names_of(items))),
                    where);
}

}  // namespace

Description StageType::describe(const Meanings& meanings) const {
  Blueprint blueprint{.meanings = meanings};
  const FileReader no_files = [](const std::string& path, std::size_t) -> std::string {
    throw ConfigError(path + " is not read to describe a stage");
  };
  Declaration declaration({}, blueprint, no_files, {});
  try {
    make(declaration);
  } catch (const std::exception&) {
    // What it declared so far still describes it. Using it in a pipeline reports the error.
  }
  return {declaration.schema(), declaration.uses(), declaration.starts().has_value()};
}

void Registry::add(StageType type) {
  check_new_name(stages_, type.name, "stage");
  const auto later = std::find_if(stages_.begin(), stages_.end(),
                                  [&](const StageType& other) { return other.name > type.name; });
  stages_.insert(later, std::move(type));
}

void Registry::add(Metric metric) {
  check_new_name(metrics_, metric.name, "metric");
  metrics_.push_back(std::move(metric));
}

void Registry::add(Format format) {
  check_new_name(formats_, format.name, "format");
  formats_.push_back(std::move(format));
}

const StageType& Registry::stage(std::string_view name, const Location& where) const {
  return look_up(stages_, name, "stage", where);
}

const Metric& Registry::metric(std::string_view name, const Location& where) const {
  return look_up(metrics_, name, "metric", where);
}

std::vector<std::string> Registry::written_formats() const {
  std::vector<std::string> names;
  for (const Format& format : formats_) {
    if (format.prepare) names.push_back(format.name);
  }
  return names;
}

const Format& Registry::format(std::string_view name) const {
  if (const Format* format = find_named(formats_, name); format && format->prepare) return *format;
  throw ConfigError(fmt::format("unknown format {}: {}", name, suggest(name, written_formats())));
}

const Format& Registry::format_for_path(std::string_view path) const {
  const std::string extension = extension_of(path);
  std::vector<std::string> known;
  for (const std::string& name : written_formats()) {
    for (const std::string& candidate : format(name).extensions) {
      if (candidate == extension) return format(name);
      known.push_back("." + candidate);
    }
  }
  throw ConfigError(fmt::format("the extension of {} names no format: {}", path,
                                suggest("." + extension, known)));
}

}  // namespace mapstage
