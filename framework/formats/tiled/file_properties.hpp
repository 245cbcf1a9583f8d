// Properties of the type `file`, whose paths Tiled counts from the file that they stand in. Between
// reading and writing they count from the working folder.
#pragma once

#include "tiled/element.hpp"

namespace mapstage::tiled {

/// For `element` and all in it, which were read from the file `origin`.
void resolve_files(Node element, const std::string& origin);
/// The way back, for the file `target` that they are written to.
void relate_files(Node element, const std::string& target);

/// The path by which the file `target` names `path`.
std::string relative_path(const std::string& path, const std::string& target);

}  // namespace mapstage::tiled
