// Cells that a config names by a meaning or by a layer, as in `on: [grass, rooms]`.
#pragma once

#include "mapstage/stage.hpp"

namespace mapstage {

class Selection {
 public:
  /// A name stands for the cells where that meaning is seen or, if no earlier stage draws it, for
  /// those of the layer. `key` is the setting that holds the names.
  Selection(Declaration& declare, std::string key, const std::vector<std::string>& names);

  /// The cells that any of the names covers.
  Mask cells(const Run& run) const;

 private:
  void add_meaning(const Run& run, const std::string& meaning, Mask& cells) const;

  std::string key_;
  std::vector<std::size_t> slots_;
  std::vector<std::string> meanings_;
  /// Those that only a stage which does not name its tiles can have drawn.
  std::vector<std::string> unchecked_;
};

}  // namespace mapstage
