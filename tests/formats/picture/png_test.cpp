#include "mapstage/base64.hpp"
#include "mapstage/image.hpp"
#include "support/catch.hpp"

using namespace mapstage;

TEST_CASE("greys and indexes of less than a byte become colours, with their opacity") {
  const auto pixels = [](const char* base64) {
    return decode_png(from_base64(base64).value_or(""), "small.png").pixels;
  };
  // The levels 1, 2 and 3 in two bits each. Level 1 is clear.
  const char* grey =
      "iVBORw0KGgoAAAANSUhEUgAAAAMAAAABAgAAAAB0O1PJAAAAAnRSTlMAAQGU/a4AAAAKSURBVHicY8gB"
      "AABuAG3yfvXqAAAAAElFTkSuQmCC";
  CHECK(pixels(grey) ==
        std::vector<Rgba>{{85, 85, 85, 0}, {170, 170, 170, 255}, {255, 255, 255, 255}});
  // The indexes 2, 1 and 0 in four bits each. Only the first two colours state an opacity.
  const char* indexed =
      "iVBORw0KGgoAAAANSUhEUgAAAAMAAAABBAMAAADpzgmHAAAACVBMVEUBAgMEBQYHCAklhVbwAAAAAnRS"
      "TlP/gAgPs2oAAAALSURBVHicY1BkAAAARQAiH1/NDQAAAABJRU5ErkJggg==";
  CHECK(pixels(indexed) == std::vector<Rgba>{{7, 8, 9, 255}, {4, 5, 6, 128}, {1, 2, 3, 255}});
}
