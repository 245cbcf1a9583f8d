// A finite Tiled map over the bounds. Tiled's cell (0, 0) is their top left corner.
#include <set>

#include "art/last_made.hpp"
#include "art/used_planes.hpp"
#include "mapstage/pieces.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/tileset_files.hpp"
#include "tiled/conventions.hpp"
#include "tiled/cover.hpp"
#include "tiled/file_properties.hpp"
#include "tiled/read/layout.hpp"
#include "tiled/stored_layers.hpp"
#include "tiled/tiled_map.hpp"
#include "tiled/write/object_writer.hpp"
#include "tiled/write/own_tsx.hpp"
#include "tiled/write/tile_writer.hpp"

namespace mapstage::tiled {
namespace {

/// The built-in art is scaled to the map's cells, up to this many pixels.
constexpr int largest_scaled_tile = 256;

/// The attributes, and all the children or only the properties.
void copy_remembered(Node from, Node to, bool whole) {
  for (const pugi::xml_attribute each : from.attributes()) set(to, each.name(), each.value());
  for (const Node child : from.children()) {
    if (whole || is(child, "properties")) to.append_copy(child);
  }
}

/// More bytes than the text of an element is likely to have.
std::size_t size_at_most(Node node) {
  std::size_t bytes = 64 + std::strlen(node.value());
  for (const pugi::xml_attribute each : node.attributes()) bytes += 16 + std::strlen(each.value());
  for (const Node child : node.children()) bytes += size_at_most(child);
  return bytes;
}

class MapWriter {
 public:
  MapWriter(const Export& item, const WrittenArt& art)
      : map_(item.map),
        path_(item.path),
        art_(art),
        grid_{art.art.tileset->tile_size, map_.frame().bounds,
              art.art.tileset->projection().isometric()} {}

  void write(Syntax syntax, bool embeds_tilesets, std::string& out) {
    find_planes();
    add_header();
    // Generated objects go on top, where no tile hides them. Drawn ones keep their place.
    std::vector<Drawn::Item> items = art_.drawn.stack(map_);
    std::stable_partition(items.begin(), items.end(), [](const Drawn::Item& item) {
      return !item.element.empty() || item.layer->kind() == Kind::tiles;
    });
    for (const Drawn::Item& item : items) {
      if (!item.layer) add_extra(item.element);
      if (item.layer)
        std::visit([&](const auto& data) { this->add(item, data); }, item.layer->data);
    }
    add_planes(planes_, size_, map_, art_);
    move_files(root_, art_.drawn.origin(), path_);
    store_layers(map_, root_);
    if (const Mask* walkable = map_.mask(Role::walkable)) add_exceptions(*walkable);
    unsigned next_id = number_objects();
    set(root_, "nextobjectid", next_id + late_count_.objects);
    set(root_, "nextlayerid", layers_ + 1);

    const LateChildren late = [&](Node group, const Printer& print) {
      if (group == root_) {
        for (const WrittenArt::Set& each : art_.sets)
          print((embeds_tilesets ? each.embedded : each.reference).document_element(), out);
      }
      const auto found = late_.find(group);
      if (found != late_.end())
        print_objects(*found->second, group, grid_.under(group), print, next_id, out);
    };
    // Growing by doubling would, for a moment, hold a large map three times over.
    std::size_t bytes = size_at_most(root_) + late_count_.bytes;
    for (const WrittenArt::Set& each : art_.sets)
      bytes += size_at_most(embeds_tilesets ? each.embedded : each.reference);
    out.reserve(out.size() + bytes);
    syntax == Syntax::json ? append_tmj(out, root_, late) : append_xml(out, root_, late);
    check_readable_map(root_, late_count_.objects, out);
  }

 private:
  void find_planes() {
    for (const Layer& layer : map_.layers()) {
      const auto* tiles = std::get_if<Tiles>(&layer.data);
      if (!tiles) continue;
      for (TileLookup& plane : used_planes(*art_.art.tileset, map_, *tiles)) {
        // In Tiled every layer has the size of the map.
        if (plane.shifted()) size_ = {plane.bounds().width, plane.bounds().height};
        planes_.push_back({&layer, std::move(plane)});
      }
    }
  }

  void add_header() {
    const Frame& frame = map_.frame();
    const Rect bounds = frame.bounds;
    set_all(root_, {{"version", format_version},
                    {"orientation", grid_.isometric ? "isometric" : "orthogonal"},
                    {"renderorder", "right-down"},
                    {"width", size_.width},
                    {"height", size_.height},
                    {"tilewidth", grid_.tile.width},
                    {"tileheight", grid_.tile.height},
                    {"infinite", 0}});
    copy_remembered(art_.drawn.map(), root_, false);
    const std::array<Value, own::plain.size()> values{map_.seed().text(), frame.cell_size, bounds.x,
                                                      bounds.y};
    for (std::size_t i = 0; i < values.size(); ++i) {
      const bool is_taken = !property(root_, own::plain[i]).is_null();
      append_property(root_, std::string(is_taken ? own::prefix : "").append(own::plain[i]),
                      values[i]);
    }
    if (size_.width > bounds.width) set_property(root_, own::rim, true);
    if (frame.endless) set_property(root_, own::window, true);
    const Rect area = frame.area();
    set_property(root_, own::border,
                 Value::List{area.x - bounds.x, area.y - bounds.y, bounds.right() - area.right(),
                             bounds.bottom() - area.bottom()});
  }

  /// The written group for one of the drawing, or the map for anything else.
  Node group_for(Node drawn) {
    if (!is(drawn, "group")) return root_;
    Node& group = groups_[drawn];
    if (group.empty()) {
      group = add_layer("group", "", drawn);
      copy_remembered(drawn, group, false);
    }
    return group;
  }

  /// In the group that `drawn` is in.
  Node add_layer(const char* tag, const std::string& name, Node drawn = {}) {
    const Node element = group_for(drawn.parent()).append_child(tag);
    set_all(element, {{"id", ++layers_}, {"name", name}});
    if (is(element, "objectgroup")) object_layers_.push_back(element);
    return element;
  }

  void add_extra(Node drawn) {
    Node element = group_for(drawn.parent()).append_copy(drawn);
    if (is_layer(element)) set(element, "id", ++layers_);
    if (!is(element, "imagelayer")) return;
    move_layer(element, grid_.origin(size_.height));
    const Node image = element.child("image");
    if (const auto kept = art_.layer_images.find(drawn); kept != art_.layer_images.end()) {
      set(image, "source", kept->second);
    } else if (!text(image, "source").empty()) {
      set(image, "source",
          moved_path(std::string(text(image, "source")), art_.drawn.origin(), path_));
    }
  }

  void add(const Drawn::Item& item, const Tiles& /*tiles*/) {
    const Layer& layer = *item.layer;
    for (auto& [owner, plane, element] : planes_) {
      if (owner != &layer) continue;
      element = add_layer("layer", layer.name, item.element);
      copy_remembered(art_.drawn.layer(layer.name), element, true);
      if (!plane.is_main()) {
        element.remove_child("properties");
        set(element, "name", layer.name + plane.suffix());
        set_property(element, own::plane, layer.name);
      } else if (plane.hidden() && is_visible(element)) {
        set(element, "visible", 0);
        set_property(element, own::hidden, true);
      }
      if (plane.shifted()) move_layer(element, art_.art.tileset->projection().shift());
    }
  }

  /// Points, paths and regions.
  template <class Items>
  void add(const Drawn::Item& item, const Items& /*items*/) {
    const Layer& layer = *item.layer;
    const Node element = add_layer("objectgroup", layer.name, item.element);
    if (const Node drawn = art_.drawn.layer(layer.name); !drawn.empty()) {
      copy_remembered(drawn, element, true);
      return add_drawn_objects(layer, element);
    }
    set(element, "color", colour_for(layer.name));
    // A rectangle tints all that is under it, and helpers would clutter the map.
    if (layer.kind() == Kind::regions || is_helper(layer.role)) set(element, "visible", 0);
    set_property(element, own::kind, kind_name(layer.kind()));
    if (layer.blocks || layer_blocks(element) == true)
      set_property(element, "blocks", layer.blocks);
    if (layer.blocks) mark(objects_.cells, layer);
    late_[element] = &layer.data;
    const ObjectCount count = count_objects(layer.data);
    late_count_ = {late_count_.objects + count.objects, late_count_.bytes + count.bytes};
  }

  void add_drawn_objects(const Layer& layer, Node element) {
    const PixelGrid grid = grid_.under(element);
    const std::optional<bool> all_block = layer_blocks(element);
    add_objects(layer.data, element, &art_.drawn, grid, [&](const Object& object) {
      objects_.add_if_blocking(object, all_block, grid, {}, map_.meanings());
      if (object.element.attribute("gid").empty()) return;
      set(object.element, "gid", art_.drawn_gid(text(object.element, "gid")));
      if (!object.tileset) return;
      // Old maps leave these to the tile, which Tiled does not do for JSON.
      const Size size = object.tileset->size_of(object.tile.id);
      if (real(object.element, "width") == 0) set(object.element, "width", size.width);
      if (real(object.element, "height") == 0) set(object.element, "height", size.height);
    });
  }

  void add(const Drawn::Item& item, const Records& records) {
    if (item.layer->name == drawn_layer) return;
    set_property(root_, std::string(own::records) + item.layer->name,
                 Value::List(records.begin(), records.end()));
  }

  static void add(const Drawn::Item& /*item*/, const Mask& /*mask*/) {}
  static void add(const Drawn::Item& /*item*/, const Field& /*field*/) {}

  /// A reader works `walkable` out from what is drawn. This marks the cells where it would err.
  void add_exceptions(const Mask& walkable) {
    Mask seems_open = tiled_cells(map_);
    seems_open -= blocked_by_tiles(map_);
    seems_open -= objects_.cells;
    seems_open &= playing_area(map_.frame());
    add_cells_as("blocked", "walls", Mask(seems_open) -= walkable);
    add_cells_as("open", "gaps", Mask(walkable) -= seems_open);
  }

  void add_cells_as(const char* name, const char* kind, const Mask& cells) {
    if (is_empty(cells)) return;
    const Node element = add_layer("objectgroup", name);
    set_property(element, own::kind, kind);
    // A drawing is to look as it did.
    if (!art_.drawn.map().empty()) set(element, "visible", 0);
    Regions rows;
    for (const Pieces::Run& run : Pieces(cells).runs) rows.push_back({run.rect()});
    add_objects(std::move(rows), element, nullptr, grid_, [](const Object&) {});
  }

  /// Drawn objects keep their ids, by which properties refer to them. Returns the next free one.
  unsigned number_objects() {
    std::set<unsigned> kept;
    for (const Node layer : object_layers_) {
      for (Node object : layer.children("object")) {
        const unsigned id = object.attribute("id").as_uint();
        if (id == 0 || !kept.insert(id).second) object.remove_attribute("id");
      }
    }
    unsigned next = kept.empty() ? 1 : *kept.rbegin() + 1;
    for (const Node layer : object_layers_) {
      for (Node object : layer.children("object")) {
        if (object.attribute("id").empty()) object.prepend_attribute("id").set_value(next++);
      }
    }
    return next;
  }

  const MapContext& map_;
  const std::string& path_;
  const WrittenArt& art_;
  PixelGrid grid_;
  Size size_{grid_.bounds.width, grid_.bounds.height};
  std::vector<Plane> planes_;
  Document document_;
  Node root_ = document_.append_child("map");
  /// The cells that objects block.
  Cover objects_{grid_.bounds};
  std::map<Node, Node> groups_;
  std::vector<Node> object_layers_;
  int layers_ = 0;
  /// The object layers whose objects are made only while they are written.
  std::map<Node, const LayerData*> late_;
  ObjectCount late_count_;
};

}  // namespace

Projection written_cells(const Tileset& tileset, const MapContext& map) {
  const int side = map.frame().cell_size;
  Projection cells = tileset.projection();
  if (&tileset == builtin_tileset().get() && side <= largest_scaled_tile) cells.cell = {side, side};
  return cells;
}

Writer prepare_writer(const WriteOptions& options, Syntax syntax) {
  return [given = GivenArt(options), syntax, last = std::make_shared<LastMade<WrittenArt>>()](
             const Export& item, Written& out) {
    const Projection cells = written_cells(*given.art.tileset, item.map);
    const std::uint64_t key = art_key(item.map) + std::uint64_t(cells.cell.width) +
                              hash_text(path_from(item.path, "map"));
    const auto art = last->get(key, [&] { return WrittenArt(item.map, given, cells, item.path); });

    // Many readers of JSON maps take no external tileset, and a stream has nothing beside it.
    const bool embeds = syntax == Syntax::json || item.path.empty();
    MapWriter(item, *art).write(syntax, embeds, out.bytes);
    // A name tells the content, so a caller that keeps the list from map to map is spared the
    // copies.
    const auto add = [&](const Sidecar& file) {
      if (std::ranges::count(out.sidecars, file.name, &Sidecar::name) == 0)
        out.sidecars.push_back(file);
    };
    for (const Sidecar& image : art->images) add(image);
    for (const WrittenArt::Set& each : art->sets) {
      if (!embeds) add(each.file);
    }
  };
}

}  // namespace mapstage::tiled
