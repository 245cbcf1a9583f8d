// What the bench and search commands share.
#pragma once

#include <list>

#include "command.hpp"
#include "console.hpp"
#include "mapstage/save.hpp"
#include "mapstage/survey.hpp"

namespace mapstage::cli {

/// The exit status after Ctrl-C, as shells have it.
inline constexpr int interrupted_status = 130;

/// A survey that shows its progress, and that Ctrl-C ends in good order. A second Ctrl-C ends the
/// program. `maps_a_seed` is for the rate shown.
class WatchedSurvey {
 public:
  WatchedSurvey(SeedRange seeds, int jobs, double maps_a_seed = 1);

  const Survey& survey() const { return survey_; }

 private:
  Progress progress_;
  Survey survey_;
};

struct ReportFormat {
  std::string name;
  std::string extension;
  /// Called once the work is done.
  std::function<std::string()> write;
  /// Whether --format can send it to standard output.
  bool printable = true;
};

/// Standard output in the format of --format, and the files of -o in those of their extensions.
class ReportOutputs {
 public:
  /// The first format is the default. Opens the files, so that a mistake shows before the work.
  ReportOutputs(const Arguments& arguments, std::vector<ReportFormat> formats);

  bool uses(std::string_view format) const;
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
