#include "src/stored_layers.hpp"

#include <algorithm>
#include <limits>

#include "mapstage/roles.hpp"
#include "mapstage/settings.hpp"
#include "src/reading.hpp"

namespace mapstage {
namespace {

std::string name_of(Value value) {
  std::string name = Text::read(value);
  check_count(name.size(), max_name_bytes, "bytes");
  return name;
}

void read_legend(const Value& header, Tiles& tiles) {
  const Value::List& names = header["legend"].items();
  if (names.empty() || !(names.front().is_null() || names.front().text().empty()))
    throw ConfigError("legend must start with \"\", which stands for no tile");
  check_count(names.size() - 1, max_layer_tiles, "different tiles");
  for (std::size_t id = 1; id < names.size(); ++id) {
    const auto item = [&](std::string_view key, const Value& fallback) {
      return id < header[key].items().size() ? header[key].items()[id] : fallback;
    };
    Value variant = item("variants", 0);
    Value blocks = item("blocking", {});
    tiles.add({naming([&] { return name_of(names[id]); }, "legend"),
               Integer{0, std::numeric_limits<int>::max()}.read(variant),
               blocks.is_null() ? std::nullopt : std::optional(Flag::read(blocks))});
  }
}

}  // namespace

Value header_of(const Layer& layer) {
  Value header = Value::Table{
      {"name", layer.name}, {"kind", kind_name(layer.kind())}, {"role", role_name(layer.role)}};
  if (layer.blocks) header.at("blocks") = true;
  if (!layer.sources.empty())
    header.at("sources") = Value::List(layer.sources.begin(), layer.sources.end());
  const auto* tiles = std::get_if<Tiles>(&layer.data);
  if (!tiles) return header;
  Value::List names;
  Value::List variants;
  Value::List blocking;
  for (const Tile& tile : tiles->legend()) {
    names.emplace_back(tile.name);
    variants.emplace_back(tile.variant);
    blocking.push_back(tile.blocks ? Value(*tile.blocks) : Value());
  }
  header.at("legend") = std::move(names);
  header.at("variants") = std::move(variants);
  header.at("blocking") = std::move(blocking);
  return header;
}

Layer& add_layer(MapContext& map, const Value& header) {
  const std::string name = naming([&] { return name_of(header["name"]); }, "the name of layer {}",
                                  map.layers().size() + 1);
  const auto add = [&]() -> Layer& {
    if (map.find_layer(name)) throw ConfigError("an earlier layer has this name");
    Value keys;
    for (const char* key : {"kind", "role", "blocks", "sources"}) keys.at(key) = header[key];
    Settings settings(keys);
    const LayerSpec spec = declare_layer_spec(settings, name);
    settings.check();
    Layer& layer = map.add(spec);
    if (auto* tiles = std::get_if<Tiles>(&layer.data)) read_legend(header, *tiles);
    return layer;
  };
  return naming(add, "layer {}", name);
}

Value meanings_of(const MapContext& map) {
  Value stored = Value::Table{};
  for (const Layer& layer : map.layers()) {
    const auto* tiles = std::get_if<Tiles>(&layer.data);
    for (std::size_t id = 1; tiles && id < tiles->legend().size(); ++id) {
      const Meaning* meaning = map.meanings().find(tiles->legend()[id].name);
      if (meaning) stored.at(meaning->name) = keys_of(*meaning);
    }
  }
  return stored;
}

std::shared_ptr<const Meanings> with_stored(const Meanings& base, Value stored) {
  const auto meanings = std::make_shared<Meanings>(base);
  if (!stored.is_null()) naming([&] { meanings->read(stored); }, "meanings");
  return meanings;
}

void infer_role(Layer& layer, const MapContext& map, bool drawn) {
  const LayerSpec usual = map.meanings().spec_of(layer.name, layer.kind());
  layer.role = drawn && usual.role == Role::ground ? Role::other : usual.role;
  if (!drawn) layer.sources = usual.sources;
  if (map.meanings().usual_layer(layer.name, layer.kind())) return;
  if (layer.kind() == Kind::points) layer.role = drawn ? Role::landmark : Role::thing;
  const auto* tiles = std::get_if<Tiles>(&layer.data);
  if (!tiles || tiles->legend().size() < 2) return;
  for (const Role role : {Role::way, Role::thing}) {
    const auto has_role = [&](const Tile& tile) { return map.meanings().role_of(tile) == role; };
    if (std::all_of(tiles->legend().begin() + 1, tiles->legend().end(), has_role))
      layer.role = role;
  }
}

void infer_blocking(MapContext& map) {
  if (!map.mask(Role::walkable)) return;
  const Mask& walkable = *map.mask(Role::walkable);
  Mask open = walkable;
  mark(open, map, Role::way, false);
  // What meanings do not account for is put down to the topmost tiles that no unit walks on.
  Mask unexplained = tiled_cells(map);
  unexplained -= walkable;
  unexplained -= blocked_by_tiles(map);
  for (auto layer = map.layers().rbegin(); layer != map.layers().rend(); ++layer) {
    if (const auto* points = std::get_if<Points>(&layer->data);
        points && layer->role != Role::spawn) {
      const auto is_open = [&](const Point& point) { return walkable.test(point.cell); };
      layer->blocks = layer->role == Role::thing && std::ranges::none_of(*points, is_open);
      if (layer->blocks) mark(unexplained, *layer, false);
    }
    auto* tiles = std::get_if<Tiles>(&layer->data);
    if (!tiles) continue;
    const std::vector<std::int64_t> walked =
        tiles->tally(layer->role == Role::way ? walkable : open);
    const std::vector<std::int64_t> unexplained_by_id = tiles->tally(unexplained);
    for (std::size_t id = 1; id < walked.size(); ++id) {
      const bool blocks = unexplained_by_id[id] > 0 || map.meanings().blocks(tiles->legend()[id]);
      tiles->set_blocks(TileId(id), blocks && walked[id] == 0);
    }
    unexplained -= tiles->cells_where([](const Tile& tile) { return *tile.blocks; });
  }
}

}  // namespace mapstage
