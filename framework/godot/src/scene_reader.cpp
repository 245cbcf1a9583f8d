#include "scene_reader.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <cstring>

#include "convert.hpp"
#include "mapstage/footprints.hpp"
#include "mapstage/names.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"

namespace mapstage::godot {
namespace {

constexpr std::size_t max_layers = 256;

/// One cell of `tile_map_data`, which starts with two bytes for its format.
struct StoredCell {
  std::int16_t x;
  std::int16_t y;
  AtlasTile tile;
};
static_assert(sizeof(StoredCell) == 12);

/// Where a node is in the root's pixels. Rotation does not count.
struct Placing {
  Position origin{};
  Position scale{1, 1};
};

Position position_of(const Variant& value, Position otherwise) {
  if (value.type() != type_of<Vector2>()) return otherwise;
  return {value.as<Vector2>().x, value.as<Vector2>().y};
}

/// The inverse of `Layout::coordinates`, which is linear but for the rounding of half a cell.
Cell cell_with(const Layout& layout, Cell coordinates) {
  if (layout.is_plain()) return coordinates;
  const Cell zero = layout.coordinates({});
  const Cell east = layout.coordinates({2, 0}) - zero;
  const Cell south = layout.coordinates({0, 2}) - zero;
  const Cell to = coordinates - zero;
  const int area = east.x * south.y - east.y * south.x;
  const Cell near{2 * (to.x * south.y - to.y * south.x) / area,
                  2 * (east.x * to.y - east.y * to.x) / area};
  for (int i = 0; i < 25; ++i) {
    const Cell cell = near + Cell{i % 5 - 2, i / 5 - 2};
    if (layout.coordinates(cell) == coordinates) return cell;
  }
  return near;
}

/// "EnemyStart" is enemy_start. Without `numbered`, so is "EnemyStart2".
std::string name_of(const SceneNode& node, bool numbered = true) {
  const std::string name = Variant(node.name).call("to_snake_case").text();
  const std::size_t last = name.find_last_not_of("0123456789_");
  return numbered || last == std::string::npos ? name : name.substr(0, last + 1);
}

Properties properties_of(const SceneNode& node) {
  constexpr std::string_view prefix = "metadata/";
  Value all = Value::Table{{"name", node.name}};
  for (const auto& [key, value] : node.properties) {
    const std::string name = key.substr(std::min(key.size(), prefix.size()));
    if (!key.starts_with(prefix) || name.starts_with('_') || name == "cell") continue;
    try {
      // A scene that Mapstage wrote has them all in one Dictionary.
      const Value given = to_value(value);
      const bool is_table = name == "properties" && given.get<Value::Table>();
      for (const Entry& entry : is_table ? given.entries() : Value::Table{{name, given}})
        all.at(entry.name) = entry.value;
    } catch (const ConfigError&) {
      continue;  // It is a resource or the like, which only the game can use.
    }
  }
  return all.entries();
}

class SceneReader {
 public:
  SceneReader(std::span<const SceneNode> nodes, TileMeanings& tiles, const Import& file)
      : nodes_(nodes), tiles_(tiles), file_(file), meanings_(file.files.meanings) {}

  MapFile read() && {
    for (const SceneNode& node : nodes_) {
      by_path_[node.path] = {&node, placing_of(node)};
      if (node.type == "TileMap")
        throw ConfigError(node.name + " is a TileMap: extract its layers as TileMapLayer nodes");
      // A plane, such as the ground under an edge, is only to be seen.
      if (node.type == "TileMapLayer" && !node["metadata/plane_of"]) read_layer(node);
    }
    if (extent_.empty()) throw ConfigError("no TileMapLayer here has a tile: paint some");
    start_map();
    for (const Stroke& stroke : strokes_) draw(stroke);
    for (const SceneNode& node : nodes_) {
      if (node.type == "Marker2D") add_marker(node);
    }
    if (corners_.size() == 2)
      layer_in<Regions>(map_, "road_area") = {{Rect::spanning(corners_[0], corners_[1])}};
    Mask walkable = playing_area(map_.frame()) -= blocked_by_tiles(map_);
    for (const Layer& layer : map_.layers()) {
      if (layer.blocks) mark(walkable, layer, false);
    }
    layer_in<Mask>(map_, "walkable") = std::move(walkable);
    return {std::move(map_)};
  }

 private:
  /// The cells of one TileMapLayer that have one tile.
  struct Stroke {
    std::string layer;
    Symbol symbol{};
    /// What each covers, from its cell.
    Rect shape{0, 0, 1, 1};
    /// Nothing says whether it is ground or a thing.
    bool is_unknown = false;
    std::vector<Cell> cells{};
  };

  Placing placing_of(const SceneNode& node) const {
    const auto parent = by_path_.find(node.parent());
    if (node.path.empty() || parent == by_path_.end()) return {};
    const auto [origin, scale] = parent->second.second;
    const Position at = position_of(node["position"], {});
    const Position own = position_of(node["scale"], {1, 1});
    return {{origin.x + at.x * scale.x, origin.y + at.y * scale.y},
            {scale.x * own.x, scale.y * own.y}};
  }

  /// The cell of the first layer at a pixel of the root.
  Cell cell_at(Position pixels) const {
    return layout_.cell_at({float((pixels.x - first_.origin.x) / first_.scale.x),
                            float((pixels.y - first_.origin.y) / first_.scale.y)});
  }

  void read_layer(const SceneNode& node) {
    const Variant stored = node["tile_map_data"];
    if (stored.type() != GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY || stored.size() <= 2) return;
    const Variant tile_set = node["tile_set"];
    if (!tile_set) throw ConfigError(node.name + " has tiles but no TileSet: give it one");
    const Layout layout(tile_set);
    const Placing placing = by_path_.at(node.path).second;
    if (strokes_.empty()) std::tie(layout_, first_) = std::pair(layout, placing);
    if (layout.projection() != layout_.projection() || placing.scale != first_.scale) {
      throw ConfigError(node.name +
                        " differs from the first layer in tile shape, size or scale: "
                        "make them alike, or name one node after a #");
    }
    const Vector2 middle = layout.to_pixels({0.5, 0.5});
    const Cell offset = cell_at({placing.origin.x + middle.x * placing.scale.x,
                                 placing.origin.y + middle.y * placing.scale.y});
    if (std::max(std::abs(offset.x), std::abs(offset.y)) > 1 << 20)
      throw ConfigError(node.name + " lies too far from the other layers: move it");

    const Variant copy = stored.call("duplicate");
    const std::span<const std::uint8_t> bytes = copy.resize_bytes(std::size_t(copy.size()));
    std::map<std::uint64_t, std::size_t> by_tile;
    for (std::size_t at = 2; at + sizeof(StoredCell) <= bytes.size(); at += sizeof(StoredCell)) {
      StoredCell item{};
      std::memcpy(static_cast<void*>(&item), &bytes[at], sizeof item);
      if (item.tile.source == AtlasTile{}.source) continue;
      const auto [place, is_new] =
          by_tile.try_emplace(std::bit_cast<std::uint64_t>(item.tile), strokes_.size());
      if (is_new) strokes_.push_back(stroke_for(node, item));
      Stroke& stroke = strokes_[place->second];
      stroke.cells.push_back(cell_with(layout, {item.x, item.y}) + offset);
      extent_ = extent_.joined(stroke.shape.moved(stroke.cells.back()));
    }
  }

  const Symbol* listed(std::string_view key) const {
    const auto found = std::ranges::find_if(
        file_.legend, [&](const Symbol& each) { return as_meaning(each.key) == as_meaning(key); });
    return found == file_.legend.end() ? nullptr : &*found;
  }

  Stroke stroke_for(const SceneNode& node, StoredCell item) {
    const Variant tile_set = node["tile_set"];
    const std::string key = fmt::format("{}:{},{}", item.tile.source, item.tile.x, item.tile.y);
    Stroke stroke{name_of(node)};
    const std::optional<Tile> tile = tiles_.of(tile_set, item.tile, stroke.layer);
    const Symbol* given = listed(key);
    if (!given && tile) given = listed(tile->name);
    if (!given && !tile) {
      throw ConfigError(
          fmt::format("the tile at ({}, {}) of {} stands for no meaning: give it the custom data "
                      "`meaning` or a "
                      "terrain, or name it as in legend: {{\"{}\": wall}}",
                      item.x, item.y, node.name, key));
    }
    Symbol& symbol = stroke.symbol;
    if (given) symbol = *given;
    if (symbol.tile.name.empty() && tile) {
      symbol = symbol_for(meanings_, tile->name);
      symbol.tile.variant = tile->variant;
      if (given) std::tie(symbol.blocks, symbol.point) = std::pair(given->blocks, given->point);
      if (given && given->cost > 0) symbol.cost = given->cost;
    }
    if (symbol.tile.name.empty()) return stroke;

    const Projection& projection = layout_.projection();
    const TileFacts facts(tile_set, projection, item.tile);
    if (!meanings_.find(symbol.tile.name) && symbol.layer.empty()) {
      const TileArt* art = tile ? tiles_.tileset_of(tile_set).art(tile->name) : nullptr;
      stroke.is_unknown = !art || art->autotile == Autotile::none;
      if (!given) symbol.blocks = art ? art->solid : !facts.collision.empty();
    }
    const Size size = footprint_of(meanings_, symbol.tile.name);
    if (projection.covers({facts.drawn.width, facts.drawn.height}, size)) {
      const Cell place = facts.place_in(size, projection);
      stroke.shape = {-place.x, -place.y, size.width, size.height};
    }
    return stroke;
  }

  /// A scene that Mapstage wrote says which of its cells are a border.
  void start_map() {
    const int cell_size = std::clamp(layout_.projection().cell.width, 1, max_cell_size);
    Frame frame{checked_grid_size(extent_.width, extent_.height, file_.path), cell_size};
    frame.bounds = frame.area();
    const Variant size = nodes_.front()["metadata/size"];
    const Variant bounds = nodes_.front()["metadata/bounds"];
    if (size.type() == type_of<Cell>() && bounds.type() == type_of<Rect>() &&
        bounds.as<Rect>() == extent_) {
      const Rect area{0, 0, size.as<Cell>().x, size.as<Cell>().y};
      if (!area.empty() && area.width <= max_map_side && area.height <= max_map_side &&
          area.clipped(extent_) == area && extent_.clipped(area.grown(max_margin)) == extent_)
        frame = {{area.width, area.height}, cell_size, extent_};
    }
    shift_ = {frame.bounds.x - extent_.x, frame.bounds.y - extent_.y};
    map_.restart(frame, {}, std::make_shared<const Meanings>(meanings_));
    covered_.reset(frame.bounds);
  }

  /// Ground stays on the layer of its node. Ways and things go where their meanings say, so that
  /// one node can hold all three.
  LayerSpec layer_for(const Stroke& stroke) const {
    Symbol symbol = stroke.symbol;
    if (stroke.is_unknown && covered_.test(stroke.cells.front() + shift_)) {
      symbol.role = Role::thing;
      symbol.layer = meanings_.layer_of({.role = Role::thing});
    }
    const auto& usual = meanings_.usual_layers();
    const auto taken = std::ranges::find(usual, stroke.layer,
                                         [](const UsualLayer& each) { return each.spec.name; });
    const bool fits = taken == usual.end()
                          ? symbol.layer.empty()
                          : taken->spec.kind == Kind::tiles && taken->spec.role == symbol.role;
    const std::string other = symbol.layer.empty() ? stroke.layer + "_ground" : symbol.layer;
    return {fits ? stroke.layer : other, Kind::tiles, symbol.role};
  }

  void draw(const Stroke& stroke) {
    const Symbol& symbol = stroke.symbol;
    if (!symbol.point.empty()) {
      Points& points = drawn_points(map_, symbol);
      for (const Cell cell : stroke.cells)
        points.push_back({cell + shift_ + Cell{stroke.shape.x, stroke.shape.y}});
    }
    if (symbol.cost > 0) {
      Field& cost = layer_in<Field>(map_, "cost");
      for (const Cell cell : stroke.cells) cost.set(cell + shift_, symbol.cost);
    }
    if (symbol.tile.name.empty()) return;
    auto& tiles = std::get<Tiles>(layer_in(map_, layer_for(stroke)).data);
    check_layers();
    const Tile tile = symbol.stated_tile();
    const TileId id = tiles.id(tile.name, tile.variant, tile.blocks);
    for (const Cell cell : stroke.cells) {
      tiles.fill(stroke.shape.moved(cell + shift_), id);
      covered_.set(cell + shift_);
    }
  }

  void check_layers() const {
    const std::size_t count = map_.layers().size();
    if (count > max_layers || std::int64_t(count) * extent_.area() > max_layer_cells) {
      throw ConfigError(
          fmt::format("the scene is past the limit of {} layers, or of {} cells in all", max_layers,
                      max_layer_cells));
    }
  }

  void add_marker(const SceneNode& node) {
    const Cell cell = cell_at(by_path_.at(node.path).second.origin) + shift_;
    const Rect area = map_.frame().area();
    std::string layer = name_of(node, false);
    if (layer == "top_left" || layer == "bottom_right") {
      return corners_.push_back(
          {std::clamp(cell.x, 0, area.width - 1), std::clamp(cell.y, 0, area.height - 1)});
    }
    const auto parent = by_path_.find(node.parent());
    const bool is_spawn = meanings_.spec_of(layer, Kind::points).role == Role::spawn;
    if (!is_spawn && !node.parent().empty() && parent != by_path_.end() &&
        parent->second.first->type != "TileMapLayer")
      layer = name_of(*parent->second.first);
    if (!area.contains(cell))
      throw ConfigError(
          fmt::format("the Marker2D {} lies outside the tiles: move it onto them", node.path));
    Symbol symbol;
    symbol.point = layer;
    symbol.role = Role::thing;
    symbol.blocks = meanings_.spec_of(layer, Kind::points).blocks;
    drawn_points(map_, symbol).push_back({cell, properties_of(node)});
    check_layers();
  }

  std::span<const SceneNode> nodes_;
  TileMeanings& tiles_;
  const Import& file_;
  const Meanings& meanings_;
  std::map<std::string, std::pair<const SceneNode*, Placing>> by_path_;
  /// Those of the first layer that has tiles, whose cells all others are counted in.
  Layout layout_;
  Placing first_;
  std::vector<Stroke> strokes_;
  Rect extent_;
  /// From those cells to the map's.
  Cell shift_;
  MapContext map_;
  Mask covered_;
  std::vector<Cell> corners_;
};

}  // namespace

MapFile read_scene(std::span<const SceneNode> nodes, TileMeanings& tiles, const Import& file) {
  return SceneReader(nodes, tiles, file).read();
}

}  // namespace mapstage::godot
