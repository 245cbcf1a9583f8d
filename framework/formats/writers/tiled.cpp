#include "tiled/tiled_map.hpp"

namespace mapstage::writers {

void add_tiled(std::vector<Format>& formats) {
  const auto in = [](tiled::Syntax syntax) {
    return [syntax](const WriteOptions& options) { return tiled::prepare_writer(options, syntax); };
  };
  formats.push_back(
      {"tmx", "A Tiled map, with its tilesets beside it.", {"tmx"}, false, in(tiled::Syntax::xml)});
  formats.push_back({"tmj",
                     "A Tiled map in JSON, with its images beside it.",
                     {"tmj"},
                     false,
                     in(tiled::Syntax::json)});
}

}  // namespace mapstage::writers
