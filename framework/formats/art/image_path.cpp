#include "art/image_path.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

#include "art/last_made.hpp"
#include "mapstage/base64.hpp"
#include "mapstage/errors.hpp"
#include "mapstage/random.hpp"
#include "src/number_list.hpp"
#include "src/spelling.hpp"

namespace mapstage {
namespace {

/// Takes the last "#key=value" off a path, if it has that key, and returns the value.
std::optional<std::string_view> take(std::string_view& path, std::string_view key) {
  const std::size_t mark = path.rfind('#');
  if (mark == std::string_view::npos || !path.substr(mark).starts_with(key)) return std::nullopt;
  const std::string_view value = path.substr(mark + key.size());
  path = path.substr(0, mark);
  return value;
}

Image part_of(const std::string& bytes, const std::string& name, Rect part) {
  // The parts of one sheet are asked for in turn, and may be thousands.
  static LastMade<Image> last;
  const auto whole = last.get(hash_text(bytes), [&] { return decode_png(bytes, name); });
  if (part.empty() || part.clipped({0, 0, whole->width, whole->height}) != part)
    throw ConfigError(fmt::format("a tile is outside {}", name));
  Image image({part.width, part.height});
  for (int y = 0; y < part.height; ++y)
    std::copy_n(&whole->at(part.x, part.y + y), part.width, &image.at(0, y));
  return image;
}

}  // namespace

ImagePath ImagePath::parse(std::string_view path) {
  ImagePath parsed;
  for (NumberList list(take(path, "#ms=").value_or(""), 0, std::numeric_limits<int>::max());
       !list.ended();)
    list.read(std::span(&parsed.milliseconds.emplace_back(), 1));
  if (const auto numbers = take(path, "#xywh=")) {
    std::array<int, 4> rect{};
    NumberList(*numbers, 0, 1 << 24).read(std::span<int>(rect));
    parsed.part = Rect{rect[0], rect[1], rect[2], rect[3]};
  }
  if (const auto colour = take(path, "#trans=")) parsed.clear = parse_colour(*colour);
  parsed.file = path;
  return parsed;
}

std::string ImagePath::text() const {
  std::string path = file;
  if (clear) path += fmt::format("#trans={:06x}", *clear);
  if (part) path += fmt::format("#xywh={},{},{},{}", part->x, part->y, part->width, part->height);
  if (!milliseconds.empty()) path += fmt::format("#ms={}", fmt::join(milliseconds, ","));
  return path;
}

std::string ImagePath::original(const FileReader& files) const {
  if (!file.starts_with(data_scheme)) return files(file, max_image_bytes);
  return from_base64(std::string_view(file).substr(data_scheme.size())).value_or("");
}

std::string ImagePath::read(const FileReader& files) const {
  return clear || part ? encode_png(decode(files)) : original(files);
}

Image ImagePath::decode(const FileReader& files, std::int64_t max_pixels) const {
  const std::string bytes = original(files);
  Image image = part ? part_of(bytes, name(), *part) : decode_png(bytes, name(), max_pixels);
  if (std::ssize(image.pixels) > max_pixels)
    throw ConfigError(fmt::format("{} is past the limit of {} pixels", name(), max_pixels));
  if (clear) {
    const Rgba colour{std::uint8_t(*clear >> 16), std::uint8_t(*clear >> 8), std::uint8_t(*clear),
                      255};
    std::replace(image.pixels.begin(), image.pixels.end(), colour, Rgba{});
  }
  return image;
}

}  // namespace mapstage
