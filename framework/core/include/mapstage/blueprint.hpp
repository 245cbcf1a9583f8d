// What is known of a map while its pipeline is built, from the stages so far.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "mapstage/expression.hpp"
#include "mapstage/meanings.hpp"
#include "mapstage/promise.hpp"

namespace mapstage {

/// A layer that is derived from all the layers of some roles, those that do not exist yet included.
struct Derivation {
  std::size_t slot = 0;
  std::vector<Role> roles;
  /// The id of the stage that derived it.
  std::string stage;
};

/// A promise, and the steps after which it must hold.
struct PromiseSpan {
  Promise promise;
  std::size_t first = 0;
  std::size_t end = SIZE_MAX;
};

/// A group whose first stage starts a map, and which so makes a map of its own in each plot.
struct Inset {
  /// The layers before this slot are the outer map's. The group shares their cells, but where it
  /// creates points or another list anew, it gets a layer of its own, whose name starts with this.
  std::size_t first_slot = 0;
  std::string prefix;
  /// Those layers, as under `layers:`.
  Value renames = Value::Table{};
};

struct Blueprint {
  /// Empty until a stage starts the map.
  std::optional<Frame> frame;
  std::vector<LayerSpec> layers;
  /// For each layer, the id of the stage that created it.
  std::vector<std::string> creators;
  std::vector<Derivation> derivations;
  /// By slot, the layers that a later stage may create anew. See `Declaration::provisional`.
  std::map<std::size_t, std::shared_ptr<bool>> provisional;
  /// By slot, what is wrong unless a later stage does so.
  std::map<std::size_t, Problem> stale;
  std::vector<PromiseSpan> promises;
  /// By slot and the name of a type. See `Declaration::notes`.
  std::map<std::pair<std::size_t, std::string>, std::shared_ptr<void>> notes;

  Meanings meanings;
  /// The config's `meanings:`, which win over those of a loaded map.
  Value own_meanings = Value::Table{};
  /// The tiles that stages say they draw, and whether every stage that draws has said so.
  std::set<std::string> tiles;
  bool tiles_known = true;
  /// By slot, the looks that stages say they draw.
  std::map<std::size_t, std::vector<Tile>> legends;
  /// By slot. See `Declaration::first_rows`.
  std::map<std::size_t, Records> first_rows;

  /// The config's `params:`.
  Value params = Value::Table{};
  Constants constants() const { return {params, frame}; }
};

}  // namespace mapstage
