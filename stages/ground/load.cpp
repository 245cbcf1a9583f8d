#include <fmt/format.h>

#include <mutex>

#include "ground/support/loaded_map.hpp"
#include "mapstage/names.hpp"
#include "mapstage/registry.hpp"
#include "mapstage/shapes.hpp"

namespace mapstage::stages {
namespace {

constexpr std::array<std::string_view, 2> spawn_names{"enemy_start", "player_start"};

class Load final : public Stage {
 public:
  static About about() {
    return {"load", 1,
            "Starts from a drawing, in place of parameters and grass: a text grid, a Moving AI "
            ".map, a PNG, a Tiled map or one of our JSON maps."};
  }

  explicit Load(Declaration& declaration) : Stage(declaration) {
    const bool found = read_drawing();
    MapContext& map = file_.map;
    Frame frame = found ? map.frame() : declaration.frame();
    frame.cell_size = cell_size_.value_or(frame.cell_size);
    declaration.starts_map(frame);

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

    if (!found) {
      // After a file that cannot be read, no layer is known, and later stages raise no false alarm.
      if (!path_ && !rows_) declare_usual_layers();
      return;
    }
    if (!file_.ours && !same_name(ground_, "none")) lay_ground(map, ground_);
    add_walkable();
    place_spawns(spawns);
    if (top_left || bottom_right) {
      const Cell last{frame.size.width - 1, frame.size.height - 1};
      layer_in<Regions>(map, "road_area") = {
          {Rect::spanning(top_left.value_or(Cell{}), bottom_right.value_or(last))}};
    }
    for (const Layer& layer : map.layers()) declare_layer(layer);
    if (spawns_moved_ && file_.ours)
      declaration.must_precede("route", "it would lead to where a spawn was before");
  }

  void run(Run& run) const override {
    // Only now is it known what later stages make anew, and how wide they make the bounds.
    std::call_once(fitted_, [&] { fit(run.frame()); });
    for (std::size_t i = 0; i < slots_.size(); ++i)
      run.layer(slots_[i]).data = file_.map.layers()[i].data;
  }

 private:
  void fit(const Frame& frame) const {
    std::set<std::string> remade;
    for (const auto& [name, flag] : offers_) {
      if (*flag) remade.insert(name);
    }
    for (const char* name : {"towers", "patrol", "waves"}) {
      // They belong to the old road.
      if (remade.contains("route") && offers_.contains(name)) remade.insert(name);
    }
    forget(file_, remade);
    if (offers_.contains("free") && !remade.empty()) mark_free(file_.map);
    if (remade.contains("free")) {
      // `free_cells` narrows this to what is walkable by then, and a stage between may dig.
      Mask blocked = playing_area(file_.map.frame());
      blocked -= file_.map.get<Mask>("walkable");
      layer_in<Mask>(file_.map, "free") |= blocked;
    }
    if (frame.bounds != file_.map.frame().bounds) file_.map = widened(file_.map, frame);
  }

  /// Returns whether there is one. If not, the problem is recorded.
  bool read_drawing() {
    if (path_.has_value() == rows_.has_value() && declare().ok()) {
      declare().reject("rows", path_ ? "give file or rows, not both"
                                     : "the key file is missing: name the drawing to start from");
    }
    if (!declare().ok()) return false;
    try {
      if (path_ && has_layers(*path_)) {
        file_ = read_map_file(*path_, declare().files(), legend_);
      } else {
        file_ = layers_of(path_ ? read_grid(*path_, declare().files(), legend_)
                                : parse_rows(*rows_, legend_));
      }
    } catch (const ConfigError& error) {
      declare().reject(path_ ? "file" : "rows", error);
    }
    return declare().ok();
  }

  void declare_usual_layers() {
    declare().creates<Tiles>("grass");
    declare().creates<Mask>("walkable");
    for (const std::string_view name : spawn_names) declare().creates<Points>(name);
  }

  /// All that `free_cells` would, less what stands there already.
  static void mark_free(MapContext& map) {
    Mask free = map.get<Mask>("walkable");
    free -= decorations(map);
    free -= drawn_things(map);
    if (const auto* road = map.find<Tiles>("road")) free -= road->used();
    if (const auto* safe = map.find<Mask>("safe")) free -= *safe;
    for (const Layer& layer : map.layers()) {
      if (layer.kind() != Kind::points) continue;
      for (const Point& point : std::get<Points>(layer.data)) free.clear(point.cell);
    }
    layer_in<Mask>(map, "free") = std::move(free);
  }

  void add_walkable() {
    const bool is_new = !file_.map.find_layer("walkable");
    Mask& walkable = layer_in<Mask>(file_.map, "walkable");
    if (!is_new) return;
    walkable.fill(file_.map.frame().area());
    walkable -= blocking_tiles(file_);
  }

  void place_spawns(std::array<std::optional<Cell>, 2> cells) {
    MapContext& map = file_.map;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      Points& points = layer_in<Points>(map, std::string(spawn_names[i]));
      if (cells[i] && !points.empty() && points.front().cell != cells[i]) spawns_moved_ = true;
      if (cells[i]) points = {{*cells[i]}};
      if (!points.empty()) cells[i] = points.front().cell;
    }
    const Mask taken = decorations(map);
    Mask open = map.get<Mask>("walkable");
    open -= taken;
    for (std::size_t i = 0; i < cells.size() && declare().ok(); ++i) {
      if (cells[i]) continue;
      cells[i] = default_spawn(open, map.frame().size, i == 0, cells[1 - i]);
      if (!cells[i]) {
        return declare().reject(
            "file", fmt::format("the drawing has no open ground left for {}: check the legend, or "
                                "give both spawns",
                                spawn_names[i]));
      }
      layer_in<Points>(map, std::string(spawn_names[i])).push_back({*cells[i]});
    }
    if (!declare().ok()) return;
    if (cells[0] == cells[1])
      declare().reject("player_start", "enemy_start and player_start are on one cell: move one");
    const bool crowded = !is_empty(taken) || map.find_layer("route") || map.find_layer(drawn_layer);
    if (crowded && !map.find_layer("free")) mark_free(map);
  }

  void declare_layer(const Layer& layer) {
    const std::size_t slot = declare().use(layer.name, layer.kind(), Access::creates).value_or(0);
    slots_.push_back(slot);
    const auto* tiles = std::get_if<Tiles>(&layer.data);
    if (tiles && has_only_things(*tiles) && !is_outside(*tiles)) declare().holds_things(slot);
    // What was generated may be generated again. What was drawn is never replaced.
    const bool generated = tiles ? layer.name == "border" && is_outside(*tiles)
                                 : layer.name != "walkable" && layer.name != drawn_layer;
    if ((file_.ours && generated) || (layer.name == "free" && layer.kind() == Kind::mask))
      offers_[layer.name] = declare().offer(slot);
  }

  bool is_outside(const Tiles& tiles) const {
    Mask outside = tiles.used();
    outside.fill(file_.map.frame().area(), false);
    return outside == tiles.used();
  }

  std::optional<std::string> path_ = declare().optional(
      "file", FilePath{},
      "The drawing. Its extension says what it is: .png, .tmx, .tmj, .json, or else text.");
  std::optional<std::string> rows_ = declare().optional(
      "rows", RowsSetting{}, "The drawing as rows of characters, in place of a file.");
  Legend legend_ = declare()
                       .optional("legend", LegendSetting{},
                                 "What characters, colours or Tiled's classes and terrains stand "
                                 "for, beyond the defaults.")
                       .value_or(Legend{});
  std::string ground_ = declare().setting(
      "ground", Text{}, "grass", "The tile under things and where nothing is drawn, or none.");
  std::optional<int> cell_size_ =
      declare().optional("cell_size", Integer{1, max_cell_size, "pixels"},
                         "The side of a cell. Left out, it is the map's own, or else 64.");

  /// Changed once, under `fitted_`.
  mutable MapFile file_;
  mutable std::once_flag fitted_;
  bool spawns_moved_ = false;
  /// One for each of the file's layers.
  std::vector<std::size_t> slots_;
  std::map<std::string, std::shared_ptr<const bool>> offers_;
};

}  // namespace

void add_load(Registry& registry) { registry.add<Load>(); }

}  // namespace mapstage::stages
