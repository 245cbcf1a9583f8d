#include "tiled/tsx.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "mapstage/base64.hpp"
#include "mapstage/image.hpp"
#include "mapstage/names.hpp"
#include "src/number_list.hpp"
#include "src/reading.hpp"
#include "src/spelling.hpp"
#include "tiled/conventions.hpp"
#include "tiled/file_properties.hpp"
#include "tiled/read/old_terrains.hpp"

namespace mapstage::tiled {
namespace {

constexpr int max_tile_id = 1 << 24;
constexpr int max_pixels = 1 << 15;
constexpr std::size_t max_images = 4096;
constexpr std::size_t max_wang_sets = 1000;
constexpr std::size_t max_wang_colours = 254;
constexpr std::string_view flip_letters = "hvd";

/// Only PNG is decoded here. The others pass from Tiled to Tiled.
Size image_size(Node image, const std::string& bytes) {
  const std::string source(text(image, "source"));
  for (const std::string_view other : {"jpg", "jpeg", "bmp", "gif", "webp"}) {
    if (extension_of(source) == other)
      return {whole(image, "width", 1, max_pixels), whole(image, "height", 1, max_pixels)};
  }
  return png_size(bytes, source);
}

/// The part of its image that a tile of a collection shows.
Rect part_in(Node tile, Size image) {
  const Rect all{0, 0, image.width, image.height};
  const Rect part{whole(tile, "x", 0, max_pixels, 0), whole(tile, "y", 0, max_pixels, 0),
                  whole(tile, "width", 0, max_pixels, 0), whole(tile, "height", 0, max_pixels, 0)};
  return part.empty() ? all : part.clipped(all);
}

std::array<int, 8> parse_wang_id(std::string_view written, std::size_t colours) {
  std::array<int, 8> id{};
  if (!NumberList(written, 0, std::int64_t(colours)).read(std::span<int>(id)))
    throw ConfigError("it is not eight colours");
  return id;
}

}  // namespace

Tsx::Tsx(Node element, const ImageReader& read_image) {
  Node copy = document_.append_copy(element);
  for (const char* key : {"firstgid", "version", "tiledversion"}) copy.remove_attribute(key);
  copy.remove_child("editorsettings");
  if (name().empty()) set(copy, "name", "tileset");
  upgrade_terrains(copy);
  if (text(copy.child("grid"), "orientation") == "isometric") isometric_grid_ = copy.child("grid");
  for (const Node each : copy.children("tile")) add_tile(each);
  if (const Node image = copy.child("image"); !image.empty()) {
    add_sheet(image, 0, read_image);
  } else {
    for (const auto& [id, facts] : tiles_) {
      if (const Node own = facts.element.child("image"); !own.empty())
        add_sheet(own, id, read_image);
    }
  }
  for (const Node each : copy.child("wangsets").children("wangset")) add_wang_set(each);
}

void Tsx::add_tile(Node each) {
  const Value variant = property(each, "variant");
  const auto* look = variant.get<std::int64_t>();
  tiles_[whole(each, "id", 0, max_tile_id)] = {
      each, stated_blocking(each), !each.child("objectgroup").child("object").empty(),
      look ? int(std::clamp<std::int64_t>(*look, 0, 255)) : 0};
}

void Tsx::add_sheet(Node image, int first_id, const ImageReader& read_image) {
  check_count(sheets_.size() + 1, max_images, "images in a tileset");
  ImagePath path{std::string(text(image, "source")), parse_colour(text(image, "trans"))};
  if (path.file.empty() && !image.child("data").empty()) {
    path.file = std::string(ImagePath::data_scheme) + image.child_value("data");
    // It is written as a file, which JSON and every engine can take.
    set(image, "source",
        fmt::format("embedded {}.{}", sheets_.size(), image.attribute("format").as_string("png")));
    image.remove_attribute("format");
    image.remove_child("data");
  }
  if (path.file.empty())
    throw ConfigError(fmt::format("the tileset {} names no image file: give it one", name()));
  Sheet sheet{{.name = name()}, {}};
  Atlas& atlas = sheet.atlas;
  const auto [holder, is_new] = holder_by_file_.try_emplace(path.file, sheets_.size());
  if (is_new) {
    sheet.image = path.original(
        [&](const std::string& source, std::size_t) { return read_image(source, sheets_.size()); });
  }
  atlas.image_size = image_size(image, is_new ? sheet.image : sheets_[holder->second].image);
  if (image.parent() != element()) {
    const Rect part = part_in(image.parent(), atlas.image_size);
    if (Size{part.width, part.height} != atlas.image_size) path.part = part;
    atlas.tile_size = atlas.image_size = {part.width, part.height};
  } else {
    atlas.tile_size = {whole(element(), "tilewidth", 1, max_pixels),
                       whole(element(), "tileheight", 1, max_pixels)};
    atlas.margin = whole(element(), "margin", 0, max_pixels, 0);
    atlas.spacing = whole(element(), "spacing", 0, max_pixels, 0);
  }
  atlas.image = path.text();
  const Node offset = sheets_.empty() ? element().child("tileoffset") : Node();
  atlas.offset = sheets_.empty() ? Pixel{whole(offset, "x", -max_pixels, max_pixels, 0),
                                         whole(offset, "y", -max_pixels, max_pixels, 0)}
                                 : sheets_.front().atlas.offset;
  atlas.fit_grid();
  if (const auto tiles = std::int64_t{atlas.columns} * atlas.rows;
      tiles == 0 || tiles > max_tile_id || std::max(atlas.columns, atlas.rows) > max_pixels) {
    throw ConfigError(fmt::format("{} holds {} tiles of {}x{} pixels, but the limits are 1 and {}",
                                  path.name(), tiles, atlas.tile_size.width, atlas.tile_size.height,
                                  max_tile_id));
  }
  sheets_.push_back(std::move(sheet));
  images_.push_back(image);
  holders_.push_back(holder->second);
  first_ids_.push_back(first_id);
}

void Tsx::add_wang_set(Node set) {
  check_count(wang_sets_.size() + 1, max_wang_sets, "Wang sets");
  WangSet& wang = wang_sets_.emplace_back(WangSet{std::string(text(set, "name")), {}, {}, {}});
  std::vector<double> chances{1};
  for (const Node colour : set.children("wangcolor")) {
    check_count(chances.size(), max_wang_colours, "colours in a Wang set");
    const std::string_view called = text(colour, "name");
    wang.colours.push_back(called.empty() ? fmt::format("{} {}", wang.name, chances.size())
                                          : std::string(called));
    chances.push_back(std::max(0.0, real(colour, "probability", 1)));
  }
  std::set<int> ids;
  for (const Node each : set.children("wangtile")) {
    check_count(++wang_tiles_, max_layer_tiles, "tiles in Wang sets");
    const int id = whole(each, "tileid", 0, max_tile_id);
    if (!ids.insert(id).second)
      throw ConfigError(
          fmt::format("the Wang set {} has the tile {} twice: keep one", wang.name, id));
    // An image that was cropped leaves such tiles behind, and Tiled passes over them.
    if (!place(id)) continue;
    WangTile added;
    added.id = id;
    added.colours = naming([&] { return parse_wang_id(text(each, "wangid"), wang.colours.size()); },
                           "the wangid of the tile {}", id);
    added.probability = std::max(0.0, real(tile(id).element, "probability", 1));
    std::vector<std::string_view>& names = tiles_[id].colours;
    for (const int colour : added.colours) {
      added.probability *= chances[std::size_t(colour)];
      if (colour == 0) continue;
      const std::string& called = wang.colours[std::size_t(colour) - 1];
      if (names.empty() || names.back() != called) names.push_back(called);
    }
    wang.tiles.push_back(std::move(added));
  }
}

Tsx Tsx::in_file(Node element, const std::string& path, const FileReader& files) {
  const FileReader images = with_budget(files, max_image_bytes, "the images of a tileset");
  return within(path, [&] {
    Tsx tsx(element, [&](const std::string& source, std::size_t /*sheet*/) {
      return images(path_from(path, source), max_image_bytes);
    });
    if (names_files(tsx.element())) tsx.origin_ = path;
    return tsx;
  });
}

Tsx Tsx::read(const std::string& path, const FileReader& files) {
  const Document document = parse_document(files(path, max_tileset_bytes), path, "tileset");
  return in_file(document.document_element(), path, files);
}

Properties Tsx::to_record() const {
  Value::List images;
  for (const Sheet& sheet : sheets_) {
    std::string encoded;
    append_base64(encoded, sheet.image);
    images.emplace_back(std::move(encoded));
  }
  return {
      {"tileset", name()}, {"xml", xml_from(element(), origin_)}, {"images", std::move(images)}};
}

Tsx Tsx::from_record(const Value& row) {
  const std::string place = fmt::format("the drawn tileset {}", row["tileset"].text());
  const Document document = parse_document(row["xml"].text(), place, "tileset");
  const Value::List& images = row["images"].items();
  Tsx tsx(document.document_element(), [&](const std::string& source, std::size_t sheet) {
    auto bytes = sheet < images.size() ? from_base64(images[sheet].text()) : std::nullopt;
    if (!bytes) throw ConfigError(fmt::format("{} has lost its image {}", place, source));
    return *std::move(bytes);
  });
  tsx.origin_ = origin_of(row["xml"]);
  return tsx;
}

std::optional<AtlasTile> Tsx::place(int id) const {
  const auto after = std::upper_bound(first_ids_.begin(), first_ids_.end(), id);
  if (after == first_ids_.begin()) return std::nullopt;
  const auto sheet = std::size_t(after - first_ids_.begin()) - 1;
  const Atlas& atlas = sheets_[sheet].atlas;
  const int index = id - first_ids_[sheet];
  if (index >= atlas.columns * atlas.rows) return std::nullopt;
  return AtlasTile{std::uint16_t(sheet), std::uint16_t(index % atlas.columns),
                   std::uint16_t(index / atlas.columns)};
}

int Tsx::id_of(AtlasTile place) const {
  return first_ids_[place.source] + place.y * sheets_[place.source].atlas.columns + place.x;
}

int Tsx::id_count() const {
  if (sheets_.empty()) return 0;
  return first_ids_.back() + sheets_.back().atlas.columns * sheets_.back().atlas.rows;
}

const Tsx::Facts& Tsx::tile(int id) const {
  static const Facts none;
  const auto found = tiles_.find(id);
  return found == tiles_.end() ? none : found->second;
}

Symbol Tsx::symbol(int id, Gid flips, const Legend& legend, const Meanings& meanings) const {
  const Tile drawn{DrawnTile{name(), id, flips}.meaning()};
  const Facts& facts = tile(id);
  std::vector<std::string> words{DrawnTile{name(), id}.meaning(),
                                 std::string(class_of(facts.element))};
  words.insert(words.end(), facts.colours.begin(), facts.colours.end());

  // A tile that is part water blocks, whatever its other colours are.
  const Symbol* listed = nullptr;
  Symbol symbol{.blocks = facts.has_collision};
  for (const std::string& word : words) {
    const auto entry = std::find_if(legend.begin(), legend.end(),
                                    [&](const Symbol& each) { return same_name(each.key, word); });
    if (entry == legend.end()) {
      const Symbol usual = symbol_for(meanings, word);
      symbol.blocks = symbol.blocks || usual.blocks;
      symbol.cost = std::max(symbol.cost, usual.cost);
    } else if (!listed || (entry->blocks && !listed->blocks)) {
      listed = &*entry;
    }
  }
  symbol.blocks = facts.blocks.value_or(symbol.blocks);
  if (listed) symbol = *listed;
  if (symbol.tile.name.empty()) symbol.tile = drawn;
  return symbol;
}

std::optional<DrawnTile> DrawnTile::parse(std::string_view meaning) {
  const std::size_t mark = meaning.rfind('#');
  if (mark == std::string_view::npos) return std::nullopt;
  DrawnTile tile{std::string(meaning.substr(0, mark))};
  std::from_chars(meaning.data() + mark + 1, meaning.data() + meaning.size(), tile.id);
  for (std::size_t i = 0; i < gid_flips.size(); ++i) {
    if (meaning.find(flip_letters[i], mark) != std::string_view::npos) tile.flips |= gid_flips[i];
  }
  return tile.meaning() == meaning ? std::optional(tile) : std::nullopt;
}

std::string DrawnTile::meaning() const {
  std::string name = fmt::format("{}#{}", tileset, id);
  for (std::size_t i = 0; i < gid_flips.size(); ++i) {
    if ((flips & gid_flips[i]) != 0) name += flip_letters[i];
  }
  return name;
}

}  // namespace mapstage::tiled
