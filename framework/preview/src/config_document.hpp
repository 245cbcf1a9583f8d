// A config as one document that stands alone, for the form and for downloading.
#pragma once

#include <string>

#include "mapstage/config.hpp"
#include "mapstage/registry.hpp"

namespace mapstage::preview {

/// The keys that were given, spelt and ordered as they are declared. Keys that nothing declares,
/// such as those left over from a swap, are dropped. File names count from `config_path`, whichever
/// config they were written in. Every stage has its `id`.
Value config_document(const Config& config, const Registry& registry,
                      const std::string& config_path);

/// That document as people write it.
std::string config_yaml(const Value& document);

}  // namespace mapstage::preview
