#include <fmt/format.h>

#include <mutex>

#include "ground/support/loaded_map.hpp"
#include "ground/support/misread.hpp"
#include "mapstage/footprints.hpp"
#include "mapstage/promises.hpp"
#include "mapstage/registry.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/things.hpp"
#include "mapstage/warning_stage.hpp"

namespace mapstage::stages {
namespace {

constexpr std::array<std::string_view, 2> spawn_names{"enemy_start", "player_start"};

class Load final : public WarningStage {
 public:
  static About about() {
    return {"load", 2,
            "Starts from a drawing, in place of parameters and grass: a text grid, a Moving AI "
            ".map, a PNG, a Tiled map or one of our JSON maps.",
            1};
  }

  explicit Load(Declaration& declaration) : WarningStage(declaration) {
    std::optional<Drawing> drawing = read();
    Frame frame = drawing ? frame_of(*drawing) : declaration.frame();
    frame.cell_size = cell_size_.value_or(frame.cell_size);
    declaration.starts_map(frame);
    if (declaration.is_confined())
      declaration.reject("", "load makes a whole map: stamp a drawing on a part with prefab");

    const Place place{frame};
    const auto spawn = [&](std::string_view key, std::string_view what, std::string_view side) {
      return declaration.optional(
          key, place,
          fmt::format("{} Left out, it is the drawing's, or else open ground on the {}.", what,
                      side));
    };
    const std::array spawns{spawn(spawn_names[0], "Where enemies enter.", "left"),
                            spawn(spawn_names[1], "Where the player starts.", "right")};
    const auto top_left = declaration.optional(
        "road_top_left", place,
        "One corner of the area in which waypoints are drawn. Left out, it is the drawing's "
        "road_area, or else the whole map.");
    const auto bottom_right =
        declaration.optional("road_bottom_right", place, "The opposite corner, which is included.");

    if (!drawing) {
      // After a file that cannot be read, no layer is known, and later stages raise no false alarm.
      if (!path_ && !rows_) declare_usual_layers();
      return;
    }
    try {
      take(*std::move(drawing), spawns);
    } catch (const ConfigError& error) {
      declaration.reject(path_ ? "file" : "rows", error);
      return;
    }
    const std::array<bool, 2> defaulted = place_spawns(spawns);
    if (declaration.ok()) prepare_free();
    if (top_left || bottom_right) {
      const Cell last{frame.size.width - 1, frame.size.height - 1};
      layer_in<Regions>(map_, "road_area") = {
          {Rect::spanning(top_left.value_or(Cell{}), bottom_right.value_or(last))}};
    }
    declaration.add_meanings(map_.meanings());
    for (const Layer& layer : map_.layers()) declare_layer(layer);
    if (declaration.ok()) declare_promises(defaulted, spawns[0] || spawns[1]);
  }

  void run(Run& run) const override {
    if (!corrected_.empty()) run.corrects(corrected_);
    // Only now is it known what later stages make anew, and how wide they make the bounds.
    std::call_once(fitted_, [&] { fit(run.frame()); });
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      if (!is_art(map_.layers()[i])) run.layer(slots_[i]).data = map_.layers()[i].data;
    }
  }

 private:
  using Spawns = std::array<std::optional<Cell>, 2>;

  /// Its rows are declared, since later stages may add the art of their own drawings.
  static bool is_art(const Layer& layer) {
    return layer.name == drawn_layer && layer.kind() == Kind::records;
  }

  void fit(const Frame& frame) const {
    std::set<std::string> remade;
    for (const auto& [name, flag] : provisional_) {
      if (*flag) remade.insert(name);
    }
    forget(map_, remade);
    if (Mask* free = map_.mask(Role::free); free && !remade.empty()) {
      *free = free_cells();
      // `free_cells` narrows this to what is walkable by then, and a stage between may dig.
      const auto is_free = [&](const std::string& name) { return map_.find<Mask>(name) == free; };
      if (std::ranges::any_of(remade, is_free)) *free |= playing_area(map_.frame()) -= walkable();
    }
    if (frame.bounds != map_.frame().bounds) widen(map_, frame);
  }

  /// Empty after a problem, which is recorded.
  std::optional<Drawing> read() {
    if (path_.has_value() == rows_.has_value() && declare().ok()) {
      declare().reject("rows", path_ ? "give file or rows, not both"
                                     : "the key file is missing: name the drawing to start from");
    }
    try {
      if (declare().ok()) {
        return path_ ? read_drawing({*path_, declare().files(), legend_})
                     : parse_rows(*rows_, legend_, declare().meanings());
      }
    } catch (const ConfigError& error) {
      declare().reject(path_ ? "file" : "rows", error);
    }
    return std::nullopt;
  }

  static Frame frame_of(const Drawing& drawing) {
    const auto* grid = std::get_if<Grid>(&drawing);
    return grid ? Frame{grid->size} : std::get<MapFile>(drawing).map.frame();
  }

  /// Makes the drawing a map that has ground and `walkable`.
  void take(Drawing drawing, const Spawns& spawns) {
    if (const auto* grid = std::get_if<Grid>(&drawing)) {
      std::vector<Cell> given;
      for (const std::optional<Cell>& spawn : spawns) {
        if (spawn) given.push_back(*spawn);
      }
      check_footprints(*grid, declare().meanings());
      map_ = layers_of(*grid, declare().meanings(), ground_, given);
      if (!is_empty((playing_area(map_.frame()) -= tiled_cells(map_)) -= walkable()))
        corrected_ = "the blank round a drawing was ground";
      return;
    }
    auto& file = std::get<MapFile>(drawing);
    map_ = std::move(file.map);
    ours_ = file.ours;
    // A JSON map holds what was read when it was made.
    if (extension_of(*path_) != "json" || !ours_)
      corrected_ = misread(map_, ours_ ? "none" : ground_);
    // A scene's tiles have meanings, while Tiled's may be no more than pictures.
    const bool is_from_tiled = !ours_ && map_.find_layer(drawn_layer);
    Mask bare = playing_area(map_.frame());
    if (!is_from_tiled) mark(bare, map_, Role::ground, false);
    if (!ours_) lay_ground(map_, std::move(bare), ground_);
    if (!map_.mask(Role::walkable))
      layer_in<Mask>(map_, "walkable") = playing_area(map_.frame()) -= blocked_by_tiles(map_);
    if (is_from_tiled && !given_legend_ && is_empty(playing_area(map_.frame()) -= walkable())) {
      warn(
          fmt::format("nothing in {} blocks, so spawns and roads may lie anywhere. In Tiled, give "
                      "the layers or "
                      "tiles that block the property `blocks`, or name them here, as in legend: "
                      "{{Sea: {{blocks: "
                      "true}}}}. If all of it is open, say so with legend: {{}}",
                      path_.value_or("")));
    }
  }

  const Mask& walkable() const { return *map_.mask(Role::walkable); }

  void declare_usual_layers() {
    declare().creates<Tiles>("grass");
    declare().creates<Mask>("walkable");
    for (const std::string_view name : spawn_names) declare().creates<Points>(name);
  }

  /// Returns, for each spawn, whether neither the config nor the drawing gave it.
  std::array<bool, 2> place_spawns(Spawns cells) {
    std::array<bool, 2> defaulted{};
    for (std::size_t i = 0; i < cells.size(); ++i) {
      // A map that was made without such a spawn stays without it.
      const bool is_settled = ours_ && map_.find_layer(spawn_names[i]);
      Points& points = layer_in<Points>(map_, spawn_names[i]);
      moved_[i] = cells[i] && !points.empty() && points.front().cell != cells[i];
      if (cells[i]) points = {{*cells[i]}};
      if (cells[i] && walkable().test(*cells[i]) && !map_.find_layer(drawn_layer))
        remove_things(map_, mask_of(Rect::spanning(*cells[i], *cells[i]), walkable().bounds()));
      if (!points.empty()) cells[i] = points.front().cell;
      defaulted[i] = !cells[i] && !is_settled;
    }
    const Mask open = Mask(walkable()) -= decorations(map_);
    for (std::size_t i = 0; i < cells.size() && declare().ok(); ++i) {
      if (!defaulted[i]) continue;
      cells[i] = default_spawn(open, map_.frame().size, i == 0, cells[1 - i]);
      if (cells[i]) {
        layer_in<Points>(map_, spawn_names[i]).push_back({*cells[i]});
      } else {
        declare().reject("file", fmt::format("the drawing has no open ground left for {}: check "
                                             "the legend, or give both spawns",
                                             spawn_names[i]));
      }
    }
    if (declare().ok() && cells[0] && cells[0] == cells[1])
      declare().reject("player_start", "enemy_start and player_start are on one cell: move one");
    return defaulted;
  }

  /// All that `free_cells` would give, less what stands there already.
  Mask free_cells() const {
    Mask free = Mask(walkable()) -= decorations(map_);
    for (const Role role : {Role::way, Role::safe}) mark(free, map_, role, false);
    for (const Layer& layer : map_.layers()) {
      if (layer.kind() == Kind::points) mark(free, layer, false);
    }
    return free;
  }

  /// Where cells are taken though they are walkable, later stages must know.
  void prepare_free() {
    const bool is_drawn = map_.find_layer(drawn_layer) != nullptr;
    if (is_drawn) find_drawn_things(map_);
    const bool has_route = std::ranges::any_of(map_.layers(), [](const Layer& layer) {
      return layer.kind() == Kind::paths && layer.role == Role::way;
    });
    if (Mask* free = map_.mask(Role::free)) {
      // The map may have been edited in Tiled.
      *free &= walkable();
      for (const Role role : {Role::way, Role::thing, Role::spawn}) mark(*free, map_, role, false);
    } else if ((is_drawn || has_route || !is_empty(decorations(map_))) &&
               !map_.find_layer("free")) {
      layer_in<Mask>(map_, "free") = free_cells();
    }
  }

  void declare_layer(const Layer& layer) {
    const std::size_t slot = declare().use(layer.spec(), Access::creates).value_or(0);
    slots_.push_back(slot);
    if (is_art(layer)) declare().first_rows({slot}) = std::get<Records>(layer.data);
    // What was generated may be generated again. What was drawn is never replaced.
    bool generated = layer.role != Role::walkable && layer.name != drawn_layer;
    if (const auto* tiles = std::get_if<Tiles>(&layer.data)) {
      for (const Tile& tile : tiles->legend()) declare().draws(slot, tile.name);
      generated = layer.role == Role::thing && !any_in(tiles->used(), map_.frame().area());
    }
    if ((ours_ && generated) || layer.role == Role::free)
      provisional_[layer.name] = declare().provisional(slot);
  }

  void declare_promises(std::array<bool, 2> defaulted, bool given) {
    std::vector<std::size_t> movable;
    for (std::size_t i = 0; i < spawn_names.size(); ++i) {
      const std::size_t slot =
          slots_[std::size_t(map_.find_layer(spawn_names[i]) - map_.layers().data())];
      if (defaulted[i]) movable.push_back(slot);
      if (moved_[i]) declare().replaces(slot);
    }
    Promise spawns = open_spawns(movable);
    spawns.holds = !given;
    declare().promises(spawns);
    if (!is_empty(door_cells(map_))) declare().promises(framed_doors(loose_doors(map_)));
    Mask landmarks = cells_of(map_, Role::landmark);
    if (is_empty(landmarks)) return;
    Mask reached = flooded(walkable(), cells_of(map_, Role::spawn));
    // If the designer walled none in, the promise also covers the copies that a later stage makes.
    if (is_empty(landmarks -= reached)) reached.fill(reached.bounds());
    declare().promises(reachable_landmarks(std::move(reached)));
  }

  std::optional<std::string> path_ =
      declare().optional("file", FilePath{},
                         "The drawing. Its extension says what it is: .png, .tmx, .tmj, .json, in "
                         "Godot .tscn or .scn, or else text.");
  std::optional<std::string> rows_ = declare().optional(
      "rows", RowsSetting{}, "The drawing as rows of characters, in place of a file.");
  std::optional<Legend> given_legend_ = declare().optional(
      "legend", LegendSetting{declare().meanings()},
      "What characters, colours or Tiled's classes and terrains stand for, beyond the defaults.");
  Legend legend_ = given_legend_.value_or(Legend{});
  std::string ground_ = declare().setting(
      "ground", Text{}, "grass", "The tile under things and where nothing is drawn, or none.");
  std::optional<int> cell_size_ =
      declare().optional("cell_size", Integer{1, max_cell_size, "pixels"},
                         "The side of a cell. Left out, it is the map's own, or else 64.");

  /// Changed once, under `fitted_`.
  mutable MapContext map_;
  mutable std::once_flag fitted_;
  /// Whether Mapstage wrote the file.
  bool ours_ = false;
  /// What revision 1 got wrong in this map, if anything.
  std::string_view corrected_;
  /// For each spawn, whether the config puts it elsewhere than the drawing does.
  std::array<bool, 2> moved_{};
  /// One for each of the map's layers.
  std::vector<std::size_t> slots_;
  std::map<std::string, std::shared_ptr<const bool>> provisional_;
};

}  // namespace

void add_load(Registry& registry) { registry.add<Load>(); }

}  // namespace mapstage::stages
