#pragma once

#include <string>
#include <vector>

#include "mapstage/stage.hpp"

namespace mapstage {

/// A stage that may find, while it is constructed, something that is allowed but seldom meant.
/// `warnings_of` gathers these.
class WarningStage : public Stage {
 public:
  using Stage::Stage;

  const std::vector<std::string>& warnings() const { return warnings_; }

 protected:
  void warn(std::string message) { warnings_.push_back(std::move(message)); }

 private:
  std::vector<std::string> warnings_;
};

}  // namespace mapstage
