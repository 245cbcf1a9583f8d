#include "map_data.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "convert.hpp"
#include "play.hpp"
#include "source.hpp"

namespace mapstage::godot {
namespace {

class MapData final : public Source {
 public:
  /// In place of `generate`.
  void adopt(const Variant& generator, MapContext map) {
    generator_ = generator;
    map_ = std::move(map);
    play_.emplace(map_, painter_.emplace(Instance::of<Generator>(generator_).arts_of(map_), map_));
  }

  std::string get_hash() const { return fmt::format("{:016x}", finished(play_).hash()); }
  Rect get_bounds() override { return map().frame().bounds; }

  Variant get_layer(const std::string& name) {
    play().sweep_points();
    return to_variant(layer_named(map_, name));
  }
  /// The last region of a layer that holds the cell, or an empty Dictionary.
  Variant get_region(const std::string& name, Cell cell) const {
    const Layer& layer = layer_named(map(), name);
    const auto* regions = std::get_if<Regions>(&layer.data);
    if (!regions) {
      throw ConfigError(fmt::format("the layer {} holds {}, not regions: use get_layer()", name,
                                    kind_name(layer.kind())));
    }
    const auto found = std::find_if(regions->rbegin(), regions->rend(),
                                    [&](const Region& each) { return each.rect.contains(cell); });
    return found == regions->rend() ? Variant::dictionary() : to_variant(*found);
  }

  double get_metric(const std::string& name) {
    play().sweep_points();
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
  Rect get_footprint(Cell cell) override { return play().footprint(cell); }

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

  Variant set_cell(const Variant& nodes, const std::string& name, Cell cell,
                   const std::string& meaning, int variant) {
    road_.clear();
    return play().set_cell(nodes, name, cell, meaning, variant);
  }
  Variant set_blocked(const Variant& nodes, Cell cell, bool blocked) {
    return play().set_blocked(nodes, cell, blocked);
  }
  Variant remove_point(const Variant& nodes, const std::string& name, Cell cell) {
    return play().remove_point(nodes, name, cell);
  }
  void mark_destroyed(const std::string& name, Cell cell, int nth) {
    play().mark_destroyed({name, cell, nth});
  }
  Variant get_changes() { return play().get_changes(); }
  Variant apply_changes(const Variant& nodes, const Variant& saved) {
    road_.clear();
    return play().apply_changes(nodes, saved);
  }

  Variant select(const std::string& selection) {
    play().sweep_points();
    return to_variant(
        select_cells(map_, selection, maker().pipeline().resolved()["params"]).cells());
  }
  bool can_block(Rect cells) { return play().walking().can_block(cells); }
  /// Takes an Array of Arrays of cells, of which the first and the last count.
  void keep_joined(const Variant& routes) {
    std::vector<CellPair> pairs;
    routes.for_each([&](const Variant& route) {
      if (route.type() != GDEXTENSION_VARIANT_TYPE_ARRAY || !route)
        throw ConfigError("a route is an Array of cells, such as [from, to], and not " +
                          route.text());
      pairs.emplace_back(route[0].as<Cell>(), route[route.size() - 1].as<Cell>());
    });
    play().walking().keep_joined(std::move(pairs));
  }
  Variant find_path(Cell from, Cell to, int size, bool by_cost) {
    return to_variant(play().walking().find_path(from, to, size, by_cost));
  }

 private:
  void make(Generator& maker, const Seed& seed) override {
    play_.reset();
    painter_.reset();
    maker.pipeline().run(seed, map_, {.cancelled = [this] { return cancelled_.load(); }});
    patrol_random_ = Random(seed.number(), hash_text("get_patrol_points"));
    road_.clear();
    play_.emplace(map_, painter_.emplace(maker.arts_of(map_), map_));
    // Every tile is about to be shown, and the first change should not have to choose them again.
    painter_->freeze();
  }
  const MapContext& map_at(Cell /*cell*/) override { return map(); }
  void require_made() const override { finished(painter_); }
  const Seed& seed() const override { return map_.seed(); }

  template <class Optional>
  static auto finished(Optional& painter) -> decltype(*painter) {
    if (!painter)
      throw ConfigError("there is no map yet: call generate() first, or wait for `generated`");
    return *painter;
  }
  Play& play() { return finished(play_); }
  const Painter& painter() const { return finished(painter_); }
  /// Before the first map, cells are squares of the usual size.
  Layout layout() const { return painter_ ? painter_->layout() : Layout(); }

  const MapContext& map() const {
    require_made();
    return map_;
  }

  MapContext map_;
  /// Both are empty unless the map is finished.
  std::optional<Painter> painter_;
  std::optional<Play> play_;
  Random patrol_random_{0};
  std::vector<Cell> road_;
};

}  // namespace

Variant map_data_of(const Variant& generator, MapContext map) {
  Variant data = Variant::instantiate("MapstageData");
  Instance::of<MapData>(data).adopt(generator, std::move(map));
  return data;
}

Class map_data_class() {
  return {.name = "MapstageData",
          .base = source_class,
          .make = make_instance<MapData>,
          .methods = {
              method("get_hash", &MapData::get_hash),
              method("get_layer", &MapData::get_layer),
              method("get_region", &MapData::get_region),
              method("get_metric", &MapData::get_metric),
              method("draw_patrol", &MapData::draw_patrol),
              method("to_pixels", &MapData::to_pixels),
              method("cell_at", &MapData::cell_at),
              method("get_coordinates", &MapData::get_coordinates),
              method("get_plane_names", &MapData::get_plane_names),
              method("is_flat", &MapData::is_flat),
              method("equip", &MapData::equip),
              method("get_planes", &MapData::get_planes),
              method("get_plane_bounds", &MapData::get_plane_bounds),
              method("can_merge_navigation", &MapData::can_merge_navigation),
              method("get_navigation", &MapData::get_navigation),
              method("fill", &MapData::fill),
              method("fill_area", &MapData::fill_area),
              method("set_cell", &MapData::set_cell),
              method("set_blocked", &MapData::set_blocked),
              method("remove_point", &MapData::remove_point),
              method("mark_destroyed", &MapData::mark_destroyed),
              method("get_changes", &MapData::get_changes),
              method("apply_changes", &MapData::apply_changes),
              method("select", &MapData::select),
              method("can_block", &MapData::can_block),
              method("keep_joined", &MapData::keep_joined),
              method("find_path", &MapData::find_path),
          }};
}

}  // namespace mapstage::godot
