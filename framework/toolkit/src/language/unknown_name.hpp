#pragma once

#include <string>
#include <vector>

namespace mapstage {

/// The message for a name that is neither a layer nor a tile.
///
/// Where an earlier stage does not say what it draws, that shows only when the map is made. Such an
/// `Op::meaning` has the key of its setting as an operand.
std::string unknown_name(const std::string& name, const std::vector<std::string>& known);

}  // namespace mapstage
