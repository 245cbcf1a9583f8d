// A finite Tiled map over the bounds. Tiled's cell (0, 0) is their top left corner.
#include <set>

#include "art/colour_art.hpp"
#include "art/kept.hpp"
#include "mapstage/pieces.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/tile_lookup.hpp"
#include "mapstage/tileset_files.hpp"
#include "tiled/conventions.hpp"
#include "tiled/read/layout.hpp"
#include "tiled/stored_layers.hpp"
#include "tiled/tiled_map.hpp"
#include "tiled/write/object_writer.hpp"

namespace mapstage::tiled {
namespace {

/// The built-in art is scaled to the map's cells, up to this many pixels.
constexpr int largest_scaled_tile = 256;

void copy_remembered(Node from, Node to) {
  for (const pugi::xml_attribute each : from.attributes()) set(to, each.name(), each.value());
  to.append_copy(from.child("properties"));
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
  MapWriter(const MapContext& map, const WrittenArt& art)
      : map_(map), art_(art), grid_{art.grid, map.frame().bounds} {}

  void write(Syntax syntax, bool embeds_tilesets, std::string& out) {
    add_header();
    // Generated objects go on top, where no tile hides them. Drawn ones keep their place.
    for (const bool on_top : {false, true}) {
      for (const Layer* layer : map_.layers_bottom_up()) {
        if (on_top == (layer->kind() != Kind::tiles && art_.drawn.layer(layer->name).empty()))
          std::visit([&](const auto& data) { this->add(*layer, data); }, layer->data);
      }
    }
    store_layers(map_, root_);
    if (const Mask* walkable = map_.mask(Role::walkable)) add_exceptions(*walkable);
    unsigned next_id = number_objects();
    set(root_, "nextobjectid", next_id + late_count_.objects);
    set(root_, "nextlayerid", layers_ + 1);

    const LateChildren late = [&](Node group, const std::function<void(Node)>& write_child) {
      if (group == root_) {
        for (const WrittenArt::Set& each : art_.sets)
          write_child((embeds_tilesets ? each.embedded : each.reference).document_element());
      }
      const auto found = late_.find(group);
      if (found == late_.end()) return;
      add_objects(*found->second, group, art_, grid_, [&](Node object) {
        object.prepend_attribute("id").set_value(next_id++);
        write_child(object);
        group.remove_child(object);
      });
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
      set(element, "color", colour_for(layer.name));
      // A rectangle tints all that is under it.
      if (layer.kind() == Kind::regions) set(element, "visible", 0);
      set_property(element, own::kind, kind_name(layer.kind()));
      if (layer.blocks || layer_blocks(element)) set_property(element, "blocks", layer.blocks);
    }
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
    std::set<std::string_view> keys;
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
        if (!label.key.empty() && label.meaning != meaning && keys.insert(label.key).second)
          meanings.push_back({label.key, meaning});
      }
    });
    if (!meanings.empty()) set_property(element, own::tiles, meanings);
  }

  /// Points, paths and regions.
  template <class Items>
  void add(const Layer& layer, const Items& /*items*/) {
    const Node element = start(layer);
    if (!art_.drawn.layer(layer.name).empty()) {
      add_objects(layer.data, element, art_, grid_, [](Node) {});
      std::int64_t work = 0;
      if (layer_blocks(element)) objects_ |= covered_cells(element, grid_, work);
      return;
    }
    if (layer.blocks) mark(objects_, layer);
    late_[element] = &layer.data;
    const ObjectCount count = count_objects(layer.data);
    late_count_ = {late_count_.objects + count.objects, late_count_.bytes + count.bytes};
  }

  void add(const Layer& layer, const Records& records) {
    if (layer.name == drawn_layer) return;
    set_property(root_, std::string(own::records) + layer.name,
                 Value::List(records.begin(), records.end()));
  }

  static void add(const Layer& /*layer*/, const Mask& /*mask*/) {}
  static void add(const Layer& /*layer*/, const Field& /*field*/) {}

  /// A reader works `walkable` out from what is drawn. This marks the cells where it would err.
  void add_exceptions(const Mask& walkable) {
    Mask seems_open = tiled_cells(map_);
    seems_open -= blocked_by_tiles(map_);
    seems_open -= objects_;
    seems_open &= playing_area(map_.frame());
    add_cells_as("blocked", "walls", Mask(seems_open) -= walkable);
    add_cells_as("open", "gaps", Mask(walkable) -= seems_open);
  }

  void add_cells_as(const char* name, const char* kind, const Mask& cells) {
    if (is_empty(cells)) return;
    const Node element = add_layer("objectgroup", name);
    set_property(element, own::kind, kind);
    Regions rows;
    for (const Pieces::Run& run : Pieces(cells).runs) rows.push_back({run.rect()});
    add_objects(std::move(rows), element, art_, grid_, [](Node) {});
  }

  /// Drawn objects keep their ids, by which properties refer to them. Returns the next free one.
  unsigned number_objects() {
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
    return next;
  }

  const MapContext& map_;
  const WrittenArt& art_;
  PixelGrid grid_;
  Document document_;
  Node root_ = document_.append_child("map");
  /// The cells that objects block.
  Mask objects_{grid_.bounds};
  int layers_ = 0;
  /// The object layers whose objects are made only while they are written.
  std::map<Node, const LayerData*> late_;
  ObjectCount late_count_;
};

}  // namespace

Writer prepare_writer(const WriteOptions& options, Syntax syntax) {
  return [base = MapArt{picture_tileset_of(options), with_builtin_files(options.files)}, syntax,
          kept = std::make_shared<Kept<WrittenArt>>()](const Export& item, Written& out) {
    const int cell = item.map.frame().cell_size;
    const bool scales = base.tileset == builtin_tileset() && cell <= largest_scaled_tile;
    const Size grid = scales ? Size{cell, cell} : base.tileset->tile_size;
    const auto art = kept->get(drawn_key(item.map) + std::uint64_t(grid.width), [&] {
      return WrittenArt(item.map, with_colours(item.map, base), grid);
    });

    // Many readers of JSON maps take no external tileset, and a stream has nothing beside it.
    const bool embeds = syntax == Syntax::json || item.path.empty();
    MapWriter(item.map, *art).write(syntax, embeds, out.bytes);
    out.sidecars.insert(out.sidecars.end(), art->images.begin(), art->images.end());
    for (const WrittenArt::Set& each : art->sets) {
      if (!embeds) out.sidecars.push_back(each.file);
    }
  };
}

}  // namespace mapstage::tiled
