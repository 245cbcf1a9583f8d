#include "surveying.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mapstage/names.hpp"

namespace mapstage::cli {
namespace {

const ReportFormat& printable_named(const std::vector<ReportFormat>& formats,
                                    const std::string& name) {
  std::vector<std::string> names;
  for (const ReportFormat& format : formats) {
    if (format.printable) names.push_back(format.name);
    if (!same_name(format.name, name)) continue;
    if (format.printable) return format;
    throw ConfigError(
        fmt::format("{} goes only to a file: give -o NAME.{}", name, format.extension));
  }
  throw ConfigError(fmt::format("unknown format {}: {}", name, suggest(name, names)));
}

const ReportFormat& format_of(const std::vector<ReportFormat>& formats, const std::string& path) {
  std::string extensions;
  for (const ReportFormat& format : formats) {
    if (format.extension == extension_of(path)) return format;
    extensions += (extensions.empty() ? "." : ", .") + format.extension;
  }
  throw ConfigError(
      fmt::format("cannot tell the format of {}: end its name in one of {}", path, extensions));
}

}  // namespace

WatchedSurvey::WatchedSurvey(SeedRange seeds, int jobs, double maps_a_seed)
    : progress_(seeds.count() * maps_a_seed),
      survey_{seeds, jobs,
              [this, maps_a_seed](double done) { progress_.advance(done * maps_a_seed); },
              interrupted} {
  catch_interrupt();
}

ReportOutputs::ReportOutputs(const Arguments& arguments, std::vector<ReportFormat> formats)
    : formats_(std::move(formats)),
      printed_(&printable_named(formats_, arguments.get("format").value_or(formats_[0].name))) {
  for (const std::string& path : arguments.all("output")) {
    if (path != "-") targets_.emplace_back(format_of(formats_, path), path);
  }
}

bool ReportOutputs::uses(std::string_view format) const {
  return printed_->name == format ||
         std::any_of(targets_.begin(), targets_.end(),
                     [&](const Target& target) { return target.format.name == format; });
}

void ReportOutputs::write() {
  // Printed first: a long run's result must not be lost to a full disk.
  print(printed_->write());
  for (Target& target : targets_) {
    target.file.write(target.format.write());
    target.file.commit();
  }
  flush_output();
}

}  // namespace mapstage::cli
