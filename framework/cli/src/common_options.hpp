// The options that several commands share.
#pragma once

#include "command.hpp"
#include "inputs.hpp"
#include "mapstage/batch.hpp"
#include "mapstage/mapstage.hpp"

namespace mapstage::cli {

/// The options of every command that looks stages up, after the command's own.
std::vector<Option> with_registry_options(std::vector<Option> own);
/// The built-in stages and metrics, and those of --plugin and MAPSTAGE_PLUGIN_PATH.
Registry registry_from(const Arguments& arguments);

/// The options of every command that has the operand CONFIG, after the command's own.
std::vector<Option> with_config_options(std::vector<Option> own);
/// CONFIG, or the default one.
std::string config_name(const Arguments& arguments);
/// --set and --tileset, as for `load_changed_config`.
Value::Table changes_from(const Arguments& arguments);
/// The config, with those changes.
Config config_from(const Arguments& arguments, const FileReader& files = read_input);
/// With the config and tileset of a pipeline, whose files count as inputs.
WriteOptions write_options_of(const Pipeline& pipeline);

Option tileset_option();

/// Empty without --window. It is not yet checked against any limit.
std::optional<Rect> window_from(const Arguments& arguments);
/// The pipeline, for --window if that is given.
Pipeline windowed(const Arguments& arguments, const Pipeline& pipeline);

/// --format, whose default is the first of the names. `lead` starts its help.
Option format_option(std::string_view lead, std::vector<std::string> names);

/// Empty without --seeds.
std::optional<SeedRange> seeds_from(const Arguments& arguments);

Option jobs_option();
/// --jobs, or else the number of cores.
int jobs_from(const Arguments& arguments);

}  // namespace mapstage::cli
