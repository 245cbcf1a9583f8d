// An edited config as a short one that extends the user's own.
#pragma once

#include <string>

#include "mapstage/pipeline.hpp"

namespace mapstage::preview {

/// YAML that, saved beside `config_path`, gives the pipeline of the config document `edited`. It
/// holds only what differs from that file. Where `extends` cannot say that, as for a meaning that
/// was removed, it is the whole config.
std::string changes_yaml(const Value& edited, const std::string& config_path,
                         const Registry& registry, const FileReader& files);

}  // namespace mapstage::preview
