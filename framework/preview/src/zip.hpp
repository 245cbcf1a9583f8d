#pragma once

#include <span>
#include <string>

#include "mapstage/format.hpp"

namespace mapstage::preview {

/// A zip archive that stores the files uncompressed. Throws OutputError past 4 GiB.
std::string zip_of(std::span<const Sidecar> files);

}  // namespace mapstage::preview
