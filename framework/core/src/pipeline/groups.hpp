// Gives a step its place in a group, and its own `within`.
#pragma once

#include "assembler.hpp"

namespace mapstage {

class Groups {
 public:
  /// Sets `step.group` from the step's id. Returns the inset that it is part of, or null. Throws
  /// ConfigError if the id names no earlier group.
  Inset* join(Step& step, const StageType& type, const Assembly& so_far, const Location& where);

 private:
  /// By the id of the group, in lower case.
  std::map<std::string, Inset> insets_;
};

/// What the key `within` of a stage declares.
struct Within {
  Value resolved{};
  std::vector<LayerUse> layers{};
  std::vector<Problem> problems{};
  /// See `Declaration::looks_round`.
  int looks = 0;
};

/// Takes `within` out of a stage's keys, unless it is a setting of the stage's own, and gives the
/// step the division that a group with that key has.
Within take_within(Value& keys, const StageType& type, Step& step, const Config& config,
                   const Registry& registry, Blueprint& blueprint, Inset* inset);

}  // namespace mapstage
