// Cells that a config names by a layer or by a meaning, as in `on: [grass, rooms]`.
#pragma once

#include "shared/earlier.hpp"

namespace mapstage::stages {

class NamedCells {
 public:
  /// Each name is that of an earlier layer, or else a meaning on any tile layer. `key` is the
  /// setting that holds them.
  NamedCells(Declaration& declare, std::string key, const std::vector<std::string>& names);

  /// The cells that any of the names covers. Fails the run for a meaning that no layer knows.
  Mask cells(const Run& run) const;

 private:
  void add_meaning(const Run& run, const std::string& meaning, Mask& cells) const;

  std::string key_;
  std::vector<std::size_t> slots_;
  std::vector<std::string> meanings_;
  std::vector<Reads<Tiles>> tile_layers_;
  /// For suggestions.
  std::vector<std::string> layer_names_;
};

}  // namespace mapstage::stages
