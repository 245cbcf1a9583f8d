// The stages, metrics, formats and meanings that a config can name. A plain value, filled by
// explicit calls.
#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "mapstage/metric.hpp"
#include "mapstage/stage.hpp"

namespace mapstage {

/// All that a stage declares when it is given no settings.
struct Description {
  /// The JSON Schema of its settings.
  Value settings;
  std::vector<LayerUse> layers;
  bool starts_map = false;
};

struct StageType : About {
  std::function<std::unique_ptr<Stage>(Declaration&)> make;

  Description describe(const Meanings& meanings = {}) const;
};

class Registry {
 public:
  template <class S>
  void add() {
    add(StageType{S::about(), [](Declaration& declaration) -> std::unique_ptr<Stage> {
                    return std::make_unique<S>(declaration);
                  }});
  }

  /// These throw ConfigError if the name is taken, or is not made of letters, digits and `_`.
  void add(StageType type);
  void add(Metric metric);
  void add(Format format);

  /// These throw ConfigError, with a suggestion, for an unknown name.
  const StageType& stage(std::string_view name, const Location& where = {}) const;
  const Metric& metric(std::string_view name, const Location& where = {}) const;
  /// Among the formats that can be written.
  const Format& format(std::string_view name) const;
  const Format& format_for_path(std::string_view path) const;

  /// Sorted by name.
  const std::vector<StageType>& stages() const { return stages_; }
  /// In the order added.
  const std::vector<Metric>& metrics() const { return metrics_; }
  const std::vector<Format>& formats() const { return formats_; }
  /// The names of the formats that can be written.
  std::vector<std::string> written_formats() const;

  /// What every config starts from.
  const Meanings& meanings() const { return meanings_; }
  Meanings& meanings() { return meanings_; }

 private:
  std::vector<StageType> stages_;
  std::vector<Metric> metrics_;
  std::vector<Format> formats_;
  Meanings meanings_;
};

}  // namespace mapstage
