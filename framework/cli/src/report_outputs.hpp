// Where the results of bench and search go.
#pragma once

#include <list>

#include "command.hpp"
#include "mapstage/save.hpp"

namespace mapstage::cli {

using TextSink = std::function<void(std::string_view)>;

struct ReportFormat {
  std::string name;
  /// Empty if its files are named by an option of its own name, and not by -o.
  std::string extension;
  /// Called once the work is done.
  std::function<void(const TextSink&)> write;
  /// Whether --format can send it to standard output.
  bool printable = true;
  /// Called before the work if the format is used, to check and read what it will need.
  std::function<void()> prepare = [] {};
};

/// Standard output in the format of --format, and the files of -o in those of their extensions.
class ReportOutputs {
 public:
  /// The first format is the default. Opens the files, so that a mistake shows before the work.
  ReportOutputs(const Arguments& arguments, std::vector<ReportFormat> formats);

  /// A long run's result must not be lost, so each output is tried before the first failure is
  /// thrown.
  void write();

 private:
  struct Target {
    Target(const ReportFormat& chosen, const std::string& path) : format(chosen), file(path) {}

    const ReportFormat& format;
    OutputFile file;
  };

  std::vector<ReportFormat> formats_;
  const ReportFormat* printed_;
  std::list<Target> targets_;
};

}  // namespace mapstage::cli
