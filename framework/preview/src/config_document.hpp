// A config as one document that stands alone, for the form and for downloading.
#pragma once

#include <array>
#include <string>

#include "mapstage/pipeline.hpp"

namespace mapstage::preview {

/// The keys that any stage may have, besides `id` and `use`.
inline constexpr std::array<std::string_view, 3> common_keys{"revision", "layers", "within"};

/// The keys that were given, spelt and ordered as they are declared. Keys that nothing declares,
/// such as those left over from a swap, are dropped. File names count from `config_path`, whichever
/// config they were written in. Every stage has its `id`.
Value config_document(const Config& config, const Registry& registry,
                      const std::string& config_path);

/// A swapped stage may run with defaults of its old algorithm. This writes them into `config`, from
/// which `pipeline` was built, so that its document makes the same map.
void spell_out_swaps(Config& config, const Pipeline& pipeline, const Registry& registry);

/// That document as people write it.
std::string config_yaml(const Value& document);

}  // namespace mapstage::preview
