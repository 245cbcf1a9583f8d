// Draws a plan: a main path, then loops, then branches, then the special roles.
#pragma once

#include "mapstage/count.hpp"
#include "rooms/support/casting.hpp"

namespace mapstage::stages::rooms {

enum class Spot { anywhere, dead_end, main_path, off_main_path };
inline constexpr std::array<std::string_view, 4> spot_names{"anywhere", "dead_end", "main_path",
                                                            "off_main_path"};

struct RoleRule {
  std::string role;
  Count count;
  int min_depth = 0;
  int max_depth = 0;
  Spot spot = Spot::anywhere;
};

struct PlanRules {
  Count rooms;
  /// These two are left to the plan if they are not given.
  std::optional<Count> main_path;
  std::optional<Count> branches;
  Count loops;
  /// The roles of the main path's last rooms.
  std::vector<std::string> finish;
  std::vector<RoleRule> special;
};

/// A planar plan in which every room has a template. Throws ConfigError, naming what stood in the
/// way most often.
RoomGraph random_plan(const PlanRules& rules, std::span<const TemplateSpec> specs, Random& random);

}  // namespace mapstage::stages::rooms
