#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "wfc/support/model.hpp"

namespace mapstage::stages::wfc {
namespace {

/// One side of a tile, as it lies after turning.
struct Face {
  /// Stands for its three labels, read from the top or the left. 0 if the tile has none.
  std::size_t labels = 0;
  /// In rising order.
  std::vector<std::size_t> list;

  friend bool operator==(const Face&, const Face&) = default;
};

struct Copy {
  std::size_t tile = 0;
  bool has_lists = false;
  std::array<Face, 4> faces;

  friend bool operator==(const Copy&, const Copy&) = default;
};

using LabelNumbers = std::map<std::array<std::string, 3>, std::size_t>;

Copy turned(const TileRule& tile, std::size_t index, Turn turn, LabelNumbers& numbers) {
  // Which of the tile's eight places, clockwise from the north edge, ends up at `place`.
  const auto source = [&](std::size_t place) {
    const std::size_t unturned = (place + 8 - 2 * std::size_t(turn.quarters)) % 8;
    return turn.mirrored ? (8 - unturned) % 8 : unturned;
  };
  Copy copy{index};
  for (std::size_t side = 0; side < 4; ++side) {
    Face& face = copy.faces[side];
    face.list = tile.lists[source(2 * side) / 2];
    std::sort(face.list.begin(), face.list.end());
    copy.has_lists |= !face.list.empty();
    if (tile.labels.empty()) continue;
    std::array<std::string, 3> labels;
    for (std::size_t i = 0; i < 3; ++i) labels[i] = tile.labels[source(2 * side + 7 + i)];
    if (side >= 2) std::swap(labels[0], labels[2]);
    face.labels = numbers.try_emplace(labels, numbers.size() + 1).first->second;
  }
  return copy;
}

bool fit(const Copy& one, std::size_t side, const Copy& other) {
  const Face& mine = one.faces[side];
  const Face& theirs = other.faces[opposite(side)];
  if (mine.labels != 0 && theirs.labels != 0 && mine.labels != theirs.labels) return false;
  return !(one.has_lists || other.has_lists) ||
         std::binary_search(mine.list.begin(), mine.list.end(), other.tile) ||
         std::binary_search(theirs.list.begin(), theirs.list.end(), one.tile);
}

}  // namespace

Model arrange(const std::vector<TileRule>& tiles, std::span<const Turn> turns) {
  Model model;
  LabelNumbers numbers;
  std::vector<Copy> copies;
  for (std::size_t index = 0; index < tiles.size(); ++index) {
    const TileRule& tile = tiles[index];
    if (tile.weight == 0) continue;
    const std::size_t first = copies.size();
    for (const Turn turn : turns) {
      Copy copy = turned(tile, index, turn, numbers);
      if (std::count(copies.begin() + std::ptrdiff_t(first), copies.end(), copy) != 0) continue;
      model.windows.emplace_back(1, char16_t(copies.size()));
      model.symbols.push_back(tile.symbol);
      if (tile.numbered) model.symbols.back().tile.variant += int(copies.size() - first);
      copies.push_back(std::move(copy));
    }
    model.weights.resize(copies.size(), tile.weight / double(copies.size() - first));
    if (copies.size() > max_patterns) {
      throw ConfigError(fmt::format(
          "there are more tiles than the limit of {}, turned copies included", max_patterns));
    }
  }
  if (copies.empty()) throw ConfigError("no tile has a weight above 0: give at least one");

  Adjacency adjacency(copies.size());
  for (std::size_t one = 0; one < copies.size(); ++one) {
    for (std::size_t other = 0; other < copies.size(); ++other) {
      for (const std::size_t side : {std::size_t{1}, std::size_t{2}}) {
        if (fit(copies[one], side, copies[other])) adjacency.allow(one, side, other);
      }
    }
  }
  model.is_rotated = rotates(turns);
  model.shares = model.weights;
  model.rules = Rules(model.weights, adjacency);
  return model;
}

}  // namespace mapstage::stages::wfc
