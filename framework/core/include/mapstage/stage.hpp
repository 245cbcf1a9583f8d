// The header that a stage's author includes.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "mapstage/declaration.hpp"
#include "mapstage/map_context.hpp"

namespace mapstage {

/// A number that no other cell has.
constexpr std::uint64_t place_key(Cell cell) {
  return std::uint64_t{std::uint32_t(cell.y)} << 32 | std::uint32_t(cell.x);
}

/// One stage's turn on one map.
class Run {
 public:
  Run(MapContext& map, const std::string& stage_id, Random random,
      const std::function<bool()>& cancelled, bool pinned = false)
      : map_(map),
        stage_id_(stage_id),
        random_(random),
        first_random_(random),
        cancelled_(cancelled),
        pinned_(pinned) {}

  template <class T>
  const T& operator[](Reads<T> handle) const {
    return std::get<T>(layer(handle.slot).data);
  }
  template <class T>
  T& operator[](Writes<T> handle) const {
    return std::get<T>(layer(handle.slot).data);
  }
  /// Null if the layer is absent.
  template <class Handle>
  auto* operator[](const std::optional<Handle>& handle) const {
    return handle ? &(*this)[*handle] : nullptr;
  }
  /// The layer in a slot that `Declaration::use` gave.
  Layer& layer(std::size_t slot) const { return map_.layers()[slot]; }

  /// The whole map, for work that goes by role. Change only the layers that the stage declared.
  MapContext& map() const { return map_; }

  /// The first cell of a points layer, such as a spawn. Fails the run if the layer is empty.
  Cell first_point(Reads<Points> handle) const;

  const Frame& frame() const { return map_.frame(); }
  /// The cells to work on: those of the playing area or, under `within` or `each`, of the plot.
  Mask area() const;
  bool is_confined() const { return plot_.whole != nullptr; }

  /// Where a turn in a plot stands.
  struct InPlot {
    /// The turn on the whole map. Null for that turn itself.
    const Run* whole = nullptr;
    const Mask* cells = nullptr;
    /// Where the cell (0, 0) lies on the whole map.
    Cell origin{};
    bool alone = false;
  };
  const InPlot& plot() const { return plot_; }
  /// The turn on the whole map, which outside a plot is this one.
  const Run& whole() const { return plot_.whole ? *plot_.whole : *this; }
  /// For the pipeline: the same turn in one of its plots, with a stream of its own.
  Run in_plot(MapContext& map, const InPlot& plot, std::uint64_t key) const;
  /// What `make` returned when this turn first asked for `key`. Plots share work in this way.
  template <class Make>
  const auto& once(const void* key, Make make) const {
    using Result = decltype(make());
    std::shared_ptr<const void>& kept = kept_[key];
    if (!kept) kept = std::make_shared<const Result>(make());
    return *static_cast<const Result*>(kept.get());
  }

  /// Where a turn in an endless world stands.
  struct InWorld {
    Rect wanted;
    /// What the stage's `Declaration::seeks` found. Empty if that cannot be near.
    std::optional<Cell> found{};
  };
  void set_in_world(const InWorld& world) { world_ = world; }
  const InWorld& in_world() const { return world_; }
  /// The cells that must come out right. In an endless world, the playing area is wider by at least
  /// the stage's reach, and what the stage does out there is thrown away.
  Rect wanted() const { return frame().endless ? world_.wanted : frame().area(); }

  /// This stage's own stream, derived from the seed and the stage's id.
  Random& random() { return random_; }
  /// Another stream for each `key`, which does not depend on what was drawn from `random`.
  Random side_stream(std::uint64_t key) const { return Random(Random(first_random_).next(), key); }
  /// A stream for each cell. In an endless world, whatever is drawn for a place must come from
  /// here.
  Random random_at(Cell cell) const { return side_stream(place_key(cell)); }

  /// Working memory that is kept from map to map. See `Scratch`.
  template <class T>
  T& scratch() const {
    return map_.scratch<T>();
  }

  /// Call this now and then in a long loop. It throws Cancelled if the host wants the run to end.
  void checkpoint() const {
    if (cancelled_ && cancelled_()) throw Cancelled();
  }

  /// Ends the run with a GenerationError. Name the cause and the mend.
  [[noreturn]] void fail(std::string cause) const;

  /// Whether the config pins an earlier revision of the stage. See `About::oldest_revision`.
  bool is_pinned() const { return pinned_; }
  /// Says that this map is not the one that earlier revisions made, which fails the run if the
  /// config pins one of those. `fault` says what they did.
  void corrects(std::string_view fault) const;

 private:
  MapContext& map_;
  const std::string& stage_id_;
  Random random_;
  Random first_random_;
  const std::function<bool()>& cancelled_;
  bool pinned_;
  InPlot plot_;
  InWorld world_;
  mutable std::map<const void*, std::shared_ptr<const void>> kept_;
};

struct About {
  std::string name;
  /// Raised whenever the same settings and seed start to give a different map.
  int revision = 1;
  std::string summary;
  /// The oldest revision that a config may pin. Its maps are still made, except those for which
  /// the stage calls `Run::corrects`.
  int oldest_revision = revision;
};

/// A step of a pipeline. A stage has a static `About about()`, and declares each setting and layer
/// in the initialiser of the member that holds it:
///
///     int count_ = declare().setting("count", Integer{0, 100}, 8, "How many towers.");
///     Writes<Points> towers_ = declare().creates<Points>("towers");
class Stage {
 public:
  explicit Stage(Declaration& declaration) : declaration_(&declaration) {}
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  virtual ~Stage() = default;

  /// Const, because one pipeline serves many threads.
  virtual void run(Run& run) const = 0;

  /// For the pipeline. A plugin has its own copy of the library, and so its own `thread_limit`.
  /// This is virtual so that it sets that one.
  virtual void run_on(int threads, Run& run) const;

 protected:
  /// Only for use while the stage is constructed.
  Declaration& declare() { return *declaration_; }

 private:
  Declaration* declaration_;
};

}  // namespace mapstage
