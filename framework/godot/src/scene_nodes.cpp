#include "scene_nodes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mapstage/errors.hpp"
#include "mapstage/names.hpp"

namespace mapstage::godot {
namespace {

constexpr int deepest_scene = 32;
constexpr int max_nodes = 200'000;

std::string joined(const std::string& parent, const std::string& child) {
  return parent.empty() || child.empty() ? parent + child : fmt::format("{}/{}", parent, child);
}

class Flattener {
 public:
  /// The scene's root is the node at `root`.
  void add(const Variant& scene, const std::string& root, int depth) {
    if (depth > deepest_scene)
      throw ConfigError(
          fmt::format("scenes are nested deeper than the limit of {}", deepest_scene));
    const Variant state = scene.call("get_state");
    for (int index = 0, count = state.call("get_node_count").as<int>(); index < count; ++index) {
      if (++seen_ > max_nodes)
        throw ConfigError(fmt::format("the scene has more nodes than the limit of {}", max_nodes));
      // The engine gives "." or "./Rooms/Hall".
      std::string own = state.call("get_node_path", index).text();
      if (own == "." || own.starts_with("./")) own.erase(0, 2);
      const std::string path = joined(root, own);
      const auto [place, is_new] = places_.try_emplace(path, nodes.size());
      if (is_new) nodes.push_back({path, state.call("get_node_name", index).text()});
      if (const Variant inner = state.call("get_node_instance", index)) add(inner, path, depth + 1);
      read(state, index, nodes[place->second]);
    }
  }

  std::vector<SceneNode> nodes;

 private:
  static void read(const Variant& state, int index, SceneNode& node) {
    if (std::string type = state.call("get_node_type", index).text(); !type.empty())
      node.type = std::move(type);
    for (int i = 0, count = state.call("get_node_property_count", index).as<int>(); i < count;
         ++i) {
      node.properties[state.call("get_node_property_name", index, i).text()] =
          state.call("get_node_property_value", index, i);
    }
  }

  std::map<std::string, std::size_t> places_;
  int seen_ = 0;
};

std::string path_of(const std::vector<SceneNode>& nodes, const std::string& name) {
  if (std::ranges::count(nodes, name, &SceneNode::path) > 0) return name;
  const auto count = std::ranges::count(nodes, name, &SceneNode::name);
  if (count == 0) {
    std::vector<std::string> known;
    for (const SceneNode& node : nodes) {
      if (!node.path.empty())
        known.push_back(name.find('/') == std::string::npos ? node.name : node.path);
    }
    throw ConfigError(fmt::format("the scene has no node {}: {}", name, suggest(name, known)));
  }
  const std::string& path = std::ranges::find(nodes, name, &SceneNode::name)->path;
  if (count == 1) return path;
  throw ConfigError(
      fmt::format("several nodes are called {}: give its path, as in {}", name, path));
}

}  // namespace

Variant SceneNode::operator[](const std::string& property) const {
  const auto found = properties.find(property);
  return found == properties.end() ? Variant() : found->second;
}

std::string SceneNode::parent() const {
  const std::size_t slash = path.rfind('/');
  return path.substr(0, slash == std::string::npos ? 0 : slash);
}

std::vector<SceneNode> nodes_of(const Variant& scene) {
  Flattener flattener;
  flattener.add(scene, "", 0);
  return std::move(flattener.nodes);
}

std::vector<SceneNode> branch_of(std::vector<SceneNode> nodes, const std::string& path) {
  const std::string root = path_of(nodes, path);
  if (root.empty()) return nodes;
  const std::string prefix = root + '/';
  std::erase_if(nodes, [&](const SceneNode& node) {
    return node.path != root && !node.path.starts_with(prefix);
  });
  for (SceneNode& node : nodes) node.path.erase(0, prefix.size());
  return nodes;
}

}  // namespace mapstage::godot
