// A Godot 4.3 text scene; see docs/godot.md. It needs no file beside it.
#include <fmt/compile.h>

#include <algorithm>
#include <set>
#include <utility>

#include "art/last_made.hpp"
#include "art/overhang.hpp"
#include "art/used_planes.hpp"
#include "godot/cell_text.hpp"
#include "godot/scene_art.hpp"
#include "godot/scene_figures.hpp"
#include "mapstage/godot_data.hpp"
#include "mapstage/json.hpp"
#include "mapstage/names.hpp"
#include "mapstage/registry.hpp"
#include "mapstage/shapes.hpp"
#include "src/spelling.hpp"

namespace mapstage::formats {
namespace {

constexpr std::string_view navigated_script = "script = SubResource(\"navigated\")\n";

/// Godot reads JSON as a value of its own syntax.
std::string literal(const Value& value) { return to_json(value); }

class SceneWriter {
 public:
  SceneWriter(const MapContext& map, const SceneArt& art, std::string& out)
      : map_(map), art_(art), out_(out), navigated_(navigation_layers(*art.art.tileset, map)) {}

  void write() {
    out_ += "[gd_scene format=4]\n\n";
    out_ += art_.resources;
    std::vector<Part> parts;
    for (const tiled::Drawn::Item& item : art_.drawn.stack(map_)) parts.push_back(prepare(item));
    reserve(parts);
    curves_ = 0;
    const Frame& frame = map_.frame();
    put("[node name=\"Map\" type=\"Node2D\"]\nmetadata/seed = {}\nmetadata/cell_size = {}\n"
        "metadata/size = Vector2i({}, {})\nmetadata/bounds = Rect2i({}, {}, {}, {})\n",
        literal(map_.seed().text()), frame.cell_size, frame.size.width, frame.size.height,
        frame.bounds.x, frame.bounds.y, frame.bounds.width, frame.bounds.height);
    if (frame.endless) put("metadata/origin = Vector2i({}, {})\n", origin_.x, origin_.y);
    if (sorts_) out_ += "y_sort_enabled = true\n";
    for (const Part& part : parts) {
      if (!part.layer) add_image(part);
      if (part.layer)
        std::visit([&](const auto& data) { this->add(part, data); }, part.layer->data);
    }
    add_bare();
  }

 private:
  /// A layer of the map, or an image layer of its drawing.
  struct Part : tiled::Drawn::Item {
    LayerLook look{};
    std::vector<TileLookup> planes{};
    std::vector<tiled::Figure> figures{};
    /// Whether it is one of the layers of things that are sorted together.
    bool mingles = false;
  };

  /// Adds its resources.
  Part prepare(const tiled::Drawn::Item& item) {
    const Tileset& tileset = *art_.art.tileset;
    Part part{item, tiled::look_of(item.element)};
    part.figures = figures_of(art_.drawn, item, map_.frame(), tileset.projection());
    for (const tiled::Figure& figure : part.figures) figures_.prepare(figure);
    if (const auto* paths = item.layer ? std::get_if<Paths>(&item.layer->data) : nullptr)
      add_curves(*paths);
    if (const auto* tiles = item.layer ? std::get_if<Tiles>(&item.layer->data) : nullptr) {
      part.planes = used_planes(tileset, map_, *tiles);
      part.mingles = item.layer->role == Role::thing && !art_.drawn.shows_in(*tiles);
      sorts_ = sorts_ || (part.mingles && overhangs(tileset, *item.layer));
    }
    has_things_ = has_things_ || part.mingles;
    if (!has_things_) next_z_ -= int(part.planes.size()) + (part.figures.empty() ? 0 : 1);
    return part;
  }

  /// Where the root sorts things by y, every other layer needs a level of its own. The things have
  /// level 0, so that the game's units are sorted with them.
  void add_level(bool mingles = false) {
    constexpr int highest = 4096;
    if (!sorts_ || mingles) return;
    if (next_z_ == 0) ++next_z_;
    put("z_index = {}\n", std::clamp(next_z_++, -highest, highest));
  }

  /// From the pixels of some art to those of the scene.
  Transform scale_from(Projection art) const {
    return Transform::scaling(double(art_.cells.cell.width) / art.cell.width,
                              double(art_.cells.cell.height) / art.cell.height);
  }

  template <class... Arguments>
  void put(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    fmt::format_to(std::back_inserter(out_), format, std::forward<Arguments>(arguments)...);
  }

  /// Growing by doubling would, for a moment, hold a large scene three times over.
  void reserve(std::span<const Part> parts) {
    std::size_t bytes = 1 << 16;
    // A plane that is not the main one or in its place holds only edges.
    for (const Part& part : parts) {
      for (const TileLookup& plane : part.planes) {
        const bool is_full = plane.is_main() || plane.shifted();
        bytes += std::get<Tiles>(part.layer->data).used().count() * (is_full ? 16 : 4);
      }
    }
    for (const Layer& layer : map_.layers()) {
      std::visit(Overloaded{[&](const Points& points) { bytes += points.size() * 256; },
                            [&](const Regions& regions) { bytes += regions.size() * 256; },
                            [&](const Records& records) { bytes += records.size() * 256; },
                            [&](const Paths& paths) {
                              for (std::size_t i = 0; i < paths.size(); ++i)
                                bytes += 256 + paths[i].size() * 32;
                            },
                            [](const auto& /*grid*/) {}},
                 layer.data);
    }
    out_.reserve(out_.size() + bytes);
  }

  void add_curves(const Paths& paths) {
    for (std::size_t i = 0; i < paths.size(); ++i) {
      put("[sub_resource type=\"Curve2D\" id=\"curve_{}\"]\n_data = {{\n\"points\": "
          "PackedVector2Array(",
          ++curves_);
      const char* comma = "";
      for (const Cell cell : paths[i]) {
        const Pixel pixel = art_.cells.centre(cell - origin_);
        // Each point has two handles before its position.
        fmt::format_to(std::back_inserter(out_), FMT_COMPILE("{}0, 0, 0, 0, {}, {}"),
                       std::exchange(comma, ", "), pixel.x, pixel.y);
      }
      put(")\n}}\npoint_count = {}\n\n", paths[i].size());
    }
  }

  /// Starts a child of the root, and returns its name.
  std::string start_layer(const std::string& layer, std::string_view type, bool is_own = true) {
    std::string name = layer;
    // These have a meaning in a node's path.
    const auto is_special = [](char c) {
      return std::string_view(".:@/%").find(c) != std::string_view::npos;
    };
    std::replace_if(name.begin(), name.end(), is_special, '_');
    name = unused_name(name, [&](const std::string& each) {
      return names_.contains(each) || ((each != layer || !is_own) && map_.find_layer(each));
    });
    names_.insert(name);
    put("\n[node name={} type=\"{}\" parent=\".\"]\n", literal(name), type);
    if (name != layer && is_own) put("metadata/layer = {}\n", literal(layer));
    return name;
  }

  /// Returns what starts a child of a new Node2D, given its index, or the sprite of that child.
  auto start_group(const Part& part, std::string_view type) {
    std::string parent = literal(start_layer(part.layer->name, "Node2D"));
    out_ += look_text(part.look.visible, part.look.tint);
    if (!part.figures.empty()) add_level();
    return [this, type, parent = std::move(parent)](std::size_t index,
                                                    const tiled::Figure* figure = nullptr) {
      const std::string_view unclosed(parent.data(), parent.size() - 1);
      if (!figure)
        return put("\n[node name={}_{}\" type=\"{}\" parent={}]\n", unclosed, index + 1, type,
                   parent);
      put("\n[node name=\"sprite\" type=\"{}\" parent={}/{}_{}\"]\n",
          SceneFigures::type_of(*figure), unclosed, unclosed.substr(1), index + 1);
    };
  }

  void add_properties(Properties properties) {
    std::erase_if(properties, [](const Entry& entry) { return entry.name == tiled::drawn_object; });
    if (!properties.empty()) put("metadata/properties = {}\n", literal(std::move(properties)));
  }

  void add_image(const Part& part) {
    for (const tiled::Figure& figure : part.figures) {
      const std::string name(tiled::text(part.element, "name"));
      start_layer(name.empty() ? "image" : name, SceneFigures::type_of(figure), false);
      out_ += look_text(part.look.visible, part.look.tint);
      add_level();
      out_ += figures_.properties(
          figure, scale_from(art_.art.tileset->projection()) * Transform::moving(part.look.offset));
    }
  }

  void add(const Part& part, const Tiles& tiles) {
    const Tileset& tileset = *art_.art.tileset;
    const bool refers = art_.refers(tiles);
    for (const TileLookup& plane : part.planes) {
      start_layer(part.layer->name + plane.suffix(), "TileMapLayer", plane.is_main());
      out_ += look_text(part.look.visible && !plane.hidden(), part.look.tint);
      const Position at = scale_from(tileset.projection()).step(part.look.offset) +
                          (plane.shifted() ? art_.cells.shift() : Position{});
      if (at != Position{}) put("position = Vector2({}, {})\n", at.x, at.y);
      add_level(part.mingles);
      if ((sorts_ && part.mingles) || overhangs(tileset, *part.layer)) {
        out_ += "y_sort_enabled = true\n";
        if (tiled::text(art_.drawn.map(), "renderorder").starts_with("left"))
          out_ += "x_draw_order_reversed = true\n";
      }
      add_plane(plane, refers);
      if (!plane.is_main()) {
        put("collision_enabled = false\nnavigation_enabled = false\nmetadata/plane_of = {}\n",
            literal(part.layer->name));
      } else if (std::ranges::count(navigated_, &tiles) > 0) {
        // The user's own polygons may need edge connections, which ours do not.
        if (!refers) out_ += navigated_script;
      } else if (!refers || !navigated_.empty()) {
        // Without ground in the description, only the user's TileSet knows what carries navigation.
        out_ += "navigation_enabled = false\n";
      }
    }
  }

  void add_bare() {
    const Mask cells = art_.bare_cells(map_, navigated_);
    if (is_empty(cells)) return;
    Tiles tiles(cells.bounds());
    tiles.paint(cells, tiles.id(SceneArt::bare));
    start_layer(SceneArt::bare, "TileMapLayer");
    add_plane(TileLookup(*art_.art.tileset, map_, tiles), false);
    out_ += navigated_script;
  }

  void add_plane(const TileLookup& plane, bool refers) {
    const Transform scale = scale_from(refers ? art_.given : art_.art.tileset->projection());
    if (scale.x.x != 1 || scale.y.y != 1) put("scale = Vector2({}, {})\n", scale.x.x, scale.y.y);
    TileMapData data(refers ? art_.art.tileset->tiles() : art_.own_tiles, plane);
    data.set_origin(origin_);
    out_ += "tile_map_data = PackedByteArray(\"";
    append_cells(out_, data);
    out_ += "\")\n";
    put("tile_set = {}Resource(\"tiles\")\n", refers ? "Ext" : "Sub");
  }

  void add(const Part& part, const Points& points) {
    const auto start_item = start_group(part, "Marker2D");
    // The points that have sprites change places, so that those are drawn in Tiled's order.
    std::vector<bool> has_figure(points.size());
    for (const tiled::Figure& figure : part.figures) has_figure[figure.point] = true;
    const tiled::Figure* next = part.figures.data();
    for (std::size_t place = 0; place < points.size(); ++place) {
      const tiled::Figure* figure = has_figure[place] ? next++ : nullptr;
      const std::size_t index = figure ? figure->point : place;
      const Point& point = points[index];
      start_item(index);
      const Pixel pixel = art_.cells.centre(point.cell - origin_);
      put("position = Vector2({}, {})\nmetadata/cell = Vector2i({}, {})\n", pixel.x, pixel.y,
          point.cell.x, point.cell.y);
      add_properties(point.properties);
      if (!figure) continue;
      start_item(index, figure);
      out_ += look_text(figure->opacity > 0, {1, 1, 1, figure->opacity > 0 ? figure->opacity : 1});
      const Position moved =
          art_.cells.to_pixels({}) - art_.cells.to_pixels({double(origin_.x), double(origin_.y)});
      out_ += figures_.properties(
          *figure, Transform::moving(moved - Position{double(pixel.x), double(pixel.y)}) *
                       scale_from(art_.art.tileset->projection()) *
                       Transform::moving(part.look.offset));
    }
  }

  void add(const Part& part, const Paths& paths) {
    const auto start_item = start_group(part, "Path2D");
    for (std::size_t i = 0; i < paths.size(); ++i) {
      start_item(i);
      put("curve = SubResource(\"curve_{}\")\n", ++curves_);
    }
  }

  void add(const Part& part, const Regions& regions) {
    const auto start_item = start_group(part, "Node2D");
    for (std::size_t i = 0; i < regions.size(); ++i) {
      start_item(i);
      const Rect rect = regions[i].rect;
      const Position corner =
          art_.cells.to_pixels({double(rect.x - origin_.x), double(rect.y - origin_.y)});
      put("position = Vector2({}, {})\nmetadata/cells = Rect2i({}, {}, {}, {})\n", int(corner.x),
          int(corner.y), rect.x, rect.y, rect.width, rect.height);
      add_properties(regions[i].properties);
    }
  }

  void add(const Part& part, const Records& records) {
    if (part.layer->name == drawn_layer) return;
    start_layer(part.layer->name, "Node");
    put("metadata/rows = {}\n", literal(Value::List(records.begin(), records.end())));
  }

  static void add(const Part& /*part*/, const Mask& /*mask*/) {}
  static void add(const Part& /*part*/, const Field& /*field*/) {}

  const MapContext& map_;
  /// The scene's cell (0, 0). Godot's cells have 16 bits, and its positions 24.
  const Cell origin_ = map_.frame().origin;
  const SceneArt& art_;
  std::string& out_;
  std::vector<const Tiles*> navigated_;
  std::set<std::string> names_;
  SceneFigures figures_{art_.art.files, out_};
  int curves_ = 0;
  /// Whether things overhang their cells, and so are sorted by y.
  bool sorts_ = false;
  bool has_things_ = false;
  int next_z_ = 0;
};

Writer prepare_tscn(const WriteOptions& options) {
  return [base = tiled::GivenArt(options, false), last = std::make_shared<LastMade<SceneArt>>()](
             const Export& item, Written& out) {
    const auto art = last->get(SceneArt::key(item.map), [&] { return SceneArt(item.map, base); });
    SceneWriter(item.map, *art, out.bytes).write();
  };
}

}  // namespace

void add_tscn(Registry& registry) {
  registry.add(Format{"tscn", "A scene for Godot 4.3 or later.", {"tscn"}, false, prepare_tscn});
}

}  // namespace mapstage::formats
