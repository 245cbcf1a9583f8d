#include "tiled/drawn.hpp"

#include <fmt/format.h>

#include "mapstage/base64.hpp"
#include "mapstage/names.hpp"
#include "src/reading.hpp"
#include "tiled/file_properties.hpp"

namespace mapstage::tiled {
namespace {

Document parse_row(const Value& row, const char* root) {
  return parse_document(row["xml"].text(), "the layer drawn", root);
}

/// Those that the first row of a kind has, if there is one.
std::optional<Projection> cells_in(const Records& rows, std::string_view kind) {
  const auto of = [](Node owner, const char* width, const char* height) {
    const bool isometric = same_name(text(owner, "orientation"), "isometric");
    return Projection{
        isometric ? Orientation::isometric : Orientation::orthogonal,
        {whole(owner, width, 1, max_cell_size), whole(owner, height, 1, max_cell_size)}};
  };
  for (const Properties& row : rows) {
    const Entry* xml = find_named(row, "xml");
    if (!xml || !find_named(row, kind)) continue;
    const Document document = parse_row(Value::Table{*xml}, kind == "tileset" ? "tileset" : "map");
    const Node root = document.document_element();
    const Node grid = root.child("grid");
    return text(grid, "orientation") == "isometric" ? of(grid, "width", "height")
                                                    : of(root, "tilewidth", "tileheight");
  }
  return std::nullopt;
}

}  // namespace

Drawn::Drawn(const MapContext& map) {
  const auto* rows = map.find<Records>(drawn_layer);
  if (!rows) return;
  for (const Properties& properties : *rows) {
    const Value row = properties;
    if (row.find("tileset")) {
      check_count(tilesets_.size() + 1, max_tilesets, "drawn tilesets");
      tilesets_.push_back(Tsx::from_record(row));
    } else if (row.find("image")) {
      images_[row["image"].text()] = from_base64(row["bytes"].text()).value_or("");
    } else if (row.find("map") && this->map().empty()) {
      origin_ = origin_of(row["xml"]);
      add_outline(elements_.append_copy(parse_row(row, "map").document_element()));
    } else if (row.find("layer")) {
      const std::string name = row["layer"].text();
      const auto place = places_.find(name);
      Node parent = place == places_.end() ? elements_ : outline_[place->second].parent();
      layers_[name] = parent.append_copy(parse_row(row, "layer").document_element());
    }
  }
}

void Drawn::add_outline(Node parent) {
  for (const Node child : parent.children()) {
    if (is(child, "properties") || child.type() != pugi::node_element) continue;
    if (is(child, "layer")) places_.emplace(text(child, "name"), outline_.size());
    const std::size_t before = outline_.size();
    if (is(child, "group")) add_outline(child);
    // A group comes with what is in it, unless it is empty.
    if (outline_.size() == before) outline_.push_back(child);
  }
}

Node Drawn::layer(const std::string& name) const {
  const auto found = layers_.find(name);
  return found == layers_.end() ? Node() : found->second;
}

const std::string* Drawn::image(Node layer) const {
  const auto found = images_.find(text(layer.child("image"), "source"));
  return found == images_.end() ? nullptr : &found->second;
}

std::vector<Drawn::Item> Drawn::stack(const MapContext& map) const {
  std::vector<Item> items;
  std::size_t next = 0;
  const auto catch_up = [&](std::size_t end) {
    for (; next < end; ++next) {
      if (!is(outline_[next], "layer")) items.push_back({nullptr, outline_[next]});
    }
  };
  for (const Layer* each : map.layers_bottom_up()) {
    Node element = layer(each->name);
    if (const auto place = places_.find(each->name); place != places_.end()) {
      catch_up(place->second);
      if (element.empty()) element = outline_[place->second];
    }
    items.push_back({each, element});
  }
  catch_up(outline_.size());
  return items;
}

std::optional<Drawn::Found> Drawn::find(std::string_view meaning) const {
  const std::optional<DrawnTile> tile = DrawnTile::parse(meaning);
  for (std::size_t index = 0; tile && index < tilesets_.size(); ++index) {
    if (tilesets_[index].name() == tile->tileset && tilesets_[index].place(tile->id))
      return Found{index, *tile};
  }
  return std::nullopt;
}

bool Drawn::shows_in(const Tiles& tiles) const {
  return std::ranges::any_of(tiles.legend(),
                             [&](const Tile& tile) { return find(tile.name).has_value(); });
}

Object Drawn::add_object(Node layer, Cell cell, const Properties& properties,
                         const PixelGrid& grid) const {
  const Entry* xml = find_named(properties, drawn_object);
  if (!xml) return {};
  const Document document = parse_document(xml->value.text(), "a drawn object", "object");
  const Node object = layer.append_copy(document.document_element());
  shift(object, grid.corner(cell));
  const std::optional<Found> found = find(text(object, "gid"));
  return found ? Object{object, &tilesets_[found->tileset], found->tile} : Object{object};
}

Projection drawn_projection(const MapContext& map, const Projection& otherwise) {
  const auto* rows = map.find<Records>(drawn_layer);
  if (!rows) return otherwise;
  if (const std::optional<Projection> loaded = cells_in(*rows, "map")) return *loaded;
  std::optional<Projection> cells = cells_in(*rows, "cells");
  if (!cells) cells = cells_in(*rows, "tileset");
  return cells && (cells->isometric() || !otherwise.isometric()) ? *cells : otherwise;
}

Properties cells_row(const Records& rows) {
  const std::optional<Projection> own = cells_in(rows, "map");
  if (!own) return {};
  try {
    if (cells_in(rows, "tileset").value_or(*own) == *own) return {};
  } catch (const ConfigError&) {  // NOLINT(bugprone-empty-catch): no cell has that tileset's size.
  }
  const std::string xml =
      fmt::format(R"(<map orientation="{}" tilewidth="{}" tileheight="{}"/>)",
                  own->isometric() ? "isometric" : "orthogonal", own->cell.width, own->cell.height);
  return {{"cells", "tiled"}, {"xml", xml}};
}

}  // namespace mapstage::tiled
