#include "pixels.hpp"

#include <unordered_map>

namespace mapstage::preview {
namespace {

/// Smaller cells save too little to be worth looking up, and the picture is then one block.
constexpr int smallest_block = 8;

template <class T>
void append(std::string& bytes, const T* items, std::size_t count) {
  bytes.append(reinterpret_cast<const char*>(items), count * sizeof(T));
}

/// The part of a picture that repeats. Rows of diamonds are offset by half a cell each way.
Size block_of(const Image& image, const PictureScale& scale) {
  const int parts = scale.projection().isometric() ? 2 : 1;
  const Size block{scale.pixels / parts, scale.pixels_down / parts};
  const bool fits = block.width >= smallest_block && block.height > 0 &&
                    image.width % block.width == 0 && image.height % block.height == 0;
  return fits ? block : Size{image.width, image.height};
}

}  // namespace

std::string pack_pixels(const Image& image, const PictureScale& scale) {
  const Size block = block_of(image, scale);
  std::unordered_map<std::string, std::int32_t> known;
  std::vector<const std::string*> looks;
  std::vector<std::int32_t> choices;
  std::string look;
  for (int top = 0; top < image.height; top += block.height) {
    for (int left = 0; left < image.width; left += block.width) {
      look.clear();
      for (int y = top; y < top + block.height; ++y)
        append(look, &image.at(left, y), std::size_t(block.width));
      const auto [found, is_new] = known.try_emplace(look, std::int32_t(looks.size()));
      if (is_new) looks.push_back(&found->first);
      choices.push_back(found->second);
    }
  }

  const Rect window = scale.window;
  const int corner = int(2 * scale.to_pixels({double(window.x), double(window.y)}).x);
  const std::array<std::int32_t, 11> header{
      window.x,    window.y,     corner,      scale.pixels, scale.pixels_down,         scale.cells,
      image.width, image.height, block.width, block.height, std::int32_t(looks.size())};
  std::string bytes;
  append(bytes, header.data(), header.size());
  append(bytes, choices.data(), choices.size());
  for (const std::string* each : looks) bytes += *each;
  return bytes;
}

}  // namespace mapstage::preview
