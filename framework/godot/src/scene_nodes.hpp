// The nodes of a PackedScene, read without making any. So no script runs, and any thread may do it.
#pragma once

#include <map>
#include <vector>

#include "binding/variant.hpp"

namespace mapstage::godot {

struct SceneNode {
  /// From the root, as in "Rooms/Hall". That of the root is empty.
  std::string path;
  std::string name;
  /// An engine class.
  std::string type{};
  /// Those that differ from their defaults.
  std::map<std::string, Variant> properties{};

  /// Null if it has its default.
  Variant operator[](const std::string& property) const;
  /// The path of its parent.
  std::string parent() const;
};

/// Parents come before their children. What the scene inherits or instantiates is among them, as
/// the scene has changed it. Throws ConfigError past the limits.
std::vector<SceneNode> nodes_of(const Variant& scene);

/// The node at `path` and all below it, as if that were the root. Only one node need have the name
/// to be found by that alone. Throws ConfigError if there is none.
std::vector<SceneNode> branch_of(std::vector<SceneNode> nodes, const std::string& path);

}  // namespace mapstage::godot
