// A picture of each meaning of a tileset in every joining case, to show gaps before a map is made.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "mapstage/image.hpp"
#include "mapstage/meanings.hpp"
#include "mapstage/tileset.hpp"

namespace mapstage::cli {

/// The cases that an art has no tile for, each as a description's `links`.
std::vector<std::string> lacking_cases(const TileArt& art);

/// A panel for each art, and one in which each ground meets each other. Then the
/// images, with their columns and rows numbered. Throws ConfigError.
Image art_sheet(const std::shared_ptr<const Tileset>& tileset, const FileReader& files,
                const std::shared_ptr<const Meanings>& meanings);

}  // namespace mapstage::cli
