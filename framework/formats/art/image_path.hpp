// An atlas's `image` may say more than a file's name, as a URL does: "sheet.png#trans=ff00ff" has a
// colour that is clear, "sheet.png#xywh=0,0,16,16" is a part, and "data://" is followed by the
// image itself in base64. So all that reads atlases shows a Tiled tileset as Tiled does.
#pragma once

#include <optional>

#include "mapstage/image.hpp"

namespace mapstage {

struct ImagePath {
  static constexpr std::string_view data_scheme = "data://";

  std::string file;
  /// 0xRRGGBB.
  std::optional<std::uint32_t> clear{};
  std::optional<Rect> part{};
  /// From "#ms=100,200": the atlas's tiles are the frames of an animation, which last this long.
  std::vector<int> milliseconds{};

  static ImagePath parse(std::string_view path);
  std::string text() const;
  /// Short enough for a message or a file's name.
  std::string name() const { return file.starts_with(data_scheme) ? "embedded.png" : file; }

  /// The bytes of the file as it is. This and the two below throw ConfigError.
  std::string original(const FileReader& files) const;
  /// The bytes of a file that shows what the whole path says.
  std::string read(const FileReader& files) const;
  Image decode(const FileReader& files, std::int64_t max_pixels = max_image_pixels) const;
};

}  // namespace mapstage
