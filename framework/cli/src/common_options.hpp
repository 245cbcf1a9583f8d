// The options that several commands share.
#pragma once

#include "mapstage/mapstage.hpp"
#include "registry_option.hpp"

namespace mapstage::cli {

/// The options of every command that has the operand CONFIG, after the command's own.
std::vector<Option> with_config_options(std::vector<Option> own);
/// CONFIG, or the default one, with --set and --tileset applied.
Config config_from(const Arguments& arguments, const FileReader& files = read_disk_file);

Option tileset_option();

Option jobs_option();
/// --jobs, or else the number of cores.
int jobs_from(const Arguments& arguments);

}  // namespace mapstage::cli
