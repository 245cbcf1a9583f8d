// A Tiled map as our layers. `walkable` is worked out from what is drawn, so that it follows a
// designer's edits.
#include "mapstage/names.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"
#include "src/reading.hpp"
#include "src/spelling.hpp"
#include "src/stored_layers.hpp"
#include "tiled/conventions.hpp"
#include "tiled/drawn.hpp"
#include "tiled/read/layer_tiles.hpp"
#include "tiled/read/layout.hpp"
#include "tiled/read/map_tiles.hpp"
#include "tiled/read/templates.hpp"
#include "tiled/stored_layers.hpp"
#include "tiled/tiled_map.hpp"

namespace mapstage::tiled {
namespace {

/// The spawn that a name such as "Player Start" or "player-start" stands for, if any.
std::optional<std::string> spawn_named(std::string_view name) {
  std::string letters = lower_case(name);
  std::erase_if(letters, [](char c) { return c == ' ' || c == '_' || c == '-'; });
  if (letters == "enemystart") return "enemy_start";
  if (letters == "playerstart") return "player_start";
  return std::nullopt;
}

/// An element as `tag`, with its properties and its attributes other than `dropped`.
std::string remembered(Node element, const char* tag, std::initializer_list<const char*> dropped) {
  Document document;
  Node copy = document.append_child(tag);
  for (const pugi::xml_attribute each : element.attributes()) copy.append_copy(each);
  for (const char* key : dropped) copy.remove_attribute(key);
  Node properties = copy.append_child("properties");
  const bool ours = !property(element, own::border).is_null();
  for (const Node each : element.child("properties").children()) {
    const std::string_view name = text(each, "name");
    const bool rewritten = name == "seed" || name == "cell_size" || name.starts_with("origin_") ||
                           name.starts_with(own::records);
    if (!name.starts_with("mapstage_") && !(ours && rewritten)) properties.append_copy(each);
  }
  if (properties.first_child().empty()) copy.remove_child(properties);
  return xml_text(copy);
}

class MapReader {
 public:
  MapReader(Node root, const Import& file)
      : root_(root),
        legend_(file.legend),
        layout_(root, file.path),
        tiles_(root, file.path, file.files),
        templates_(file.path, file.files, tiles_),
        stored_(root),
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
    remember_drawing();
    stored_.restore_order(map_);
    return {std::move(map_), layout_.ours};
  }

 private:
  std::string name_for(Node layer) const {
    const std::string_view name = text(layer, "name");
    return unused_name(name.empty() ? "layer" : std::string(name), [&](const std::string& each) {
      return map_.find_layer(each) || each == "walkable" || each == "cost" || each == drawn_layer;
    });
  }

  void read_tiles(Node layer) {
    const std::vector<Gid> gids = layout_.cells(layer);
    const std::string name = name_for(layer);
    const bool is_stored = stored_.add(map_, name, Kind::tiles);
    Tiles& tiles = std::get<Tiles>(map_.layers().back().data);
    LayerTiles uses(layer, tiles_, legend_, map_.meanings(), tiles);
    const Rect bounds = tiles.bounds();
    std::vector<TileId> ids(std::size_t(bounds.width));
    const Gid* gid = gids.data();
    for (int y = bounds.y; y < bounds.bottom(); ++y) {
      for (std::size_t i = 0; i < ids.size(); ++i, ++gid) {
        ids[i] = no_tile;
        if ((*gid & gid_number) == 0) continue;
        const LayerTiles::Use& use = uses[*gid];
        const Cell cell{bounds.x + int(i), y};
        ids[i] = use.id;
        if (!use.symbol.point.empty()) add_point(use.symbol, cell);
        if (use.symbol.cost > 0)
          (cost_ ? *cost_ : cost_.emplace(bounds)).set(cell, use.symbol.cost);
      }
      tiles.write_row(y, ids);
    }
    if (!is_stored) infer_role(map_.layers().back(), map_, !layout_.ours);
    remember(layer, name);
  }

  void add_point(const Symbol& symbol, Cell cell) {
    check_count(++point_count_, max_drawn_points, "points");
    points_.try_emplace(symbol.point, symbol, Points()).first->second.second.push_back({cell});
  }

  void add_walkable() {
    // Where nothing is drawn, `load` lays ground; in a map of ours such a cell is meant to be void.
    Mask walkable = layout_.ours ? tiled_cells(map_) : playing_area(layout_.frame);
    walkable -= blocked_by_tiles(map_);
    walkable -= objects_;
    walkable |= gaps_;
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
    const Position offset{
        real(layer, "offsetx") - double(layout_.extent.x) * layout_.grid.tile.width,
        real(layer, "offsety") - double(layout_.extent.y) * layout_.grid.tile.height};
    layer.remove_attribute("offsetx");
    layer.remove_attribute("offsety");
    bool rectangles = !layer.child("object").empty();
    for (const Node object : layer.children("object")) {
      templates_.apply(object);
      shift(object, offset);
      rectangles = rectangles && is_rectangle(object);
    }
    const bool blocks = layer_blocks(layer);
    if (blocks) objects_ |= covered_cells(layer, layout_.grid, cover_work_);

    const Value stated = property(layer, own::kind);
    const bool drawn = stated.is_null();
    const std::string kind = !drawn ? stated.text() : rectangles ? "regions" : "points";
    if (kind == "gaps") gaps_ |= covered_cells(layer, layout_.grid, cover_work_);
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
    for (const Node object : layer.children("object")) {
      add_object(object, drawn, added.data);
      for (const std::string_view word :
           {text(object, "name"), class_of(object), text(layer, "name")}) {
        const std::optional<std::string> spawn = drawn ? spawn_named(word) : std::nullopt;
        if (!spawn) continue;
        Symbol symbol;
        symbol.point = *spawn;
        add_point(symbol, cell_of(object, layout_.grid));
        break;
      }
    }
    if (drawn) remember(layer, name);
  }

  void add_object(Node object, bool drawn, LayerData& to) {
    const PixelGrid& grid = layout_.grid;
    if (auto* paths = std::get_if<Paths>(&to)) {
      std::vector<Cell> cells;
      for (const Position position : outline(object)) cells.push_back(grid.cell(position));
      paths->add(cells);
    } else if (auto* regions = std::get_if<Regions>(&to)) {
      const Rect rect = rect_of(object, grid);
      regions->push_back({rect, describe(object, drawn, {rect.x, rect.y})});
    } else {
      const Cell cell = cell_of(object, grid);
      std::get<Points>(to).push_back({cell, describe(object, drawn, cell)});
    }
  }

  Properties describe(Node object, bool drawn, Cell cell) {
    Properties properties = properties_of(object);
    if (!drawn) return properties;
    const auto add = [&](const char* key, std::string_view value) {
      if (!value.empty() && !find_named(properties, key)) properties.push_back({key, value});
    };
    add("name", text(object, "name"));
    add("class", class_of(object));
    Document document;
    const Node copy = document.append_copy(object);
    const Position corner = layout_.grid.corner(cell);
    shift(copy, {-corner.x, -corner.y});
    if (const Gid gid = gid_of(object); gid != 0) set(copy, "gid", tiles_.drawn_meaning(gid));
    add(drawn_object, xml_text(copy));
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

  void remember(Node layer, const std::string& name) {
    // Tiled's JSON spells out the defaults that its XML leaves out. In a map that states its
    // layers, they must not pass for a designer's work.
    if (!property(root_, own::layers).is_null()) {
      if (layer.attribute("opacity").as_double() == 1) layer.remove_attribute("opacity");
      if (is_visible(layer)) layer.remove_attribute("visible");
    }
    const std::string xml = remembered(layer, "layer", {"id", "name", "width", "height", "x", "y"});
    if (is(layer, "objectgroup") || xml != "<layer/>")
      drawn_.push_back({{"layer", name}, {"xml", xml}});
  }

  void remember_drawing() {
    if (layout_.extent.x != 0 || layout_.extent.y != 0) {
      set_property(root_, "drawn_x", layout_.extent.x);
      set_property(root_, "drawn_y", layout_.extent.y);
    }
    const std::string xml =
        remembered(root_, "map",
                   {"version", "tiledversion", "orientation", "width", "height", "infinite",
                    "nextlayerid", "nextobjectid", "compressionlevel"});
    for (Properties& row : tiles_.used()) drawn_.push_back(std::move(row));
    const bool plain =
        xml.find("<properties") == std::string::npos && root_.attribute("backgroundcolor").empty();
    if (layout_.ours && drawn_.empty() && plain) return;
    drawn_.insert(drawn_.begin(), Properties{{"map", "tiled"}, {"xml", xml}});
    map_.add<Records>(std::string(drawn_layer)) = std::move(drawn_);
  }

  Node root_;
  const Legend& legend_;
  Layout layout_;
  MapTiles tiles_;
  Templates templates_;
  StoredLayers stored_;
  MapContext map_;
  /// The cells that objects block, and those that are walkable whatever is drawn.
  Mask objects_{layout_.frame.bounds};
  Mask gaps_{layout_.frame.bounds};
  std::int64_t cover_work_ = 0;
  std::optional<Field> cost_;
  /// The spawns among the objects, and the points that the legend asks for.
  std::map<std::string, std::pair<Symbol, Points>> points_;
  std::size_t point_count_ = 0;
  Records drawn_;
};

}  // namespace

MapFile read_map(Node map, const Import& file) {
  return within(file.path, [&] { return MapReader(map, file).read(); });
}

}  // namespace mapstage::tiled
