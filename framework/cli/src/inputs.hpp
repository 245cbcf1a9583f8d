// The files that this run reads, so that it writes over none of them.
#pragma once

#include <string>

namespace mapstage::cli {

/// The commands' FileReader: it notes each file, and reads it from the disk.
std::string read_input(const std::string& path, std::size_t limit);
/// For a file that is read in another way, or that only some formats read.
void note_input(const std::string& path);

/// Throws ConfigError if `path` leads to a noted file, by any spelling or link.
void refuse_if_input(const std::string& path);

}  // namespace mapstage::cli
