#include "report_outputs.hpp"

#include <fmt/format.h>

#include "console.hpp"
#include "inputs.hpp"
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

ReportOutputs::ReportOutputs(const Arguments& arguments, std::vector<ReportFormat> formats)
    : formats_(std::move(formats)),
      printed_(&printable_named(formats_, arguments.get("format").value_or(formats_[0].name))) {
  std::vector<std::string> paths = arguments.all("output");
  std::erase(paths, "-");
  printed_->prepare();
  for (const std::string& path : paths) format_of(formats_, path).prepare();
  for (const std::string& path : paths) {
    refuse_if_input(path);
    targets_.emplace_back(format_of(formats_, path), path);
  }
}

void ReportOutputs::write() {
  std::exception_ptr failure;
  const auto attempt = [&](const auto& work) {
    try {
      work();
    } catch (const std::exception&) {
      if (!failure) failure = std::current_exception();
    }
  };
  attempt([&] {
    print(printed_->write());
    flush_output();
  });
  for (Target& target : targets_) {
    attempt([&] {
      target.file.write(target.format.write());
      target.file.commit();
    });
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace mapstage::cli
