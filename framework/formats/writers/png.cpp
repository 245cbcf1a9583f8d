#include "mapstage/format.hpp"
#include "mapstage/picture.hpp"
#include "mapstage/tileset_files.hpp"

namespace mapstage::writers {
namespace {

Writer prepare_png(const WriteOptions& options) {
  const Renderer renderer(picture_tileset_of(options), options.files);
  return [renderer](const Export& item, Written& out) {
    out.bytes += encode_png(renderer.render(item.map, {.highlight = item.highlight}));
  };
}

}  // namespace

void add_png(std::vector<Format>& formats) {
  formats.push_back(
      {"png", "A picture, drawn with the tileset's art.", {"png"}, false, prepare_png});
}

}  // namespace mapstage::writers
