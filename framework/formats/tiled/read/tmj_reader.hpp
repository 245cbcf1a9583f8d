// Tiled's JSON as an XML tree.
#pragma once

#include "json/json_document.hpp"
#include "tiled/element.hpp"

namespace mapstage::tiled {

/// Fills `to` from an object of a JSON file. Throws ConfigError.
void from_tmj(const JsonDocument& document, const Value& object, Node to);

}  // namespace mapstage::tiled
