// What a stage says about itself while it is constructed: its settings and the layers it uses.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "mapstage/files.hpp"
#include "mapstage/layers.hpp"
#include "mapstage/settings.hpp"

namespace mapstage {

/// Handles for layers, resolved when the pipeline is built. `Run::operator[]` opens them.
template <class T>
struct Reads {
  std::size_t slot = 0;
};
template <class T>
struct Writes {
  std::size_t slot = 0;
};

enum class Access { reads, reads_if_present, changes, changes_if_present, creates, adds_to };
inline constexpr std::array<std::string_view, 6> access_names{
    "reads", "reads if present", "changes", "changes if present", "creates", "creates or changes"};

struct LayerUse {
  /// As the stage calls it.
  std::string name;
  /// As the map calls it, after the config's `layers:`.
  std::string bound_name;
  Kind kind = Kind::tiles;
  Access access = Access::reads;
  /// Its index among the map's layers; none if it is absent.
  std::optional<std::size_t> slot;

  bool writes() const { return access != Access::reads && access != Access::reads_if_present; }
};

/// Whether a tile layer of this name holds things, whichever stage made it.
bool is_usual_thing_layer(std::string_view name);

/// What the stages so far have promised about the map.
struct Blueprint {
  /// Empty until a stage starts the map.
  std::optional<Frame> frame;
  std::vector<LayerSpec> layers;
  /// By slot, the layers that a later stage may create anew. See `Declaration::offer`.
  std::map<std::size_t, std::shared_ptr<bool>> offered;
  /// By slot, what is wrong unless a later stage takes up that offer.
  std::multimap<std::size_t, Problem> unless_remade;
  /// How many of the layers came from the stage that started the map.
  std::size_t starting_layers = 0;
  /// The slots of the layers that hold things. See `Declaration::holds_things`.
  std::set<std::size_t> things;
  /// Whether a stage places things.
  bool things_placed = false;
};

/// A stage is also constructed with no config, to learn its defaults and layers. It must then
/// declare everything, though `required` settings come back empty.
class Declaration : public Settings {
 public:
  /// `renames` is the config's `layers:` table.
  Declaration(Value given, Value renames, Blueprint& blueprint, FileReader files);

  template <class T>
  Reads<T> reads(std::string_view name) {
    return {use(name, kind_of<T>(), Access::reads).value_or(0)};
  }
  template <class T>
  Writes<T> changes(std::string_view name) {
    return {use(name, kind_of<T>(), Access::changes).value_or(0)};
  }
  /// The layer starts empty. It is an error if an earlier stage created it.
  template <class T>
  Writes<T> creates(std::string_view name) {
    return {use(name, kind_of<T>(), Access::creates).value_or(0)};
  }
  /// Creates the layer unless an earlier stage did.
  template <class T>
  Writes<T> adds_to(std::string_view name) {
    return {use(name, kind_of<T>(), Access::adds_to).value_or(0)};
  }
  template <class T>
  std::optional<Reads<T>> reads_if_present(std::string_view name) {
    const auto slot = use(name, kind_of<T>(), Access::reads_if_present);
    return slot ? std::optional(Reads<T>{*slot}) : std::nullopt;
  }
  template <class T>
  std::optional<Writes<T>> changes_if_present(std::string_view name) {
    const auto slot = use(name, kind_of<T>(), Access::changes_if_present);
    return slot ? std::optional(Writes<T>{*slot}) : std::nullopt;
  }

  /// The general form of the six above, for a kind known only at run time. Returns the slot.
  std::optional<std::size_t> use(std::string_view name, Kind kind, Access access);

  /// Lets a later stage create one of this stage's layers anew. By the time of `run` the flag says
  /// whether one does, and the layer must then be left empty.
  std::shared_ptr<const bool> offer(std::size_t slot);

  /// Says that a tile or points layer, if this stage created it, holds things that stand on the
  /// ground. Walls and road then remove those that they come on.
  void holds_things(std::size_t slot);
  /// Says so of all that this stage creates. Declaring `Ground::Layers` does this.
  void places_things();
  /// The names of such layers of one kind. Those of tiles start with the usual ones, present or
  /// not.
  std::vector<std::string> thing_layers(Kind kind) const;

  bool has_layer(std::string_view layer) const;
  bool is_offered(std::string_view layer) const;
  /// Whether the stage that started the map created this layer.
  bool came_with_map(std::string_view layer) const;

  /// Refuses a pipeline in which `layer` exists before this stage, unless it is offered and a later
  /// stage creates it anew. `otherwise` says what would go wrong.
  void must_precede(std::string_view layer, std::string_view otherwise);
  /// Likewise refuses a pipeline in which an earlier stage places things.
  void must_precede_placing(std::string_view otherwise);

  /// Sets the map's measures, which the first stage must do and no other may. The bounds grow to
  /// hold the playing area.
  void starts_map(Frame frame);
  /// Makes every layer cover this many cells around the playing area.
  void needs_margin(int cells);

  /// The map's size and cell size. A later stage may still widen the bounds.
  Frame frame() const;
  /// The layers created so far, in slot order.
  const std::vector<LayerSpec>& layers() const { return blueprint_.layers; }
  /// Reads files for the stage. Do so while it is constructed, never while it runs.
  const FileReader& files() const { return files_; }

  const std::vector<LayerUse>& uses() const { return uses_; }
  bool starts() const { return starts_; }

 private:
  std::optional<std::size_t> slot_of(std::string_view layer) const;

  Value renames_;
  Blueprint& blueprint_;
  FileReader files_;
  std::vector<LayerUse> uses_;
  /// The slots from this one on are those that this stage created.
  std::size_t first_own_slot_;
  bool starts_ = false;
  bool places_ = false;
};

}  // namespace mapstage
