// A Tiled map as our layers. `walkable` is worked out from what is drawn, so that it follows a
// designer's edits.
#include "mapstage/names.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"
#include "src/reading.hpp"
#include "src/spelling.hpp"
#include "src/stored_layers.hpp"
#include "src/windows.hpp"
#include "tiled/conventions.hpp"
#include "tiled/cover.hpp"
#include "tiled/drawn.hpp"
#include "tiled/look.hpp"
#include "tiled/read/remembered.hpp"
#include "tiled/read/templates.hpp"
#include "tiled/read/tile_layer.hpp"
#include "tiled/stored_layers.hpp"
#include "tiled/tiled_map.hpp"

namespace mapstage::tiled {
namespace {

class MapReader {
 public:
  MapReader(Node root, const Import& file)
      : root_(root),
        legend_(file.legend),
        layout_(root, file.path),
        tiles_(root, file.path, file.files),
        templates_(file.path, file.files, tiles_),
        stored_(root),
        remembered_(root, layout_, file),
        map_(layout_.frame, {},
             with_stored(file.files.meanings, json_property(root, own::meanings))) {}

  MapFile read() && {
    for (const Node layer : layout_.layers)
      in_layer(layer, [&] { is(layer, "layer") ? read_tiles(layer) : read_objects(layer); });
    stored_.add_grids(map_);
    add_walkable();
    if (cost_) add_costs();
    for (auto& [name, points] : points_) {
      if (!map_.find_layer(name)) drawn_points(map_, points.first) = std::move(points.second);
    }
    read_records();
    Records rows = std::move(remembered_).finish(tiles_.used());
    Properties cells = cells_row(rows);
    if (!rows.empty()) map_.add<Records>(std::string(drawn_layer)) = std::move(rows);
    stored_.restore_order(map_);
    if (is_window_) tidy_edge(map_);
    return {std::move(map_), layout_.ours, std::move(walls_.cells), std::move(hidden_),
            std::move(cells)};
  }

 private:
  std::string name_for(Node layer) const {
    const std::string_view name = text(layer, "name");
    return unused_name(name.empty() ? "layer" : std::string(name), [&](const std::string& each) {
      return map_.find_layer(each) || each == "walkable" || each == "cost" || each == drawn_layer ||
             (each == "grass" && !is(layer, "layer"));
    });
  }

  void read_tiles(Node layer) {
    const std::string name = name_for(layer);
    const bool is_stored = stored_.add(map_, name, Kind::tiles);
    Tiles& tiles = std::get<Tiles>(map_.layers().back().data);
    TileUses uses(layer, layout_.grid, tiles_, legend_, map_.meanings(), tiles);
    read_tile_layer(layer, layout_, uses, tiles, walls_.cells,
                    [&](const Symbol& symbol, Cell cell) {
                      if (!symbol.point.empty()) add_point(symbol, cell);
                      if (symbol.cost > 0)
                        (cost_ ? *cost_ : cost_.emplace(tiles.bounds())).set(cell, symbol.cost);
                    });
    if (!is_stored) infer_role(map_.layers().back(), map_, !layout_.ours);
    remembered_.add_layer(layer, name);
    if (!look_of(layer).visible && property(layer, own::hidden).is_null()) hidden_.insert(name);
  }

  void add_point(const Symbol& symbol, Cell cell) {
    check_count(++point_count_, max_drawn_points, "points");
    points_.try_emplace(symbol.point, symbol, Points()).first->second.second.push_back({cell});
  }

  void add_walkable() {
    // Where nothing is drawn, `load` lays ground; in a map of ours such a cell is meant to be void.
    Mask walkable = layout_.ours ? tiled_cells(map_) : playing_area(layout_.frame);
    walkable -= blocked_by_tiles(map_);
    walkable -= walls_.cells;
    walkable -= blocked_.cells;
    walkable |= gaps_.cells;
    walkable &= playing_area(layout_.frame);
    Mask* stored = map_.mask(Role::walkable);
    (stored ? *stored : map_.add<Mask>("walkable")) = std::move(walkable);
  }

  void add_costs() {
    Field& cost = layer_in<Field>(map_, "cost");
    for (int y = cost.bounds().y; y < cost.bounds().bottom(); ++y) {
      std::ranges::transform(cost_->row(y), cost.row(y), cost.row(y).begin(),
                             [](int drawn, int stored) { return drawn > 0 ? drawn : stored; });
    }
  }

  void read_objects(Node layer) {
    const PixelGrid grid = layout_.grid.under(layer);
    const Position cropped{-double(layout_.extent.x) * grid.unit().width,
                           -double(layout_.extent.y) * grid.unit().height};
    const std::optional<bool> all_block = layer_blocks(layer);
    const Value stated = property(layer, own::kind);
    const bool drawn = stated.is_null();
    bool blocks = all_block.value_or(false);
    bool rectangles = !layer.child("object").empty();
    for (const Node element : layer.children("object")) {
      templates_.apply(element);
      shift(element, cropped);
      const Object object = tiles_.object(element);
      count_inherited(object);
      rectangles = rectangles && is_rectangle(element);
      if (drawn) {
        const bool is_thing = object.tileset || !element.child("point").empty();
        (is_thing ? blocked_ : walls_)
            .add_if_blocking(object, all_block, grid, legend_, map_.meanings());
        blocks = blocks && stated_blocking(element) != false;
      } else if (blocks || stated.text() == "gaps") {
        (blocks ? blocked_ : gaps_).add(object, grid);
      }
    }
    const std::string kind = !drawn ? stated.text() : rectangles ? "regions" : "points";
    if (kind == "walls" || kind == "gaps") return;
    const std::string name = name_for(layer);
    const bool is_spawn = drawn && spawn_named(name) == name;
    const bool is_stored = stored_.add(map_, name,
                                       kind == "paths"                  ? Kind::paths
                                       : kind == "regions" && !is_spawn ? Kind::regions
                                                                        : Kind::points);
    Layer& added = map_.layers().back();
    if (!is_stored) infer_role(added, map_, drawn);
    added.blocks = blocks && added.kind() == Kind::points;
    if (added.blocks && added.role == Role::landmark) added.role = Role::thing;
    for (const Node element : layer.children("object")) {
      const Object object = tiles_.object(element);
      add_object(object, grid, drawn, added.data);
      if (const auto spawn = drawn ? spawn_of(element, object.class_name()) : std::nullopt) {
        Symbol symbol;
        symbol.point = *spawn;
        add_point(symbol, cell_of(object, grid));
      }
    }
    remembered_.add_layer(layer, name, !drawn);
  }

  void count_inherited(const Object& object) {
    constexpr std::size_t max_inherited_bytes = 64 * mebibyte;
    if (object.model().empty()) return;
    const auto [known, is_new] = tile_bytes_.try_emplace(object.model());
    if (is_new) known->second = xml_text(object.model()).size();
    check_count(inherited_bytes_ += known->second, max_inherited_bytes,
                "bytes that objects inherit from their tiles");
  }

  void add_object(const Object& object, const PixelGrid& grid, bool drawn, LayerData& to) const {
    if (auto* paths = std::get_if<Paths>(&to)) {
      std::vector<Cell> cells;
      for (const Position position : outline(object, grid))
        cells.push_back(grid.cell(position, is_window_ ? 1 : 0));
      is_window_ ? add_stretches(cells, grid.bounds, *paths) : paths->add(cells);
    } else if (auto* regions = std::get_if<Regions>(&to)) {
      const Rect rect = rect_of(object.element, grid);
      regions->push_back({rect, describe(object, drawn, {rect.x, rect.y})});
    } else {
      const Cell cell = cell_of(object, grid);
      std::get<Points>(to).push_back({cell, describe(object, drawn, cell)});
    }
  }

  Properties describe(const Object& object, bool drawn, Cell cell) const {
    Properties properties = object.properties();
    if (!drawn) return properties;
    const auto add = [&](const char* key, std::string_view value) {
      if (!value.empty() && !find_named(properties, key)) properties.push_back({key, value});
    };
    add("name", text(object.element, "name"));
    add("class", object.class_name());
    std::erase_if(properties, [](const Entry& each) { return same_name(each.name, drawn_object); });
    add(drawn_object, remembered_.object(object, layout_.grid.corner(cell)));
    return properties;
  }

  void read_records() {
    constexpr std::size_t max_records = 1000;
    std::size_t count = 0;
    for (const Entry& entry : layout_.ours ? properties_of(root_) : Properties()) {
      const std::string name = entry.name.substr(std::min(own::records.size(), entry.name.size()));
      if (!entry.name.starts_with(own::records) || name.empty() || name == drawn_layer) continue;
      check_count(++count, max_records, "layers of records");
      if (map_.find_layer(name)) continue;
      const Value rows = json_property(root_, entry.name);
      if (!stored_.add(map_, name, Kind::records)) infer_role(map_.layers().back(), map_, false);
      auto& records = std::get<Records>(map_.layers().back().data);
      for (const Value& row : rows.items()) records.push_back(row.entries());
    }
  }

  Node root_;
  bool is_window_ = !property(root_, own::window).is_null();
  const Legend& legend_;
  Layout layout_;
  MapTiles tiles_;
  Templates templates_;
  StoredLayers stored_;
  Remembered remembered_;
  MapContext map_;
  /// The cells that are blocked by no tile of their own, but by a shape or else by a thing, and
  /// those that are walkable whatever is drawn.
  Cover walls_{layout_.frame.bounds};
  Cover blocked_{layout_.frame.bounds};
  Cover gaps_{layout_.frame.bounds};
  std::set<std::string> hidden_;
  std::optional<Field> cost_;
  /// The spawns among the objects, and the points that the legend asks for.
  std::map<std::string, std::pair<Symbol, Points>> points_;
  std::size_t point_count_ = 0;
  /// The length of a tile's XML, and its sum over the objects so far.
  std::map<Node, std::size_t> tile_bytes_;
  std::size_t inherited_bytes_ = 0;
};

}  // namespace

MapFile read_map(Node map, const Import& file) {
  return within(file.path, [&] { return MapReader(map, file).read(); });
}

}  // namespace mapstage::tiled
