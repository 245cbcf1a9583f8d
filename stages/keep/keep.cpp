// A map is first made as if nothing were kept. Only the pieces of kept cells that it shows
// otherwise are then worked round, so to lock what a seed has made changes nothing.
#include <fmt/format.h>

#include "keep/support/guard.hpp"
#include "mapstage/footprints.hpp"
#include "mapstage/keeper.hpp"
#include "mapstage/names.hpp"
#include "mapstage/promises.hpp"
#include "mapstage/registry.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/warning_stage.hpp"

namespace mapstage::stages {
namespace {

using keep::KeptMap;

/// Of each sort.
constexpr std::size_t most_warnings = 10;

/// What the map that is being made works round.
struct Held {
  const KeptMap* kept = nullptr;
};

/// Has a map made round some kept cells, while it lasts.
class Hold {
 public:
  Hold(MapContext& map, const KeptMap& kept) : map_(map) {
    map.scratch<KeptCells>() = kept.cells();
    map.scratch<Held>().kept = &kept;
  }
  Hold(const Hold&) = delete;
  Hold& operator=(const Hold&) = delete;
  ~Hold() {
    map_.scratch<KeptCells>() = {};
    map_.scratch<Held>() = {};
  }

 private:
  MapContext& map_;
};

class Keep final : public WarningStage, public Keeper {
 public:
  static About about() {
    return {std::string(keeper_stage), 1,
            "Has all other stages work round some cells. A config's top-level key keep adds it."};
  }

  explicit Keep(Declaration& declaration) : WarningStage(declaration) {
    const std::vector<keep::Item> items = keep::declare_items(declaration);
    declaration.keeps_promises();
    if (declaration.is_endless()) {
      declaration.reaches(0);
      declaration.reject("",
                         "an endless world cannot work round kept cells: remove keep, and "
                         "change the cells of the world once it is made");
    }
    if (declaration.is_confined())
      declaration.reject("", "kept cells belong to the whole map: use the top-level key keep");
    if (!declaration.ok() || !declaration.blueprint().frame) return;
    try {
      warn_of_unknown_tiles(items);
      warn_of_near_layers(items, &keep::Item::layer, Kind::tiles);
      warn_of_near_layers(items, &keep::Item::point, Kind::points);
      bool outside = false;
      listed_ = keep::draw(declaration, items, outside);
      if (outside) warn("some kept cells lie outside the playing area, and are left out");
      outlook_ = {declaration.layers(), declaration.blueprint().promises, {}};
      if (const Promise* symmetry = declaration.promised(symmetry_name);
          symmetry && is_square_enough(*symmetry))
        outlook_.mirror.emplace(declaration.frame(), SymmetryMode(symmetry->value), Cell{});
      whole_ = completed(listed_);
      if (const auto cell = first_cell(Footprints(whole_.map).strays))
        throw ConfigError(Violation{*cell, "symmetry has no room for a kept large thing"}.text());
    } catch (const ConfigError& error) {
      declaration.reject("cells", error);
    }
  }

  void run(Run& /*run*/) const override {}

  void find(MapContext& map, const std::function<void(bool)>& make,
            const std::function<void()>& found) const override {
    const std::optional<Mask> wrong = wrong_cells(map, make);
    if (wrong && is_empty(*wrong)) return found();
    const Mask all = listed_.all();
    Mask pieces(all.bounds());
    if (wrong) pieces.flood(all, *wrong);
    if (wrong && pieces != all) {
      const KeptMap part = completed(listed_.only(pieces));
      const Hold hold(map, part);
      if (const auto left = wrong_cells(map, make); left && is_empty(*left)) return found();
    }
    const Hold hold(map, whole_);
    try {
      make(true);
    } catch (const FinalError&) {
      throw;
    } catch (const GenerationError& error) {
      if (!wrong) throw;
      throw GenerationError(error.stage(), error.seed(), "with the kept cells, " + error.cause());
    }
    found();
  }

  void guard(const Step& step, std::size_t index, Run& run,
             const std::function<void()>& work) const override {
    const KeptMap* kept = run.scratch<Held>().kept;
    kept ? keep::guard_step(outlook_, *kept, step, index, run, work) : work();
  }

 private:
  /// A slip in a name would otherwise leave open ground where a lake was meant.
  void warn_of_unknown_tiles(std::span<const keep::Item> items) {
    const Meanings& meanings = declare().meanings();
    std::set<std::string> unknown;
    for (const keep::Item& item : items) {
      if (item.tile.empty() || same_name(item.tile, "none") || item.blocks ||
          meanings.find(item.tile) || unknown.size() == most_warnings ||
          !unknown.insert(item.tile).second)
        continue;
      const std::string hint = suggest(item.tile, names_of(meanings.all()));
      warn(fmt::format("nobody declared the kept tile {}, so it does not block: {}", item.tile,
                       hint.ends_with('?') ? hint : "add it to meanings, or give it blocks"));
    }
  }

  /// A slip would otherwise put a tower on a new layer, which neither blocks nor has art.
  void warn_of_near_layers(std::span<const keep::Item> items, std::string keep::Item::*key,
                           Kind kind) {
    std::vector<std::string> known;
    for (const LayerSpec& layer : declare().layers()) {
      if (layer.kind == kind && !is_helper(layer.role)) known.push_back(layer.name);
    }
    std::set<std::string> added;
    for (const keep::Item& item : items) {
      const std::string& name = item.*key;
      if (name.empty() || find_named(declare().layers(), name) ||
          declare().meanings().spec_of(name, kind).role != Role::other ||
          added.size() == most_warnings || !added.insert(name).second)
        continue;
      if (const std::string hint = suggest(name, known); hint.ends_with('?'))
        warn(fmt::format("no stage makes the kept layer {}, so it is a new one: {}", name, hint));
    }
  }

  /// Otherwise `symmetry` itself has reported a problem.
  bool is_square_enough(const Promise& symmetry) {
    const Size size = declare().frame().size;
    return SymmetryMode(symmetry.value) != SymmetryMode::quarter_turns || size.width == size.height;
  }

  KeptMap completed(KeptMap kept) const {
    kept.add_frames();
    if (outlook_.mirror) kept.add_images(*outlook_.mirror);
    return kept;
  }

  /// Makes a map, and gives the kept cells that it shows otherwise. Empty if it cannot be made.
  std::optional<Mask> wrong_cells(const MapContext& map,
                                  const std::function<void(bool)>& make) const {
    try {
      make(false);
    } catch (const MemoryError&) {
      throw;
    } catch (const GenerationError&) {
      return std::nullopt;
    }
    return listed_.differences(map);
  }

  keep::Outlook outlook_;
  KeptMap listed_;
  /// With the frames of its doors, and the images that symmetry needs.
  KeptMap whole_;
};

}  // namespace

void add_keep(Registry& registry) { registry.add<Keep>(); }

}  // namespace mapstage::stages
