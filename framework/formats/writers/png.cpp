#include "mapstage/format.hpp"
#include "mapstage/picture.hpp"
#include "mapstage/tileset_files.hpp"

namespace mapstage::writers {
namespace {

Writer prepare_png(const WriteOptions& options) {
  return [tileset = picture_tileset_of(options), files = options.files](const Export& item,
                                                                        Written& out) {
    out.bytes += encode_png(render(item.map, *tileset, files, {.highlight = item.highlight}));
  };
}

}  // namespace

void add_png(std::vector<Format>& formats) {
  formats.push_back(
      {"png", "A picture, drawn with the tileset's art.", {"png"}, false, prepare_png});
}

}  // namespace mapstage::writers
