// A Godot 4.3 text scene; see docs/godot.md. It needs no file beside it.
#include <fmt/compile.h>

#include <algorithm>
#include <set>
#include <utility>

#include "art/colour_art.hpp"
#include "art/kept.hpp"
#include "godot/tileset_text.hpp"
#include "mapstage/base64.hpp"
#include "mapstage/embedded.hpp"
#include "mapstage/godot_data.hpp"
#include "mapstage/json.hpp"
#include "mapstage/names.hpp"
#include "mapstage/registry.hpp"
#include "mapstage/tileset_files.hpp"
#include "src/spelling.hpp"
#include "tiled/drawn.hpp"

namespace mapstage {
std::span<const EmbeddedFile> scene_scripts();
}

namespace mapstage::formats {
namespace {

/// Godot reads JSON as a value of its own syntax.
std::string literal(const Value& value) { return to_json(value); }

/// The art that the layers of one map need.
struct SceneArt {
  SceneArt(const MapContext& map, const MapArt& base)
      : drawn(map),
        art(drawn.art(map, base)),
        grid(drawn.grid().value_or(base.tileset->tile_size)) {
    const Tileset& tileset = *art.tileset;
    std::set<int> sources;
    for (const Layer& layer : map.layers()) {
      const auto* tiles = std::get_if<Tiles>(&layer.data);
      if (!tiles || refers(*tiles)) continue;
      for (const Tile& tile : std::span(tiles->legend()).subspan(1)) {
        const TileArt* found = tileset.art_or_fallback(tile.name);
        for (std::size_t i = 0; found && i < found->choices.size(); ++i)
          sources.insert(found->choices[i].tile.source);
      }
    }
    std::vector<Sheet> sheets;
    for (const int source : sources) {
      // A drawn atlas is never scaled.
      const bool is_base = base.tileset->atlas(source) != nullptr;
      sheets.push_back(
          sheet_of(tileset, *tileset.atlas(source), art.files, is_base ? grid : tileset.tile_size));
    }
    if (!tileset.godot_resource.empty()) {
      resources = fmt::format("[ext_resource type=\"TileSet\" path={} id=\"tiles\"]\n\n",
                              literal(tileset.godot_resource));
    }
    if (tileset.godot_resource.empty() || !sheets.empty()) {
      const TileSetText text = tileset_text(tileset, sheets, grid);
      resources +=
          text.parts + "[sub_resource type=\"TileSet\" id=\"tiles\"]\n" + text.properties + '\n';
      resources += "[sub_resource type=\"GDScript\" id=\"navigated\"]\nscript/source = " +
                   literal(scene_scripts().front().bytes) + "\n\n";
    }
  }

  /// Whether the layer takes the user's TileSet, which cannot have colours or tiles drawn in Tiled.
  bool refers(const Tiles& tiles) const {
    return !art.tileset->godot_resource.empty() &&
           std::none_of(tiles.legend().begin(), tiles.legend().end(), [&](const Tile& tile) {
             return drawn.find(tile.name) || colour_named(tile.name);
           });
  }

  /// Equal for maps that need the same art.
  static std::uint64_t key(const MapContext& map) {
    std::uint64_t key = tiled::drawn_key(map);
    for (const Layer& layer : map.layers()) {
      const auto* tiles = std::get_if<Tiles>(&layer.data);
      for (std::size_t id = 1; tiles && id < tiles->legend().size(); ++id)
        key += mix(hash_text(tiles->legend()[id].name) ^ hash_text(layer.name));
    }
    return key;
  }

  tiled::Drawn drawn;
  MapArt art;
  Size grid;
  std::string resources;
};

class SceneWriter {
 public:
  SceneWriter(const MapContext& map, const SceneArt& art, std::string& out)
      : map_(map), art_(art), out_(out), navigated_(navigation_layers(*art.art.tileset, map)) {}

  void write() {
    reserve();
    out_ += "[gd_scene format=4]\n\n";
    out_ += art_.resources;
    for (const Layer& layer : map_.layers()) {
      if (const auto* paths = std::get_if<Paths>(&layer.data)) add_curves(*paths);
    }
    curves_ = 0;
    const Frame& frame = map_.frame();
    put("[node name=\"Map\" type=\"Node2D\"]\nmetadata/seed = {}\nmetadata/cell_size = {}\n"
        "metadata/size = Vector2i({}, {})\nmetadata/bounds = Rect2i({}, {}, {}, {})\n",
        literal(map_.seed().text()), frame.cell_size, frame.size.width, frame.size.height,
        frame.bounds.x, frame.bounds.y, frame.bounds.width, frame.bounds.height);
    for (const Layer* layer : map_.layers_bottom_up())
      std::visit([&](const auto& data) { this->add(layer->name, data); }, layer->data);
  }

 private:
  template <class... Arguments>
  void put(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    fmt::format_to(std::back_inserter(out_), format, std::forward<Arguments>(arguments)...);
  }

  /// Growing by doubling would, for a moment, hold a large scene three times over.
  void reserve() {
    std::size_t bytes = art_.resources.size() + (1 << 16);
    for (const Layer& layer : map_.layers()) {
      std::visit(Overloaded{[&](const Tiles& tiles) { bytes += tiles.used().count() * 16; },
                            [&](const Points& points) { bytes += points.size() * 256; },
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
        const Pixel pixel = map_.frame().to_pixel(cell);
        // Each point has two handles before its position.
        fmt::format_to(std::back_inserter(out_), FMT_COMPILE("{}0, 0, 0, 0, {}, {}"),
                       std::exchange(comma, ", "), pixel.x, pixel.y);
      }
      put(")\n}}\npoint_count = {}\n\n", paths[i].size());
    }
  }

  /// Starts a child of the root, and returns its name.
  std::string start_layer(const std::string& layer, std::string_view type) {
    std::string name = layer;
    // These have a meaning in a node's path.
    const auto is_special = [](char c) {
      return std::string_view(".:@/%").find(c) != std::string_view::npos;
    };
    std::replace_if(name.begin(), name.end(), is_special, '_');
    name = unused_name(name, [&](const std::string& each) {
      return names_.contains(each) || (each != layer && map_.find_layer(each));
    });
    names_.insert(name);
    put("\n[node name={} type=\"{}\" parent=\".\"]\n", literal(name), type);
    if (name != layer) put("metadata/layer = {}\n", literal(layer));
    return name;
  }

  /// Returns what starts the next child of a new Node2D.
  auto start_group(const std::string& layer, std::string_view type) {
    std::string parent = literal(start_layer(layer, "Node2D"));
    return [this, type, parent = std::move(parent), count = 0]() mutable {
      const std::string_view unclosed(parent.data(), parent.size() - 1);
      put("\n[node name={}_{}\" type=\"{}\" parent={}]\n", unclosed, ++count, type, parent);
    };
  }

  void add_properties(Properties properties) {
    std::erase_if(properties, [](const Entry& entry) { return entry.name == tiled::drawn_object; });
    if (!properties.empty()) put("metadata/properties = {}\n", literal(std::move(properties)));
  }

  void add(const std::string& name, const Tiles& tiles) {
    start_layer(name, "TileMapLayer");
    const tiled::Node drawn = art_.drawn.layer(name);
    if (!tiled::is_visible(drawn)) out_ += "visible = false\n";
    if (const double opacity = tiled::real(drawn, "opacity", 1); opacity != 1)
      put("modulate = Color(1, 1, 1, {})\n", opacity);
    const bool refers = art_.refers(tiles);
    const Size tile = refers ? art_.art.tileset->tile_size : art_.grid;
    if (const int cell = map_.frame().cell_size; tile != Size{cell, cell})
      put("scale = Vector2({}, {})\n", double(cell) / tile.width, double(cell) / tile.height);
    add_cells(TileMapData(*art_.art.tileset, map_, tiles));
    put("tile_set = {}Resource(\"tiles\")\n", refers ? "Ext" : "Sub");
    // Without ground in the description, only the user's TileSet knows what carries navigation.
    if (!navigated_.empty() && std::count(navigated_.begin(), navigated_.end(), &tiles) == 0) {
      out_ += "navigation_enabled = false\n";
    } else if (!refers) {
      // The user's own polygons may need edge connections, which ours do not.
      out_ += "script = SubResource(\"navigated\")\n";
    }
  }

  void add_cells(const TileMapData& data) {
    const Rect bounds = map_.frame().bounds;
    constexpr std::size_t header = TileMapData::header_bytes;
    std::vector<std::uint8_t> row(header + TileMapData::cell_bytes * std::size_t(bounds.width));
    // Base64 takes three bytes at a time, so the header's two leave two waiting after each row.
    std::array<std::uint8_t, header> waiting{};
    const auto encode = [&](const std::uint8_t* bytes, std::size_t count) {
      append_base64(out_, {reinterpret_cast<const char*>(bytes), count});
    };
    out_ += "tile_map_data = PackedByteArray(\"";
    for (int y = bounds.y; y < bounds.bottom(); ++y) {
      const std::size_t size = data.write(y, 1, row);
      std::copy(waiting.begin(), waiting.end(), row.begin());
      encode(row.data(), size - header);
      std::copy_n(&row[size - header], header, waiting.begin());
    }
    encode(waiting.data(), header);
    out_ += "\")\n";
  }

  void add(const std::string& name, const Points& points) {
    auto start_item = start_group(name, "Marker2D");
    for (const Point& point : points) {
      start_item();
      const Pixel pixel = map_.frame().to_pixel(point.cell);
      put("position = Vector2({}, {})\nmetadata/cell = Vector2i({}, {})\n", pixel.x, pixel.y,
          point.cell.x, point.cell.y);
      add_properties(point.properties);
    }
  }

  void add(const std::string& name, const Paths& paths) {
    auto start_item = start_group(name, "Path2D");
    for (std::size_t i = 0; i < paths.size(); ++i) {
      start_item();
      put("curve = SubResource(\"curve_{}\")\n", ++curves_);
    }
  }

  void add(const std::string& name, const Regions& regions) {
    auto start_item = start_group(name, "Node2D");
    const int cell = map_.frame().cell_size;
    for (const Region& region : regions) {
      start_item();
      const Rect rect = region.rect;
      put("position = Vector2({}, {})\nmetadata/cells = Rect2i({}, {}, {}, {})\n", rect.x * cell,
          rect.y * cell, rect.x, rect.y, rect.width, rect.height);
      add_properties(region.properties);
    }
  }

  void add(const std::string& name, const Records& records) {
    if (name == drawn_layer) return;
    start_layer(name, "Node");
    put("metadata/rows = {}\n", literal(Value::List(records.begin(), records.end())));
  }

  static void add(const std::string& /*name*/, const Mask& /*mask*/) {}
  static void add(const std::string& /*name*/, const Field& /*field*/) {}

  const MapContext& map_;
  const SceneArt& art_;
  std::string& out_;
  std::vector<const Tiles*> navigated_;
  std::set<std::string> names_;
  int curves_ = 0;
};

Writer prepare_tscn(const WriteOptions& options) {
  return [base = MapArt{tileset_of(options), with_builtin_files(options.files)},
          kept = std::make_shared<Kept<SceneArt>>()](const Export& item, Written& out) {
    const auto art = kept->get(SceneArt::key(item.map),
                               [&] { return SceneArt(item.map, with_colours(item.map, base)); });
    SceneWriter(item.map, *art, out.bytes).write();
  };
}

}  // namespace

void add_tscn(Registry& registry) {
  registry.add(Format{"tscn", "A scene for Godot 4.3 or later.", {"tscn"}, false, prepare_tscn});
}

}  // namespace mapstage::formats
