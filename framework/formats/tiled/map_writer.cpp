// A finite Tiled map over the bounds. Tiled's cell (0, 0) is their top left corner.
#include <fmt/compile.h>

#include <set>

#include "mapstage/names.hpp"
#include "mapstage/tile_lookup.hpp"
#include "mapstage/tileset_files.hpp"
#include "tiled/blocking.hpp"
#include "tiled/tiled_map.hpp"
#include "tiled/written_art.hpp"

namespace mapstage::tiled {
namespace {

/// The built-in art is scaled to the map's cells, up to this many pixels.
constexpr int largest_scaled_tile = 256;

void copy_remembered(Node from, Node to) {
  for (const pugi::xml_attribute each : from.attributes()) set(to, each.name(), each.value());
  to.append_copy(from.child("properties"));
}

/// Of the text of an element, near enough.
std::size_t size_at_most(Node node, bool as_json) {
  std::size_t bytes = std::strlen(node.value()) + (as_json ? 64 : 32);
  for (const pugi::xml_attribute each : node.attributes()) {
    const bool grows = as_json && each.name() == std::string_view("points");
    bytes += 16 + std::strlen(each.value()) * (grows ? 3 : 1);
  }
  for (const Node child : node.children()) bytes += size_at_most(child, as_json);
  return bytes;
}

class MapWriter {
 public:
  MapWriter(const MapContext& map, const WrittenArt& art)
      : map_(map), art_(art), grid_{art.grid, map.frame().bounds} {}

  Node write(bool embeds_tilesets) {
    add_header();
    for (const WrittenArt::Set& each : art_.sets) {
      Node tileset = embeds_tilesets ? root_.append_copy(each.tsx.document_element())
                                     : root_.append_child("tileset");
      tileset.prepend_attribute("firstgid").set_value(each.first_gid);
      if (!embeds_tilesets) set(tileset, "source", each.file.name);
    }
    // Generated objects go on top, where no tile hides them. Drawn ones keep their place.
    for (const bool on_top : {false, true}) {
      for (const Layer& layer : map_.layers()) {
        if (on_top == (layer.kind() != Kind::tiles && art_.drawn.layer(layer.name).empty()))
          std::visit([&](const auto& data) { this->add(layer, data); }, layer.data);
      }
    }
    add_walls(mark_blocking(map_, written_, art_.drawn, grid_));
    number_objects();
    set(root_, "nextlayerid", layers_ + 1);
    return root_;
  }

 private:
  void add_header() {
    const Frame& frame = map_.frame();
    const Rect bounds = frame.bounds;
    set_all(root_, {{"version", format_version},
                    {"orientation", "orthogonal"},
                    {"renderorder", "right-down"},
                    {"width", bounds.width},
                    {"height", bounds.height},
                    {"tilewidth", grid_.tile.width},
                    {"tileheight", grid_.tile.height},
                    {"infinite", 0}});
    copy_remembered(art_.drawn.map(), root_);
    set_property(root_, "seed", map_.seed().text());
    set_property(root_, "cell_size", frame.cell_size);
    set_property(root_, "origin_x", bounds.x);
    set_property(root_, "origin_y", bounds.y);
    set_property(root_, own::border,
                 Value::List{-bounds.x, -bounds.y, bounds.right() - frame.size.width,
                             bounds.bottom() - frame.size.height});
  }

  Node add_layer(const char* tag, const std::string& name) {
    const Node element = root_.append_child(tag);
    set_all(element, {{"id", ++layers_}, {"name", name}});
    return element;
  }

  Node start(const Layer& layer) {
    const Node element =
        add_layer(layer.kind() == Kind::tiles ? "layer" : "objectgroup", layer.name);
    const Node remembered = art_.drawn.layer(layer.name);
    copy_remembered(remembered, element);
    if (layer.kind() != Kind::tiles && remembered.empty()) {
      set(element, "color", fmt::format("#{:06x}", hash_text(layer.name) >> 40));
      // A rectangle tints all that is under it.
      if (layer.kind() == Kind::regions) set(element, "visible", 0);
      set_property(element, own::kind, kind_name(layer.kind()));
    }
    written_.push_back({&layer, element});
    return element;
  }

  void add(const Layer& layer, const Tiles& tiles) {
    const Rect bounds = grid_.bounds;
    const Node element = start(layer);
    set_all(element, {{"width", bounds.width}, {"height", bounds.height}});
    const TileLookup lookup(*art_.art.tileset, map_, tiles);
    std::vector<TileIndex> indexes(std::size_t(bounds.width));
    std::vector<std::uint8_t> seen(art_.gids.size());
    seen[0] = 1;
    Value::Table meanings;
    const bool sparse = std::int64_t(tiles.used().count()) * 8 < bounds.area();
    add_cells(element, {bounds.width, bounds.height}, sparse, [&](int row, std::span<Gid> cells) {
      lookup.row(bounds.y + row, indexes);
      for (std::size_t x = 0; x < cells.size(); ++x) {
        const TileIndex index = indexes[x];
        cells[x] = art_.gids[index];
        if (seen[index] != 0) continue;
        seen[index] = 1;
        const WrittenArt::Label& label = art_.labels[index];
        const std::string& meaning = tiles.tile_at({bounds.x + int(x), bounds.y + row}).name;
        if (!label.key.empty() && label.meaning != meaning && !find_named(meanings, label.key))
          meanings.push_back({label.key, meaning});
      }
    });
    if (!meanings.empty()) set_property(element, own::tiles, meanings);
  }

  void add(const Layer& layer, const Points& points) {
    const Node element = start(layer);
    for (const Point& point : points) {
      if (add_drawn(element, point.cell, point.properties)) continue;
      add_object(element, grid_.centre(point.cell), point.properties).append_child("point");
    }
  }

  void add(const Layer& layer, const Regions& regions) {
    const Node element = start(layer);
    for (const Region& region : regions) {
      if (!add_drawn(element, {region.rect.x, region.rect.y}, region.properties))
        add_rectangle(element, region.rect, region.properties);
    }
  }

  void add(const Layer& layer, const Paths& paths) {
    const Node element = start(layer);
    for (std::size_t i = 0; i < paths.size(); ++i) {
      if (paths[i].empty()) continue;
      const Cell first = paths[i].front();
      std::string points;
      for (const Cell cell : paths[i]) {
        fmt::format_to(std::back_inserter(points), FMT_COMPILE("{},{} "),
                       (cell.x - first.x) * grid_.tile.width,
                       (cell.y - first.y) * grid_.tile.height);
      }
      points.pop_back();
      set(add_object(element, grid_.centre(first), {}).append_child("polyline"), "points", points);
    }
  }

  void add(const Layer& layer, const Records& records) {
    if (layer.name == drawn_layer) return;
    set_property(root_, std::string(own::records) + layer.name,
                 Value::List(records.begin(), records.end()));
  }

  static void add(const Layer& /*layer*/, const Mask& /*mask*/) {}
  static void add(const Layer& /*layer*/, const Field& /*field*/) {}

  static Node add_object(Node layer, Position at, const Properties& properties) {
    Node object = layer.append_child("object");
    for (const char* key : {"name", "type"})
      object.append_attribute(key).set_value(layer.attribute("name").value());
    object.append_attribute("x").set_value(int(at.x));
    object.append_attribute("y").set_value(int(at.y));
    for (const Entry& entry : properties) append_property(object, entry.name, entry.value);
    return object;
  }

  void add_rectangle(Node layer, Rect rect, const Properties& properties) const {
    set_all(
        add_object(layer, grid_.corner({rect.x, rect.y}), properties),
        {{"width", rect.width * grid_.tile.width}, {"height", rect.height * grid_.tile.height}});
  }

  /// Returns whether the item was an object in Tiled, which it now is again.
  bool add_drawn(Node layer, Cell cell, const Properties& properties) const {
    const Entry* xml = find_named(properties, drawn_object);
    if (!xml || art_.drawn.map().empty()) return false;
    const Document document = parse_document(xml->value.text(), "a drawn object", "object");
    const Node object = layer.append_copy(document.document_element());
    shift(object, grid_.corner(cell));
    if (!object.attribute("gid").empty()) set(object, "gid", art_.drawn_gid(text(object, "gid")));
    return true;
  }

  void add_walls(const Mask& walls) {
    if (walls.count() == 0) return;
    const Node element = add_layer("objectgroup", "blocked");
    set_property(element, own::kind, "walls");
    walls.for_each([&](Cell cell) {
      if (walls.test(cell - Cell{1, 0})) return;
      int width = 1;
      while (walls.test(cell + Cell{width, 0})) ++width;
      add_rectangle(element, {cell.x, cell.y, width, 1}, {});
    });
  }

  /// Drawn objects keep their ids, by which properties refer to them.
  void number_objects() {
    std::set<unsigned> kept;
    for (const Node layer : root_.children("objectgroup")) {
      for (Node object : layer.children("object")) {
        const unsigned id = object.attribute("id").as_uint();
        if (id == 0 || !kept.insert(id).second) object.remove_attribute("id");
      }
    }
    unsigned next = kept.empty() ? 1 : *kept.rbegin() + 1;
    for (const Node layer : root_.children("objectgroup")) {
      for (Node object : layer.children("object")) {
        if (object.attribute("id").empty()) object.prepend_attribute("id").set_value(next++);
      }
    }
    set(root_, "nextobjectid", next);
  }

  const MapContext& map_;
  const WrittenArt& art_;
  PixelGrid grid_;
  Document document_;
  Node root_ = document_.append_child("map");
  std::vector<WrittenLayer> written_;
  int layers_ = 0;
};

}  // namespace

Writer prepare_writer(const WriteOptions& options, Syntax syntax) {
  return [base = MapArt{picture_tileset_of(options), options.files}, syntax,
          kept = std::make_shared<Kept<WrittenArt>>()](const Export& item, Written& out) {
    const int cell = item.map.frame().cell_size;
    const bool scales = base.tileset == builtin_tileset() && cell <= largest_scaled_tile;
    const Size grid = scales ? Size{cell, cell} : base.tileset->tile_size;
    const auto art = kept->get(drawn_key(item.map) + std::uint64_t(grid.width),
                               [&] { return WrittenArt(item.map, base, grid); });

    // Many readers of JSON maps take no external tileset, and a stream has nothing beside it.
    const bool embeds = syntax == Syntax::json || item.path.empty();
    MapWriter writer(item.map, *art);
    const Node root = writer.write(embeds);
    // Growing by doubling would, for a moment, hold a large map three times over.
    out.bytes.reserve(out.bytes.size() + size_at_most(root, syntax == Syntax::json));
    (syntax == Syntax::json ? append_tmj : append_xml)(out.bytes, root);
    out.sidecars.insert(out.sidecars.end(), art->images.begin(), art->images.end());
    for (const WrittenArt::Set& each : art->sets) {
      if (!embeds) out.sidecars.push_back(each.file);
    }
  };
}

}  // namespace mapstage::tiled
