#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "wfc/support/model.hpp"

namespace mapstage::stages::wfc {
namespace {

constexpr std::int64_t max_sample_cells = 1 << 20;

Window turned(const Window& window, int side, Turn turn) {
  Window result(window.size(), 0);
  for (int i = 0; i < side * side; ++i) {
    Cell to{turn.mirrored ? side - 1 - i % side : i % side, i / side};
    for (int quarter = 0; quarter < turn.quarters; ++quarter) to = {side - 1 - to.y, to.x};
    result[std::size_t(to.y * side + to.x)] = window[std::size_t(i)];
  }
  return result;
}

/// Distinct windows in order of first appearance, each with its total.
class Histogram {
 public:
  void add(const Window& window, double count) {
    const auto [place, is_new] = places_.try_emplace(window, windows.size());
    if (is_new && windows.size() == max_patterns) {
      throw ConfigError(
          fmt::format("the sample has more distinct windows than the limit of {}: use a smaller "
                      "window, less symmetry or fewer kinds of tile",
                      max_patterns));
    }
    if (is_new) {
      windows.push_back(window);
      counts.push_back(0);
    }
    counts[place->second] += count;
  }

  std::vector<Window> windows;
  std::vector<double> counts;

 private:
  std::unordered_map<Window, std::size_t> places_;
};

Histogram windows_of(const Grid& sample, int side, bool wrap) {
  const auto [width, height] = sample.size;
  if (std::int64_t{width} * height > max_sample_cells) {
    throw ConfigError(fmt::format("the sample has {}×{} cells, more than the limit of {}: crop it",
                                  width, height, max_sample_cells));
  }
  if (!wrap && std::min(width, height) < side) {
    throw ConfigError(fmt::format(
        "the sample has {}×{} cells, too few for a window of {}: enlarge it, or set wrap: true",
        width, height, side));
  }
  const int overhang = wrap ? 0 : side - 1;
  Histogram histogram;
  Window window;
  for (int y = 0; y < height - overhang; ++y) {
    for (int x = 0; x < width - overhang; ++x) {
      window.clear();
      for (int i = 0; i < side * side; ++i) {
        window += char16_t(sample.index_at({(x + i % side) % width, (y + i / side) % height}));
      }
      histogram.add(window, 1);
    }
  }
  return histogram;
}

/// The cells of a window that its neighbour on that side shares.
Window shared_part(const Window& window, int side, Cell step) {
  Window part;
  for (int i = 0; i < side * side; ++i) {
    if (Rect{step.x, step.y, side, side}.contains({i % side, i / side})) {
      part += window[std::size_t(i)];
    }
  }
  return part;
}

}  // namespace

Model learn(const Grid& sample, int side, bool wrap, std::span<const Turn> turns,
            const Factors& factors) {
  const Histogram drawn = windows_of(sample, side, wrap);
  const auto banned = [&](char16_t symbol) { return factors[symbol] == 0; };
  Histogram all;
  for (std::size_t i = 0; i < drawn.windows.size(); ++i) {
    if (std::any_of(drawn.windows[i].begin(), drawn.windows[i].end(), banned)) continue;
    for (const Turn turn : turns) all.add(turned(drawn.windows[i], side, turn), drawn.counts[i]);
  }
  if (all.windows.empty()) {
    throw ConfigError("every window of the sample holds a tile whose weight is 0: raise one");
  }
  Model model{sample.symbols, side, all.windows, all.counts, {}, sample.drawn};
  // The cells that are decided weigh the same in every option, so only new cells count.
  for (std::size_t i = 0; i < model.windows.size(); ++i) {
    for (const char16_t symbol : model.windows[i]) model.weights[i] *= factors[symbol];
  }
  model.stacks = sample.stacks;
  model.is_rotated = rotates(turns);
  model.shares.resize(model.symbols.size());
  for (const char16_t symbol : sample.cells) model.shares[symbol] += banned(symbol) ? 0 : 1;
  model.rules = overlap_rules(model);
  return model;
}

Rules overlap_rules(const Model& model) {
  const std::size_t count = model.windows.size();
  Adjacency adjacency(count);
  for (const std::size_t side : {std::size_t{1}, std::size_t{2}}) {
    std::unordered_map<Window, std::vector<std::size_t>> by_part;
    for (std::size_t i = 0; i < count; ++i) {
      by_part[shared_part(model.windows[i], model.side, steps[opposite(side)])].push_back(i);
    }
    for (std::size_t i = 0; i < count; ++i) {
      const Window part = shared_part(model.windows[i], model.side, steps[side]);
      for (const std::size_t other : by_part[part]) adjacency.allow(i, side, other);
    }
  }
  return {model.weights, adjacency};
}

}  // namespace mapstage::stages::wfc
