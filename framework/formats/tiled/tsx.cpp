#include "tiled/tsx.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "mapstage/base64.hpp"
#include "mapstage/image.hpp"
#include "mapstage/names.hpp"

namespace mapstage::tiled {
namespace {

constexpr int max_tile_id = 1 << 24;
constexpr int max_pixels = 1 << 15;
constexpr std::string_view flip_letters = "hvd";

/// Only PNG is decoded here. The others pass from Tiled to Tiled.
Size image_size(Node image, const Sheet& sheet) {
  const std::string extension = extension_of(sheet.atlas.image);
  for (const std::string_view other : {"jpg", "jpeg", "bmp", "gif", "webp"}) {
    if (extension == other)
      return {whole(image, "width", 1, max_pixels), whole(image, "height", 1, max_pixels)};
  }
  return png_size(sheet.image, sheet.atlas.image);
}

std::array<int, 8> parse_wang_id(std::string_view written, std::size_t colours) {
  std::array<int, 8> id{};
  const char* end = written.data() + written.size();
  const char* at = written.data();
  for (int& colour : id) {
    const auto [next, error] = std::from_chars(at, end, colour);
    if (error != std::errc() || colour < 0 || std::size_t(colour) > colours) {
      throw ConfigError(fmt::format(
          "the wangid {:.40} is not eight colours of its set: save it with Tiled 1.5 or later",
          written));
    }
    at = next == end ? end : next + 1;
  }
  return id;
}

}  // namespace

std::optional<bool> stated_blocking(Node node) {
  for (const std::string_view name : {"blocks", "solid", "collides", "walkable"}) {
    const std::string said = lower_case(property(node, name).text());
    if (said == "true" || said == "1") return name != "walkable";
    if (said == "false" || said == "0") return name == "walkable";
  }
  return std::nullopt;
}

Tsx::Tsx(Node element, const ImageReader& read_image) {
  Node copy = document_.append_copy(element);
  for (const char* key : {"firstgid", "version", "tiledversion"}) copy.remove_attribute(key);
  copy.remove_child("editorsettings");
  if (name().empty()) set(copy, "name", "tileset");
  for (const Node each : copy.children("tile")) tiles_[whole(each, "id", 0, max_tile_id)] = each;
  if (const Node image = copy.child("image"); !image.empty()) {
    add_sheet(image, 0, read_image);
  } else {
    for (const auto& [id, each] : tiles_) {
      if (!each.child("image").empty()) add_sheet(each.child("image"), id, read_image);
    }
  }
  for (const Node each : copy.child("wangsets").children("wangset")) add_wang_set(each);
}

void Tsx::add_sheet(Node image, int first_id, const ImageReader& read_image) {
  Sheet sheet{{.name = name(), .image = std::string(text(image, "source"))}, {}};
  Atlas& atlas = sheet.atlas;
  if (atlas.image.empty())
    throw ConfigError(fmt::format("the tileset {} names no image file: give it one", name()));
  sheet.image = read_image(atlas.image);
  image_bytes_ += sheet.image.size();
  if (image_bytes_ > max_image_bytes || sheets_.size() == 4096) {
    throw ConfigError(fmt::format("the tileset {} is past the limit of 4096 images and {} MiB",
                                  name(), max_image_bytes / mebibyte));
  }
  atlas.tile_size = atlas.image_size = image_size(image, sheet);
  if (image.parent() == element()) {
    atlas.tile_size = {whole(element(), "tilewidth", 1, max_pixels),
                       whole(element(), "tileheight", 1, max_pixels)};
    atlas.margin = whole(element(), "margin", 0, max_pixels, 0);
    atlas.spacing = whole(element(), "spacing", 0, max_pixels, 0);
  }
  atlas.fit_grid();
  if (const auto tiles = std::int64_t{atlas.columns} * atlas.rows;
      tiles == 0 || tiles > max_tile_id || std::max(atlas.columns, atlas.rows) > max_pixels) {
    throw ConfigError(fmt::format("{} holds {} tiles of {}x{} pixels, but the limits are 1 and {}",
                                  atlas.image, tiles, atlas.tile_size.width, atlas.tile_size.height,
                                  max_tile_id));
  }
  sheets_.push_back(std::move(sheet));
  images_.push_back(image);
  first_ids_.push_back(first_id);
}

void Tsx::add_wang_set(Node set) {
  WangSet& wang = wang_sets_.emplace_back(WangSet{std::string(text(set, "name")), {}, {}, {}});
  std::vector<double> chances{1};
  for (const Node colour : set.children("wangcolor")) {
    if (chances.size() > 254)
      throw ConfigError(fmt::format("the Wang set {} is past the limit of 254 colours", wang.name));
    const std::string_view called = text(colour, "name");
    wang.colours.push_back(called.empty() ? fmt::format("{} {}", wang.name, chances.size())
                                          : std::string(called));
    chances.push_back(std::max(0.0, real(colour, "probability", 1)));
  }
  for (const Node each : set.children("wangtile")) {
    const int id = whole(each, "tileid", 0, max_tile_id);
    if (!place(id)) {
      throw ConfigError(fmt::format("the tile {} of the Wang set {} is outside the atlas of {}", id,
                                    wang.name, name()));
    }
    WangTile added;
    added.id = id;
    added.colours = parse_wang_id(text(each, "wangid"), wang.colours.size());
    added.probability = std::max(0.0, real(tile(id), "probability", 1));
    std::vector<std::string>& names = colours_[id];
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
  return within(path, [&] {
    return Tsx(element, [&](const std::string& source) {
      return files(path_from(path, source), max_image_bytes);
    });
  });
}

Tsx Tsx::read(const std::string& path, const FileReader& files) {
  const Document document = parse_document(files(path, max_file_bytes), path, "tileset");
  return in_file(document.document_element(), path, files);
}

Properties Tsx::to_record() const {
  Value::List images;
  for (const Sheet& sheet : sheets_) {
    std::string encoded;
    append_base64(encoded, sheet.image);
    images.emplace_back(std::move(encoded));
  }
  return {{"tileset", name()}, {"xml", xml_text(element())}, {"images", std::move(images)}};
}

Tsx Tsx::from_record(const Value& row) {
  const std::string place = fmt::format("the drawn tileset {}", row["tileset"].text());
  const Document document = parse_document(row["xml"].text(), place, "tileset");
  const Value::List& images = row["images"].items();
  std::size_t next = 0;
  return Tsx(document.document_element(), [&](const std::string& source) {
    auto bytes = next < images.size() ? from_base64(images[next++].text()) : std::nullopt;
    if (!bytes) throw ConfigError(fmt::format("{} has lost its image {}", place, source));
    return *std::move(bytes);
  });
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

Node Tsx::tile(int id) const {
  const auto found = tiles_.find(id);
  return found == tiles_.end() ? Node() : found->second;
}

Symbol Tsx::symbol(int id, Gid flips, const Legend& legend) const {
  const Tile drawn{DrawnTile{name(), id, flips}.meaning()};
  std::vector<std::string> words{DrawnTile{name(), id}.meaning(), std::string(class_of(tile(id)))};
  if (const auto found = colours_.find(id); found != colours_.end())
    words.insert(words.end(), found->second.begin(), found->second.end());

  // A tile that is part water blocks, whatever its other colours are.
  const Symbol* listed = nullptr;
  bool blocks = !tile(id).child("objectgroup").child("object").empty();
  for (const std::string& word : words) {
    const auto entry = std::find_if(legend.begin(), legend.end(),
                                    [&](const Symbol& each) { return same_name(each.key, word); });
    if (entry == legend.end()) {
      blocks = blocks || symbol_for(word).blocks;
    } else if (!listed || (entry->blocks && !listed->blocks)) {
      listed = &*entry;
    }
  }
  Symbol symbol;
  symbol.blocks = stated_blocking(tile(id)).value_or(blocks);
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
