// Where maps go: the files of -o, or standard output.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "command.hpp"
#include "mapstage/save.hpp"

namespace mapstage::cli {

Option output_option();
Option map_format_option();

/// `text` with whatever a file's name cannot hold replaced.
std::string file_name_from(std::string_view text);

/// `pattern` with {seed} replaced.
std::string with_seed(std::string pattern, const Seed& seed);

/// Whether the path is that of a Tiled world, which Outputs does not write.
inline bool is_world_path(const std::string& path) { return extension_of(path) == "world"; }

class Outputs {
 public:
  /// Checks formats and names, so that a mistake shows before any map is made.
  Outputs(const Arguments& arguments, const Registry& registry, const WriteOptions& options);

  /// Maps that are encoded but not yet saved.
  class Pending {
    friend Outputs;
    struct Piece {
      std::size_t target;
      std::string path;
      Written written;
    };
    std::vector<Piece> pieces_;
  };

  /// Safe on many threads at once.
  void encode(Export item, Pending& pending) const;
  /// For one thread at a time, in seed order.
  void deliver(const Pending& pending);
  /// Gives the files that were still growing their real names.
  void finish();

  bool uses_terminal() const;
  bool saves_each_map() const;

 private:
  struct Target {
    /// Empty for standard output.
    std::string pattern;
    Writer writer;
    bool per_seed = false;
    /// The one file of a target that is not per seed.
    std::unique_ptr<OutputFile> file{};
  };

  void add(const std::string& pattern, const Format& format, WriteOptions options);

  std::vector<Target> targets_;
};

}  // namespace mapstage::cli
