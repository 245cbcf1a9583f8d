// Each panel is a small map that is drawn like any other, so the sheet shows what maps will.
#include "art_sheet.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "mapstage/map_art.hpp"
#include "mapstage/picture.hpp"
#include "report/lettering.hpp"

namespace mapstage::cli {
namespace {

constexpr Rgba paper{30, 31, 47, 255};
constexpr Rgba ink{235, 235, 240, 255};
constexpr Rgba warning{255, 120, 110, 255};
/// In pixels.
constexpr int gap = 12;
constexpr int caption_height = 2 * report::letter_size.height;
constexpr int sheet_width = 1600;
constexpr int largest_cell = 32;
constexpr std::size_t most_panels = 400;
constexpr std::size_t most_grounds = 12;

using Pattern = std::vector<std::string_view>;

/// Cells that have all the cases of a mode between them.
Pattern pattern_of(Autotile mode) {
  if (mode == Autotile::none) return {"###.#", "###.."};
  if (mode == Autotile::sides) return {"###.#", "###.#", "###.#", ".....", "###.#"};
  if (mode == Autotile::corners) {
    return {"######.....##", "######..#...#", "##.###......#", "######...####",
            "######.......", "######..##...", "........###..", "###......##.#"};
  }
  return {"...##...##.##", "..#.##.######", ".#######.###.", ".#.######.#..", ".#####.#.####",
          "##.#########.", ".#####.#.#.#.", "..#.########.", "#.#.#.##.##.."};
}

struct Panel {
  std::string caption;
  Image image;
  Rgba colour = ink;
};

void paste(Image& sheet, Pixel corner, const Image& image) {
  for (int y = 0; y < image.height; ++y)
    std::copy_n(&image.at(0, y), image.width, &sheet.at(corner.x, corner.y + y));
}

class Panels {
 public:
  Panels(const std::shared_ptr<const Tileset>& tileset, const FileReader& files,
         std::shared_ptr<const Meanings> meanings)
      : tileset_(*tileset), renderer_(tileset, files), meanings_(std::move(meanings)) {
    keys_ = tileset_.keys();
    std::erase_if(keys_, [&](const std::string& key) { return tileset_.art(key)->blank; });
    std::sort(keys_.begin(), keys_.end(), [&](const std::string& a, const std::string& b) {
      return tileset_.art(a)->order < tileset_.art(b)->order;
    });
    if (keys_.size() > most_panels) {
      throw ConfigError(fmt::format("the tileset has {} meanings, but a sheet's limit is {}",
                                    keys_.size(), most_panels));
    }
    std::copy_if(keys_.begin(), keys_.end(), std::back_inserter(grounds_),
                 [&](const std::string& key) { return is_ground(key); });
  }

  std::vector<Panel> all() const {
    std::vector<Panel> panels;
    panels.reserve(keys_.size() + 1);
    for (const std::string& key : keys_) panels.push_back(cases(key));
    if (grounds_.size() > 1) panels.push_back(meetings());
    return panels;
  }

 private:
  bool is_ground(const std::string& key) const {
    const TileArt& art = *tileset_.art(key);
    const Role role = meanings_->role_of({art.meaning});
    return role == Role::ground || (role == Role::other && (art.terrain != 0 || art.ground() ||
                                                            art.autotile == Autotile::corners));
  }

  /// The ground to show an art on: the terrain that it lies on, or else the first other ground.
  std::string ground_for(const std::string& key) const {
    const TileArt& art = *tileset_.art(key);
    if (!art.lies_on.empty()) return art.lies_on;
    std::string found;
    int best = -1;
    for (const std::string& name : grounds_) {
      const TileArt& other = *tileset_.art(name);
      const bool related = art.terrain != 0 && other.terrain != 0 && other.group == art.group;
      if ((related && other.terrain == art.terrain) || art.runs_into(other.meaning)) continue;
      const bool is_parent =
          related && tileset_.terrain_groups()[art.group].parent[art.terrain] == other.terrain;
      const int fit = int(related) + int(is_parent);
      if (fit > best) found = name;
      best = std::max(best, fit);
    }
    return found;
  }

  MapContext blank(Size size) const {
    MapContext map(Frame{size, 64, {0, 0, size.width, size.height}}, {}, meanings_);
    map.add({.name = "ground", .kind = Kind::tiles, .role = Role::ground});
    map.add({.name = "above", .kind = Kind::tiles, .role = Role::thing});
    return map;
  }

  Image draw(const MapContext& map) const {
    return renderer_.render(map, {.largest_side = sheet_width, .largest_cell = largest_cell});
  }

  Panel cases(const std::string& key) const {
    const TileArt& art = *tileset_.art(key);
    const Pattern pattern = pattern_of(art.autotile);
    const Meaning* meaning = meanings_->find(art.meaning);
    const Size block = meaning && art.autotile == Autotile::none ? meaning->size : Size{1, 1};
    // There is room above for art that is taller than its cells.
    const Rect drawn = tileset_.drawn_rect(art.choices.front().tile);
    const Cell margin{1, std::clamp(drawn.height / tileset_.tile_size.height, 1, 8)};
    MapContext map = blank({int(pattern.front().size()) * block.width + 2,
                            int(pattern.size()) * block.height + margin.y + 1});
    auto& ground = std::get<Tiles>(map.layers()[0].data);
    if (const std::string name = ground_for(key); !name.empty())
      ground.fill(ground.bounds(), ground.id(name));
    Tiles& layer = is_ground(key) ? ground : std::get<Tiles>(map.layers()[1].data);
    int variants = 1;
    for (const TileChoice& choice : art.choices) variants = std::max(variants, choice.variant + 1);
    int placed = 0;
    for (int y = 0; y < std::ssize(pattern); ++y) {
      for (int x = 0; x < std::ssize(pattern.front()); ++x) {
        if (pattern[std::size_t(y)][std::size_t(x)] != '#') continue;
        layer.fill(
            {margin.x + x * block.width, margin.y + y * block.height, block.width, block.height},
            layer.id(key, placed++ % variants));
      }
    }
    const std::size_t lacking = lacking_cases(art).size();
    if (lacking == 0) return {key, draw(map)};
    return {fmt::format("{} lacks {}", key, lacking), draw(map), warning};
  }

  /// A band of each ground, with a patch of every ground in it.
  Panel meetings() const {
    constexpr int step = 7;
    const int count = int(std::min(grounds_.size(), most_grounds));
    MapContext map = blank({count * step, count * step});
    auto& ground = std::get<Tiles>(map.layers()[0].data);
    for (int band = 0; band < count; ++band) {
      ground.fill({0, band * step, count * step, step}, ground.id(grounds_[std::size_t(band)]));
      for (int patch = 0; patch < count; ++patch) {
        ground.fill({patch * step + 2, band * step + 2, 3, 3},
                    ground.id(grounds_[std::size_t(patch)]));
      }
    }
    return {"ground on ground", draw(map)};
  }

  const Tileset& tileset_;
  Renderer renderer_;
  std::shared_ptr<const Meanings> meanings_;
  /// In the order in which they were given.
  std::vector<std::string> keys_;
  std::vector<std::string> grounds_;
};

/// The tiles, set apart, under the numbers of their columns and beside those of their rows.
Panel numbered(const Atlas& atlas, const FileReader& files) {
  constexpr int most_lines = 128;
  constexpr int number_width = 4 * report::letter_size.width;
  const Image source = atlas_image(atlas, files);
  const Size tile{largest_cell,
                  std::clamp(largest_cell * atlas.tile_size.height / atlas.tile_size.width,
                             report::letter_size.height, 2 * largest_cell)};
  const Size grid{std::min(atlas.columns, most_lines), std::min(atlas.rows, most_lines)};
  Image image({number_width + grid.width * (tile.width + 1),
               report::letter_size.height + grid.height * (tile.height + 1)},
              paper);
  for (int place = 0; place < grid.width * grid.height; ++place) {
    const Cell at{place % grid.width, place / grid.width};
    const Pixel to{number_width + at.x * (tile.width + 1),
                   report::letter_size.height + at.y * (tile.height + 1)};
    if (at.y == 0) report::draw_text(image, {to.x, 0}, std::to_string(at.x), 1, ink);
    if (at.x == 0) report::draw_text(image, {0, to.y}, std::to_string(at.y), 1, ink);
    const Rect from = atlas.region(at.x, at.y);
    for (int pixel = 0; pixel < tile.width * tile.height; ++pixel) {
      const Cell in{pixel % tile.width, pixel / tile.width};
      const Rgba colour = source.at(
          std::min(from.x + in.x * atlas.tile_size.width / tile.width, source.width - 1),
          std::min(from.y + in.y * atlas.tile_size.height / tile.height, source.height - 1));
      image.at(to.x + in.x, to.y + in.y) =
          colour.a < 128 ? Rgba{70, 72, 90, 255} : Rgba{colour.r, colour.g, colour.b, 255};
    }
  }
  return {fmt::format("source {}", atlas.source), std::move(image)};
}

/// In rows, the tallest first.
Image lay_out(std::vector<Panel> panels) {
  std::stable_sort(panels.begin(), panels.end(),
                   [](const Panel& a, const Panel& b) { return a.image.height > b.image.height; });
  std::vector<Pixel> corners;
  Pixel next{gap, gap};
  Size size{2 * gap, 2 * gap};
  for (const Panel& panel : panels) {
    const int caption_width = 2 * report::letter_size.width * int(panel.caption.size());
    const int width = std::max(panel.image.width, std::min(caption_width, sheet_width)) + gap;
    if (next.x > gap && next.x + width > sheet_width) next = {gap, size.height};
    corners.push_back(next);
    next.x += width;
    size = {std::max(size.width, next.x),
            std::max(size.height, next.y + caption_height + panel.image.height + gap)};
  }
  if (std::int64_t{size.width} * size.height > max_image_pixels)
    throw ConfigError(fmt::format("the sheet would pass the limit of {} pixels", max_image_pixels));
  Image sheet(size, paper);
  for (std::size_t index = 0; index < panels.size(); ++index) {
    const Pixel corner = corners[index];
    report::draw_text(sheet, corner, panels[index].caption, 2, panels[index].colour);
    paste(sheet, {corner.x, corner.y + caption_height}, panels[index].image);
  }
  return sheet;
}

}  // namespace

std::vector<std::string> lacking_cases(const TileArt& art) {
  constexpr std::array<std::string_view, 8> compass{"n", "ne", "e", "se", "s", "sw", "w", "nw"};
  const Links told = told_links(art.autotile);
  // A terrain that others lie on has its edges in their tiles.
  const bool has_edges =
      std::any_of(art.choices.begin(), art.choices.end(),
                  [&](const TileChoice& each) { return (told & ~each.links) != 0; });
  std::vector<std::string> lacking;
  if (art.blank || (art.terrain != 0 && !has_edges)) return lacking;
  for (const Links wanted : sheet_links(art.autotile)) {
    const auto fits = [&](const TileChoice& each) { return (each.links & told) == wanted; };
    // With no corner, a tile would show nothing of the meaning.
    if ((wanted == 0 && art.autotile == Autotile::corners) ||
        std::any_of(art.choices.begin(), art.choices.end(), fits)) {
      continue;
    }
    std::vector<std::string_view> names;
    for (std::size_t bit = 0; bit < compass.size(); ++bit) {
      if ((wanted >> bit & 1) != 0) names.push_back(compass[bit]);
    }
    lacking.push_back(fmt::format("[{}]", fmt::join(names, ", ")));
  }
  return lacking;
}

Image art_sheet(const std::shared_ptr<const Tileset>& tileset, const FileReader& files,
                const std::shared_ptr<const Meanings>& meanings) {
  constexpr std::size_t most_atlases = 16;
  std::vector<Panel> panels = Panels(tileset, files, meanings).all();
  const std::size_t count = std::min(tileset->atlases().size(), most_atlases);
  for (const Atlas& atlas : std::span(tileset->atlases()).first(count))
    panels.push_back(numbered(atlas, files));
  return lay_out(std::move(panels));
}

}  // namespace mapstage::cli
