#include "lettering.hpp"

#include "mapstage/names.hpp"

namespace mapstage::report {
namespace {

/// Some glyphs side by side, each five pixels wide with one between.
struct Strip {
  std::string_view letters;
  std::array<std::string_view, 7> rows;
};

constexpr std::array<Strip, 3> font{{
    {"0123456789.-_+",
     {".###. ..#.. .###. ####. ...#. ##### .###. ##### .###. .###. ..... ..... ..... .....",
      "#...# .##.. #...# ....# ..##. #.... #.... ....# #...# #...# ..... ..... ..... ..#..",
      "#..## ..#.. ....# ....# .#.#. ####. #.... ...#. #...# #...# ..... ..... ..... ..#..",
      "#.#.# ..#.. ..##. .###. #..#. ....# ####. ...#. .###. .#### ..... .###. ..... #####",
      "##..# ..#.. .#... ....# ##### ....# #...# ..#.. #...# ....# ..... ..... ..... ..#..",
      "#...# ..#.. #.... ....# ...#. #...# #...# ..#.. #...# ....# .##.. ..... ..... ..#..",
      ".###. .###. ##### ####. ...#. .###. .###. ..#.. .###. .###. .##.. ..... ##### ....."}},
    {"abcdefghijklm",
     {".###. ####. .###. ####. ##### ##### .###. #...# .###. ....# #...# #.... #...#",
      "#...# #...# #...# #...# #.... #.... #...# #...# ..#.. ....# #..#. #.... ##.##",
      "#...# #...# #.... #...# #.... #.... #.... #...# ..#.. ....# #.#.. #.... #.#.#",
      "##### ####. #.... #...# ####. ####. #..## ##### ..#.. ....# ##... #.... #.#.#",
      "#...# #...# #.... #...# #.... #.... #...# #...# ..#.. ....# #.#.. #.... #...#",
      "#...# #...# #...# #...# #.... #.... #...# #...# ..#.. #...# #..#. #.... #...#",
      "#...# ####. .###. ####. ##### #.... .###. #...# .###. .###. #...# ##### #...#"}},
    {"nopqrstuvwxyz",
     {"#...# .###. ####. .###. ####. .#### ##### #...# #...# #...# #...# #...# #####",
      "##..# #...# #...# #...# #...# #.... ..#.. #...# #...# #...# #...# #...# ....#",
      "##..# #...# #...# #...# #...# #.... ..#.. #...# #...# #...# .#.#. .#.#. ...#.",
      "#.#.# #...# ####. #...# ####. .###. ..#.. #...# #...# #.#.# ..#.. ..#.. ..#..",
      "#..## #...# #.... #.#.# #.#.. ....# ..#.. #...# .#.#. #.#.# .#.#. ..#.. .#...",
      "#..## #...# #.... #..#. #..#. ....# ..#.. #...# .#.#. ##.## #...# ..#.. #....",
      "#...# .###. #.... .##.# #...# ####. ..#.. .###. ..#.. #...# #...# ..#.. #####"}},
}};

void draw_letter(Image& image, Pixel corner, char letter, int scale, Rgba colour) {
  const Rect canvas{0, 0, image.width, image.height};
  for (const Strip& strip : font) {
    const std::size_t index = strip.letters.find(letter);
    if (index == std::string_view::npos) continue;
    for (int y = 0; y < 7 * scale; ++y) {
      const std::string_view row = strip.rows[std::size_t(y / scale)].substr(index * 6);
      for (int x = 0; x < 5 * scale; ++x) {
        if (row[std::size_t(x / scale)] == '#' && canvas.contains({corner.x + x, corner.y + y}))
          image.at(corner.x + x, corner.y + y) = colour;
      }
    }
  }
}

}  // namespace

void draw_text(Image& image, Pixel corner, std::string_view text, int scale, Rgba colour) {
  for (const char letter : lower_case(text)) {
    draw_letter(image, corner, letter, scale, colour);
    corner.x += letter_size.width * scale;
  }
}

}  // namespace mapstage::report
