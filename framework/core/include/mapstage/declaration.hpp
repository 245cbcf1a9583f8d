// What a stage says about itself while it is constructed: its settings and the layers it uses.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <typeinfo>
#include <vector>

#include "mapstage/blueprint.hpp"
#include "mapstage/format.hpp"
#include "mapstage/plot.hpp"
#include "mapstage/reach.hpp"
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
  /// Whether the stage uses it for its role or kind, and did not name it.
  bool implied = false;

  bool writes() const { return access != Access::reads && access != Access::reads_if_present; }
  bool may_create() const { return access == Access::creates || access == Access::adds_to; }
  bool is_optional() const {
    return access == Access::reads_if_present || access == Access::changes_if_present;
  }
};

/// A stage is also constructed with no config, to learn its defaults and layers. It must then
/// declare everything, though `required` settings come back empty.
class Declaration : public Settings {
 public:
  /// `given` has the stage's keys, `layers:` among them.
  /// A stage that is `confined` runs in plots.
  Declaration(const Value& given, Blueprint& blueprint, FileReader files,
              std::span<const Format> formats, bool confined = false, Inset* inset = nullptr);

  template <class T>
  Reads<T> reads(std::string_view name) {
    return {use(name, kind_of<T>(), Access::reads).value_or(0)};
  }
  template <class T>
  Writes<T> changes(std::string_view name) {
    return {use(name, kind_of<T>(), Access::changes).value_or(0)};
  }
  /// The layer starts empty. It is an error if an earlier stage created it. Without a role, it gets
  /// the one that is usual for its name.
  template <class T>
  Writes<T> creates(std::string_view name, std::optional<Role> role = {}) {
    return {use(name, kind_of<T>(), Access::creates, role).value_or(0)};
  }
  /// Creates the layer unless an earlier stage did.
  template <class T>
  Writes<T> adds_to(std::string_view name, std::optional<Role> role = {}) {
    return {use(name, kind_of<T>(), Access::adds_to, role).value_or(0)};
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

  /// The general forms of the six above, for a kind known only at run time. They return the slot.
  std::optional<std::size_t> use(std::string_view name, Kind kind, Access access,
                                 std::optional<Role> role = {});
  std::optional<std::size_t> use(const LayerSpec& spec, Access access);

  /// Declares an earlier layer by its slot. `access` is one of the two `if_present`.
  void use_slot(std::size_t slot, Access access);
  /// The same for every earlier layer of a role and kind, whatever it is called. Returns the slots.
  std::vector<std::size_t> use_all(Role role, Kind kind, Access access);

  /// The role of the tile and points layers that this stage creates, where they have no other.
  void default_role(Role role) { default_role_ = role; }
  /// Names a tile that the stage may draw on a layer, so that a config can be checked for it.
  void draws(std::size_t slot, const std::string& tile);
  /// The same for one look. Every window of an endless world has it in the layer's legend.
  void draws_look(std::size_t slot, const Tile& tile);
  /// The rows with which a layer of records starts, to add to. Every map has them, and so does
  /// every window of an endless world.
  Records& first_rows(Writes<Records> layer) { return blueprint_.first_rows[layer.slot]; }
  /// Adds the meanings that came with a loaded map.
  void add_meanings(const Meanings& meanings);

  // The order of stages follows from one rule: to change what a layer was derived from is an
  // error, unless that layer is made again.

  /// What this stage writes is derived from all the layers of these roles.
  void derives_from(std::initializer_list<Role> roles);
  /// The stage changes a layer so that what was derived from it no longer fits. Changing points
  /// or regions always does.
  void replaces(std::size_t slot) { replaced_.insert(slot); }
  /// The stage makes a derived layer again, or keeps it in step.
  void remakes(std::size_t slot) { remade_.insert(slot); }
  /// Lets a later stage create one of this stage's layers anew. By the time of `run` the flag says
  /// whether one does.
  std::shared_ptr<const bool> provisional(std::size_t slot);

  /// What the stages that use a layer tell each other of it: one T for each slot. A stage that
  /// keeps the pointer sees, by the time of `run`, what later stages have written there.
  template <class T>
  std::shared_ptr<T> notes(std::size_t slot) {
    std::shared_ptr<void>& kept = blueprint_.notes[{slot, typeid(T).name()}];
    if (!kept) kept = std::make_shared<T>();
    return std::static_pointer_cast<T>(kept);
  }

  void promises(Promise promise) { promises_.push_back(std::move(promise)); }
  /// The stage breaks no earlier promise, so none needs to be checked after it.
  void keeps_promises(bool keeps = true) { keeps_promises_ = keeps; }
  /// The earlier promise of this name, or null. It `holds` if no stage since may have broken it.
  const Promise* promised(std::string_view name) const;

  /// Sets the map's measures, which the first stage must do and no other may. The bounds grow to
  /// hold the playing area.
  void starts_map(Frame frame);
  /// Makes every layer cover this many cells around the playing area.
  void needs_margin(int cells);

  /// Makes the stage a group. Its members run in the plots of `division`, or if that is empty,
  /// wherever the group itself would. Its own `run` is not called.
  void divides(Division division) { division_ = std::move(division); }
  const std::optional<Division>& division() const { return division_; }
  /// Whether it runs in plots, whose sizes are not that of `frame`.
  bool is_confined() const { return confined_; }
  /// Whether a layer was created for the map that the stage's group starts in each plot.
  bool is_of_inset(std::size_t slot) const { return inset_ && slot >= inset_->first_slot; }

  /// In a plot, `walkable` normally ends at the plot's edge. This stage sees past it, as it must to
  /// tell whether it cuts a way off.
  void sees_outside() { sees_outside_ = true; }
  bool is_seeing_outside() const { return sees_outside_; }

  // An endless world refuses a stage that does not call `reaches`, except in a group of sites.

  /// False in such a group, where each site is a map of its own.
  bool is_endless() const { return blueprint_.frame && blueprint_.frame->endless; }
  /// What the stage does to a cell depends only on the cell's position, and on what earlier stages
  /// did within this many cells of it. See `Reach`.
  void reaches(int cells, int square = 1);
  /// Adds to that how far a selection looks. Of several calls, the widest counts.
  void looks_round(int cells) { endless_.looks = std::max(endless_.looks, cells); }
  /// The same for a tool that carries a change beyond the cells that the stage chose.
  void widens_reach(int cells) { endless_.spreads = std::max(endless_.spreads, cells); }
  /// In an endless world, rejects a setting. The message is "KEY: " and `what`, "needs the whole
  /// map", and the ways out, of which `instead` is the first.
  void needs_whole_map(std::string_view key, std::string_view what, std::string_view instead);
  /// In an endless world, the stage runs in these plots, each a finite map with a stream of its
  /// own.
  void runs_in(Division plots) { endless_.plots = std::move(plots); }
  /// In an endless world, this group builds each of its plots whole. None is larger than this.
  void builds_sites(Size largest) { endless_.site = largest; }
  /// Has an endless world searched once, square by square from (0, 0) outward, until `seek` finds a
  /// cell. `unfound` is the error if there is none. See `Run::InWorld`.
  void seeks(Seek seek, std::string unfound);

  /// What those calls said.
  struct Endless {
    std::optional<Reach> reach{};
    int looks = 0;
    int spreads = 0;
    Division plots{};
    std::optional<Size> site{};
    Seek seek{};
    std::string unfound{};
  };
  const Endless& endless() const { return endless_; }

  /// The map's size and cell size. A later stage may still widen the bounds.
  Frame frame() const;
  /// The layers created so far, in slot order.
  const std::vector<LayerSpec>& layers() const { return blueprint_.layers; }
  bool has_layer(std::string_view layer) const;
  /// The slot of the first layer of a role.
  std::optional<std::size_t> slot_of(Role role) const;
  const Meanings& meanings() const { return blueprint_.meanings; }
  const Blueprint& blueprint() const { return blueprint_; }
  /// Reads files for the stage. Do so while it is constructed, never while it runs.
  const Inputs& files() const { return files_; }

  const std::vector<LayerUse>& uses() const { return uses_; }
  /// The size that it gave to `starts_map`, if it did.
  const std::optional<Size>& starts() const { return starts_; }

  /// For the pipeline, once the stage is constructed: records what follows from all that it
  /// declared, and rejects an order of stages that would spoil the map.
  void close(const std::string& id, std::size_t step);

 private:
  std::optional<std::size_t> slot_of(std::string_view layer) const;
  /// The map's name for a layer.
  std::string bound_name(const LayerSpec& spec, Access access);
  /// How a stage of an inset creates a layer that the outer map has.
  Access share(const LayerSpec& spec, Access access);
  void meet_earlier(const LayerSpec& spec, std::size_t slot, Access access);
  void check_order(const std::string& id);
  void record_layers(const std::string& id);
  void record_promises(std::size_t step);

  Value renames_;
  Blueprint& blueprint_;
  Inputs files_;
  std::vector<LayerUse> uses_;
  /// The slots from this one on are those that this stage created.
  std::size_t first_own_slot_;
  /// By slot, the sources of its layers, as it calls them.
  std::map<std::size_t, std::vector<std::string>> sources_;
  std::vector<Role> source_roles_;
  std::set<std::size_t> replaced_;
  std::set<std::size_t> remade_;
  /// The slots whose tiles it has named.
  std::set<std::size_t> drawn_;
  std::vector<Promise> promises_;
  Role default_role_ = Role::other;
  bool keeps_promises_ = false;
  std::optional<Size> starts_;
  std::optional<Division> division_;
  Endless endless_;
  bool confined_;
  bool sees_outside_ = false;
  Inset* inset_;
};

}  // namespace mapstage
