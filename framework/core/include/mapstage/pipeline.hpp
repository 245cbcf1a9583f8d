// Stages in order: checked whole, once, and then run for any number of seeds.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "mapstage/condition.hpp"
#include "mapstage/config.hpp"
#include "mapstage/registry.hpp"

namespace mapstage {

/// A stage with its settings and layers bound.
struct Step {
  std::string id;
  About about;
  std::vector<LayerUse> layers;
  std::shared_ptr<const Stage> stage;
  /// Selects the stage's random stream.
  std::uint64_t stream = 0;
  /// How many layers the map has after it.
  std::size_t layer_count = 0;
  /// Whether the config pins an earlier revision.
  bool pinned = false;
  /// The promises that are repaired and checked after it, by their place in `Pipeline::promises`.
  std::vector<std::size_t> repairs{};
  /// By slot, the roles that layers have from this step on. A later step may give them others.
  std::vector<std::pair<std::size_t, Role>> roles{};

  /// The step that finds the plots of its group, if the group has any.
  std::optional<std::size_t> group{};
  /// Finds its own plots, within those.
  Division division{};
  bool is_group = false;
  bool sees_outside = false;
  /// For the stage that starts a map of its own in each plot, the size that it would give that map.
  std::optional<Size> own_size{};

  /// In an endless world, how far it looks. A group of sites speaks for its members.
  Reach reach{};
  /// For such a group, how many steps after it are its members.
  std::optional<std::size_t> site_members{};
  /// See `Declaration::seeks`.
  Seek seek{};
  std::string unfound{};

  /// The map's names of the layers that it creates or changes.
  std::vector<std::string> written() const;
};

/// All optional. They are called on the thread that runs the pipeline. Each step is reported
/// once: under retries, the attempt that passes is found first and then made again for them.
struct Hooks {
  /// Called with the step's index.
  std::function<void(std::size_t)> before_step;
  std::function<void(std::size_t, const MapContext&)> after_step;
  /// Returning true ends the run with Cancelled.
  std::function<bool()> cancelled;
};

/// Immutable, cheap to copy, and safe to run on many threads at once.
class Pipeline {
 public:
  /// Throws one ConfigError with every problem of the config. The registry need not outlive this.
  Pipeline(const Config& config, const Registry& registry);

  /// Throws GenerationError if this seed cannot work. Under `require` or `max_attempts`, a map that
  /// fails is made again from seeds derived from this one, but keeps this one as its own.
  MapContext run(const Seed& seed) const;
  /// The same into `map`, reusing its memory. After an error it holds a partly made map.
  void run(const Seed& seed, MapContext& map, const Hooks& hooks = {}) const;

  /// For an endless world, `run` makes one window: that of `frame`, moved so that its middle is the
  /// player's start. With this copy it makes the given one. For many windows of one seed, a `World`
  /// is much quicker. Throws ConfigError.
  Pipeline with_window(Rect window) const;
  /// The window that `with_window` gave, if any.
  const std::optional<Rect>& window() const { return window_; }
  bool is_endless() const { return frame_.endless; }

  const std::vector<Step>& steps() const { return steps_; }
  const Frame& frame() const { return frame_; }
  /// The layers of a finished map.
  const std::vector<LayerSpec>& layers() const { return layers_; }
  /// Gives a map's layers in these slots the rows that were declared for them.
  void put_first_rows(MapContext& map, std::size_t first = 0, std::size_t end = SIZE_MAX) const;

  const std::vector<PromiseSpan>& promises() const { return promises_; }

  /// The config's `seed:`.
  const std::optional<Seed>& seed() const { return seed_; }
  /// The path of the config's `tileset:`; empty for the built-in art.
  const std::string& tileset() const { return tileset_; }

  /// The config's `params:`, and the map's measures.
  Constants constants() const { return {resolved_["params"], frame_}; }
  /// The config's `require:`.
  const std::vector<Condition>& requirements() const { return requirements_; }
  /// Whether a seed may take several attempts.
  bool retries() const { return !is_endless() && (max_attempts_ > 1 || !requirements_.empty()); }

  /// The config with every default and revision written out. It builds the same pipeline again.
  const Value& resolved() const { return resolved_; }

  /// The JSON Schema of the top-level keys other than `stages`.
  static Value options_schema();

 private:
  friend class Steps;

  Pipeline() = default;
  /// Returns the conditions of `require`, which can be read only once the layers are known.
  Value::List declare_options(Settings& settings, Blueprint& blueprint);
  /// Whatever a stage throws becomes an error that names the stage and the seed.
  void run_step(std::size_t index, std::uint64_t source, MapContext& map, const Hooks& hooks,
                const Run::InWorld& world = {}) const;
  /// Runs every step once, drawing from `source`.
  void attempt(const Seed& seed, std::uint64_t source, MapContext& map, const Hooks& hooks) const;

  std::vector<Step> steps_;
  Frame frame_;
  std::vector<LayerSpec> layers_;
  std::shared_ptr<const Meanings> meanings_;
  std::vector<PromiseSpan> promises_;
  std::optional<Seed> seed_;
  std::string tileset_;
  std::vector<Condition> requirements_;
  int max_attempts_ = 1;
  Value resolved_;
  std::map<std::size_t, std::vector<Tile>> legends_;
  std::map<std::size_t, Records> first_rows_;
  std::optional<Rect> window_;
};

}  // namespace mapstage
