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
    if (format.extension.empty()) continue;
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
  std::vector<std::pair<const ReportFormat*, std::string>> files;
  for (const std::string& path : arguments.all("output")) {
    if (path != "-") files.emplace_back(&format_of(formats_, path), path);
  }
  for (const ReportFormat& format : formats_) {
    const auto path = format.extension.empty() ? arguments.get(format.name) : std::nullopt;
    if (path == "-")
      throw ConfigError(fmt::format("to print these, give --format {}", format.name));
    if (path) files.emplace_back(&format, *path);
  }
  printed_->prepare();
  for (const auto& [format, path] : files) format->prepare();
  std::map<std::filesystem::path, const ReportFormat*> taken;
  for (const auto& [format, path] : files) {
    refuse_if_input(path);
    const auto whole_path = std::filesystem::absolute(native_path(path)).lexically_normal();
    if (taken.try_emplace(whole_path, format).first->second != format)
      throw ConfigError(fmt::format("two reports would go to {}: choose another name", path));
    targets_.emplace_back(*format, path);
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
    printed_->write(print);
    flush_output();
  });
  for (Target& target : targets_) {
    attempt([&] {
      target.format.write([&](std::string_view bytes) { target.file.write(bytes); });
      target.file.commit();
    });
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace mapstage::cli
