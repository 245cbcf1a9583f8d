#include "tiled/given_art.hpp"

#include <set>

#include "mapstage/tileset_files.hpp"

namespace mapstage::tiled {

GivenArt::GivenArt(const WriteOptions& options, bool needs_images) {
  // However a description names them, they are the files of this kind that it reads.
  std::set<std::string> paths;
  WriteOptions watched{.tileset = options.tileset};
  watched.files = [&](const std::string& path, std::size_t limit) {
    if (extension_of(path) == "tsx" || extension_of(path) == "tsj") paths.insert(path);
    return options.files(path, limit);
  };
  art = {needs_images ? picture_tileset_of(watched) : tileset_of(watched),
         with_builtin_files(options.files)};
  for (const std::string& path : paths) {
    const auto& [kept_path, tsx] = *by_path_->emplace(path, Tsx::read(path, art.files)).first;
    for (std::size_t i = 0; i < tsx.sheets().size(); ++i)
      by_image_.emplace(path_from(path, tsx.sheets()[i].atlas.image),
                        Origin{&tsx, std::uint16_t(i), kept_path});
  }
}

ImagePath GivenArt::Origin::tile_path(int id) const {
  const Atlas& atlas = tsx->sheets()[tsx->place(id).value_or(AtlasTile{0}).source].atlas;
  ImagePath image = ImagePath::parse(path_from(path, atlas.image));
  image.part = tsx->part_of(id);
  return image;
}

GivenArt::Origin GivenArt::origin_of(const Atlas& atlas) const {
  for (auto [each, end] = by_image_.equal_range(atlas.image); each != end; ++each) {
    const Atlas& own = each->second.tsx->sheets()[each->second.sheet].atlas;
    if (own.name == atlas.name && own.tile_size == atlas.tile_size && own.margin == atlas.margin &&
        own.spacing == atlas.spacing && own.offset == atlas.offset)
      return each->second;
  }
  return {};
}

}  // namespace mapstage::tiled
