#include "map_data.hpp"

#include <fmt/format.h>

#include <atomic>

#include "convert.hpp"
#include "generator.hpp"
#include "mapstage/names.hpp"
#include "painter.hpp"

namespace mapstage::godot {
namespace {

/// For one thread at a time, but any thread may cancel it.
class MapData final : public Instance {
 public:
  void generate(const Variant& generator, const std::string& seed) {
    painter_.reset();
    generator_ = generator;
    auto& source = Instance::of<Generator>(generator_);
    const Pipeline& pipeline = source.pipeline();
    const Seed chosen = seed_for(pipeline, seed);
    pipeline.run(chosen, map_, {.cancelled = [this] { return cancelled_.load(); }});
    patrol_random_ = Random(chosen.number(), hash_text("get_patrol_points"));
    road_.clear();
    painter_.emplace(source.arts_of(map_), map_);
  }
  /// In place of `generate`.
  void adopt(const Variant& generator, MapContext map) {
    generator_ = generator;
    map_ = std::move(map);
    painter_.emplace(Instance::of<Generator>(generator_).arts_of(map_), map_);
  }
  /// Ends this run and refuses any later one.
  void cancel() { cancelled_ = true; }

  std::string get_seed() const { return map().seed().text(); }
  std::string get_hash() const { return fmt::format("{:016x}", hash_map(map())); }
  Rect get_area() const { return map().frame().area(); }
  Rect get_bounds() const { return map().frame().bounds; }

  Variant get_layer_kinds() const { return maker().layer_kinds(); }
  Variant get_layer(const std::string& name) const { return to_variant(layer(name)); }
  Variant get_cell(const std::string& name, Cell cell) const { return cell_of(layer(name), cell); }

  bool is_blocked(Cell cell) const {
    const Mask* walkable = map().mask(Role::walkable);
    return !(walkable ? *walkable : map().get<Mask>("walkable")).test(cell);
  }

  double get_metric(const std::string& name) const {
    const Metric& metric = maker().registry().metric(name);
    metric.check(maker().pipeline().layers());
    return metric.of(map_);
  }

  /// The next set of distinct road cells, from a stream that starts anew with each map.
  Variant draw_patrol(int count) {
    if (road_.empty()) road_ = map().get<Tiles>("road").used().cells();
    if (count < 0 || std::size_t(count) > road_.size()) {
      throw ConfigError(fmt::format("cannot pick {} distinct patrol points from a road of {} cells",
                                    count, road_.size()));
    }
    return to_variant(patrol_random_.sample(road_, std::size_t(count)));
  }

  /// `cells` counts from the north-west corner of cell (0, 0).
  Vector2 to_pixels(Vector2 cells) const { return layout().to_pixels({cells.x, cells.y}); }
  Cell cell_at(Vector2 pixels) const { return layout().cell_at(pixels); }
  Cell get_coordinates(Cell cell) const { return layout().coordinates(cell); }
  Rect get_footprint(Cell cell) const { return painter().footprint(cell); }

  Variant get_plane_names() const { return painter().plane_names(); }
  bool is_flat() const { return painter().is_flat(); }
  void equip(const Variant& nodes, bool navigates) const { painter().equip(nodes, navigates); }
  Variant get_planes() const { return painter().planes(); }
  Rect get_plane_bounds() const { return painter().bounds(); }
  bool can_merge_navigation() const { return painter().has_whole_cells(); }
  Variant get_navigation(Rect block) { return finished(painter_).navigation(block); }

  void fill(const Variant& nodes) const { painter().fill(nodes); }
  void fill_area(const Variant& nodes, Rect area, bool erase) const {
    painter().fill_area(nodes, area, erase);
  }
  Rect set_blocked(const Variant& nodes, Cell cell, bool blocked) {
    return finished(painter_).set_blocked(nodes, cell, blocked);
  }

 private:
  template <class Optional>
  static auto finished(Optional& painter) -> decltype(*painter) {
    if (!painter)
      throw ConfigError("there is no map yet: call generate() first, or wait for `generated`");
    return *painter;
  }
  const Painter& painter() const { return finished(painter_); }
  /// Before the first map, cells are squares of the usual size.
  Layout layout() const { return painter_ ? painter_->layout() : Layout(); }

  const MapContext& map() const {
    finished(painter_);
    return map_;
  }

  const Generator& maker() const {
    finished(painter_);
    return Instance::of<Generator>(generator_);
  }

  const Layer& layer(const std::string& name) const {
    if (const Layer* found = map().find_layer(name)) return *found;
    throw ConfigError(
        fmt::format("the map has no layer {}: {}", name, suggest(name, names_of(map_.layers()))));
  }

  Variant generator_;
  MapContext map_;
  /// Empty unless the map is finished.
  std::optional<Painter> painter_;
  std::atomic<bool> cancelled_ = false;
  Random patrol_random_{0};
  std::vector<Cell> road_;
};

}  // namespace

Variant map_data_of(const Variant& generator, MapContext map) {
  Variant data = Variant::instantiate("MapstageData");
  Instance::of<MapData>(data).adopt(generator, std::move(map));
  return data;
}

Seed seed_for(const Pipeline& pipeline, const std::string& text) {
  if (!text.empty()) return Seed::parse(text);
  return pipeline.seed() ? *pipeline.seed() : Seed::fresh();
}

Class map_data_class() {
  return {.name = "MapstageData",
          .make = make_instance<MapData>,
          .methods = {
              method("generate", &MapData::generate),
              method("cancel", &MapData::cancel),
              method("get_seed", &MapData::get_seed),
              method("get_hash", &MapData::get_hash),
              method("get_area", &MapData::get_area),
              method("get_bounds", &MapData::get_bounds),
              method("get_layer_kinds", &MapData::get_layer_kinds),
              method("get_layer", &MapData::get_layer),
              method("get_cell", &MapData::get_cell),
              method("is_blocked", &MapData::is_blocked),
              method("get_metric", &MapData::get_metric),
              method("draw_patrol", &MapData::draw_patrol),
              method("to_pixels", &MapData::to_pixels),
              method("cell_at", &MapData::cell_at),
              method("get_coordinates", &MapData::get_coordinates),
              method("get_footprint", &MapData::get_footprint),
              method("get_plane_names", &MapData::get_plane_names),
              method("is_flat", &MapData::is_flat),
              method("equip", &MapData::equip),
              method("get_planes", &MapData::get_planes),
              method("get_plane_bounds", &MapData::get_plane_bounds),
              method("can_merge_navigation", &MapData::can_merge_navigation),
              method("get_navigation", &MapData::get_navigation),
              method("fill", &MapData::fill),
              method("fill_area", &MapData::fill_area),
              method("set_blocked", &MapData::set_blocked),
          }};
}

}  // namespace mapstage::godot
