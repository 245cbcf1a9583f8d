// What a stage says will still be true of the finished map.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "mapstage/map_context.hpp"

namespace mapstage {

class Run;

/// Where a map breaks a rule or a promise, and how.
struct Violation {
  Cell cell;
  /// The cause and, where there is one, the mend.
  std::string what;

  std::string text() const {
    return "at (" + std::to_string(cell.x) + ", " + std::to_string(cell.y) + "), " + what;
  }
};

/// A later stage may break a promise if it writes a layer of one of its roles, and does not declare
/// `keeps_promises`. After the last such stage the pipeline repairs the promise, and fails the seed
/// if it still does not hold.
struct Promise {
  /// A later promise of the same name takes over.
  std::string name;
  std::vector<Role> roles;
  /// Empty for a promise that only ends the earlier one of its name.
  std::function<std::optional<Violation>(const MapContext&)> check{};
  std::function<void(Run&)> repair{};
  /// What later stages need in order to keep it, such as a width.
  int value = 0;
  /// False if the stage that makes it needs the repair too.
  bool holds = true;
  /// It simply ends at the next stage that writes a layer of its roles.
  bool lapses = false;
  /// A later stage that takes the promise over may set this to give the cells that it overwrites.
  /// Until then, the promise need not be kept on those.
  using Cells = std::function<Mask(const MapContext&)>;
  std::shared_ptr<Cells> overwritten = std::make_shared<Cells>();
};

}  // namespace mapstage
