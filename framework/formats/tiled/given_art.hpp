// The tileset of a run, together with the Tiled tilesets that it was read from.
#pragma once

#include "mapstage/format.hpp"
#include "mapstage/map_art.hpp"
#include "tiled/tsx.hpp"

namespace mapstage::tiled {

class GivenArt {
 public:
  /// As `picture_tileset_of`, or else as `tileset_of`. Throws ConfigError.
  explicit GivenArt(const WriteOptions& options, bool needs_images = true);

  struct Origin {
    const Tsx* tsx = nullptr;
    /// An index into its sheets.
    std::uint16_t sheet = 0;
    /// The file of `tsx`.
    std::string_view path{};

    int id_of(AtlasTile tile) const { return tsx->id_of({sheet, tile.x, tile.y}); }
    /// The image of any tile of `tsx`.
    ImagePath tile_path(int id) const;
  };
  /// The sheet that an atlas is. Its `tsx` is null if there is none, or the atlas was changed.
  Origin origin_of(const Atlas& atlas) const;

  MapArt art;

 private:
  std::shared_ptr<std::map<std::string, Tsx>> by_path_ =
      std::make_shared<std::map<std::string, Tsx>>();
  std::multimap<std::string, Origin> by_image_;
};

}  // namespace mapstage::tiled
