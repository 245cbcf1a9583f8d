// An atlas together with its image, as it is written into or beside a map.
#pragma once

#include "mapstage/tileset.hpp"

namespace mapstage {

struct Sheet {
  Atlas atlas;
  /// The bytes of the image file.
  std::string image;
};

}  // namespace mapstage
