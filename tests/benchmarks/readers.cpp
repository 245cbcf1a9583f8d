// The time that reading the battle map takes, from memory, in each kind of file.
#include <fmt/format.h>

#include <map>

#include "best_time.hpp"
#include "mapstage/drawing.hpp"
#include "mapstage/image.hpp"
#include "resized.hpp"

using namespace mapstage;

namespace {

using Files = std::map<std::string, std::string>;

std::string moving_ai(const Mask& open) {
  const Rect bounds = open.bounds();
  std::string text =
      fmt::format("type octile\nheight {}\nwidth {}\nmap\n", bounds.height, bounds.width);
  for (int y = 0; y < bounds.height; ++y) {
    for (int x = 0; x < bounds.width; ++x)
      text += open.test({bounds.x + x, bounds.y + y}) ? '.' : '@';
    text += '\n';
  }
  return text;
}

std::string black_and_white(const Mask& open) {
  const Rect bounds = open.bounds();
  Image image({bounds.width, bounds.height}, {0, 0, 0, 255});
  open.for_each([&](Cell cell) {
    image.at(cell.x - bounds.x, cell.y - bounds.y) = {255, 255, 255, 255};
  });
  return encode_png(image);
}

Files files_of(const MapContext& map) {
  const Mask& open = map.get<Mask>("walkable");
  Files files{{"a.map", moving_ai(open)}, {"a.png", black_and_white(open)}};
  for (const char* name : {"a.txt", "a.tmx", "a.tmj", "a.json"}) {
    Written written;
    builtin_registry().format_for_path(name).prepare({})({map, name}, written);
    files[name] = std::move(written.bytes);
    for (const Sidecar& sidecar : written.sidecars) files[sidecar.name] = sidecar.bytes;
  }
  return files;
}

}  // namespace

int main() {
  const std::array kinds{"txt", "map", "png", "tmx", "tmj", "json"};
  fmt::print("{:12}", "ms to read");
  for (const char* kind : kinds) fmt::print("{:>9}", kind);
  // With its border, the longest side is just within the limit.
  for (const Size size : {Size{45, 22}, {256, 256}, {2048, 2048}, {16382, 64}, {64, 16382}}) {
    const Files files = files_of(bench::resized("battle_tank", size).run(1));
    const FileReader reader = [&](const std::string& name, std::size_t /*limit*/) {
      return files.at(name);
    };
    fmt::print("\n{:12}", fmt::format("{}×{}", size.width, size.height));
    for (const char* kind : kinds) {
      const std::string path = fmt::format("a.{}", kind);
      fmt::print(
          "{:9.2f}", bench::best_ms(3, [&] {
            read_drawing({path, {reader, builtin_meanings(), builtin_formats().formats()}, {}});
          }));
    }
  }
  fmt::print("\n");
}
