// The maps of a search in one picture.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "lettering.hpp"
#include "mapstage/picture.hpp"
#include "mapstage/reports.hpp"
#include "mapstage/tileset_files.hpp"
#include "src/remake.hpp"
#include "text.hpp"

namespace mapstage {
namespace {

using report::letter_size;

constexpr Rgba paper{24, 28, 34, 255};
constexpr Rgba bright{240, 243, 246, 255};
constexpr Rgba dim{150, 162, 175, 255};
/// In pixels.
constexpr int gap = 16;
constexpr int sheet_width = 3000;
constexpr std::size_t most_metrics = 3;

std::vector<std::string> caption_of(const SearchResult& result, const Found& found) {
  std::vector<std::string> lines{fmt::format("seed {}", found.seed)};
  for (std::size_t i = 0; i < std::min(found.values.size(), most_metrics); ++i)
    lines.push_back(result.metrics[i].name + " " + report::rounded(found.values[i]));
  return lines;
}

/// The number of columns that gives the sheet about the shape of a screen.
int columns_for(int count, Rect bounds) {
  const double aspect = std::clamp(double(bounds.width) / bounds.height, 0.25, 8.0);
  const int columns = std::clamp(int(std::lround(std::sqrt(2.3 * count / aspect))), 1, count);
  const int rows = (count + columns - 1) / columns;
  return (count + rows - 1) / rows;
}

void paste(Image& sheet, Pixel corner, const Image& picture) {
  for (int y = 0; y < picture.height; ++y)
    std::copy_n(&picture.at(0, y), picture.width, &sheet.at(corner.x, corner.y + y));
}

}  // namespace

Image contact_sheet(const SearchResult& result, const Pipeline& pipeline, int jobs,
                    const FileReader& files) {
  const auto count = int(result.best.size());
  if (count > max_sheet_maps)
    throw ConfigError(fmt::format("a contact sheet holds up to {} maps", max_sheet_maps));
  if (count == 0) {
    Image sheet({222, 46}, paper);
    report::draw_text(sheet, {gap, gap}, "no map was found", 2, bright);
    return sheet;
  }

  const int columns = columns_for(count, pipeline.frame().bounds);
  const int rows = (count + columns - 1) / columns;
  const Renderer renderer(picture_tileset_of(WriteOptions::of(pipeline, files)), files);
  const PictureOptions options{.largest_side =
                                   std::min(sheet_width / std::max(columns, rows), 800)};
  std::vector<Image> pictures(result.best.size());
  remake(result.best, pipeline, jobs, [&](std::size_t index, const MapContext& map) {
    pictures[index] = renderer.render(map, options);
    return Delivery();
  });

  std::vector<std::vector<std::string>> captions;
  int letters = 0;
  for (const Found& found : result.best) {
    for (const std::string& line : captions.emplace_back(caption_of(result, found)))
      letters = std::max(letters, int(line.size()));
  }
  const Image& first = pictures.front();
  const int scale = 2 * letters * letter_size.width <= first.width ? 2 : 1;
  const int line_height = letter_size.height * scale;
  const Size slot{std::max(first.width, letters * letter_size.width * scale) + gap,
                  first.height + gap / 2 + int(captions.front().size()) * line_height + gap};

  Image sheet({gap + columns * slot.width, gap + rows * slot.height}, paper);
  for (int i = 0; i < count; ++i) {
    Pixel corner{gap + i % columns * slot.width, gap + i / columns * slot.height};
    paste(sheet, corner, pictures[std::size_t(i)]);
    corner.y += first.height + gap / 2;
    Rgba colour = bright;
    for (const std::string& line : captions[std::size_t(i)]) {
      report::draw_text(sheet, corner, line, scale, std::exchange(colour, dim));
      corner.y += line_height;
    }
  }
  return sheet;
}

}  // namespace mapstage
