// Where a line that runs east meets one that runs south, the rules may let only one of them end.
// Row by row, the first always has the first choice, so the lines that run south never end and the
// map gets a grain. On a diagonal the two choices are neighbours, and each comes first every other
// time. Whether that matters depends on the weights as much as on the rules, so it is measured.
#include "wfc/support/grain.hpp"

#include <algorithm>
#include <cmath>

namespace mapstage::stages::wfc {
namespace {

constexpr int trials = 16;
constexpr int fewest_trials = 3;
constexpr int trial_side = 32;
/// The lean of a map in which one kind of edge is 1.18 times as common as it should be.
constexpr double tolerance = 0.18 / 2.18;

/// Between neighbours that differ.
struct Edges {
  double vertical = 0;
  double horizontal = 0;

  template <class At>
  void add(int side, double weight, At at) {
    for (int line = 0; line < side; ++line) {
      for (int i = 1; i < side; ++i) {
        vertical += at({i, line}) != at({i - 1, line}) ? weight : 0;
        horizontal += at({line, i}) != at({line, i - 1}) ? weight : 0;
      }
    }
  }
};

std::vector<Word> patterns_of(const Model& model, const std::vector<char>& allowed) {
  std::vector<Word> patterns(model.rules.words());
  for (std::size_t i = 0; i < model.windows.size(); ++i) {
    if (std::ranges::all_of(model.windows[i],
                            [&](char16_t symbol) { return allowed[symbol] != 0; }))
      insert(patterns, i);
  }
  return patterns;
}

/// None, if the model does not tell.
Edges wanted_edges(const Model& model, std::span<const Word> patterns) {
  Edges edges;
  for_each_in(patterns, [&](std::size_t i) {
    if (model.is_rotated) {
      edges = {1, 1};
      return;
    }
    const auto at = [&](Cell cell) {
      return model.windows[i][std::size_t(cell.y) * std::size_t(model.side) + std::size_t(cell.x)];
    };
    edges.add(model.side, model.weights[i], at);
  });
  return edges;
}

/// From -1 for a map with only horizontal edges, by 0 for the wanted balance, to 1. Empty if the
/// trial fails.
std::optional<double> trial_lean(const Model& model, Wave& wave, std::span<const Word> patterns,
                                 Edges wanted, Order order, int number) {
  wave.fill(patterns);
  Random random{std::uint64_t(number)};
  if (collapse(wave, random, {.effort = 1, .order = order})) return std::nullopt;
  Edges edges;
  edges.add(trial_side, 1, [&](Cell cell) { return model.windows[wave.pattern_at(cell)][0]; });
  const double vertical = edges.vertical / wanted.vertical;
  const double horizontal = edges.horizontal / wanted.horizontal;
  return vertical == horizontal ? 0 : (vertical - horizontal) / (vertical + horizontal);
}

}  // namespace

Order order_for(const Model& model, const std::vector<char>& allowed) {
  const std::vector<Word> patterns = patterns_of(model, allowed);
  const Edges wanted = wanted_edges(model, patterns);
  if (wanted.vertical == 0 || wanted.horizontal == 0) return Order::rows;
  Wave wave({{trial_side, trial_side}}, model.rules);

  double sum = 0;
  double squares = 0;
  for (int count = 1; count <= trials; ++count) {
    const std::optional<double> lean =
        trial_lean(model, wave, patterns, wanted, Order::rows, count);
    if (!lean) return Order::rows;
    sum += *lean;
    squares += *lean * *lean;
    if (count >= fewest_trials && std::abs(sum) <= tolerance * count) return Order::rows;
  }
  // Within four standard errors of 0, it may be chance.
  const double mean = sum / trials;
  const double variance = (squares - sum * mean) / (trials - 1);
  if (mean * mean <= 4 * 4 * variance / trials) return Order::rows;

  double left = 0;
  for (int count = 1; count <= trials; ++count) {
    const std::optional<double> lean =
        trial_lean(model, wave, patterns, wanted, Order::diagonals, count);
    if (!lean) return Order::rows;
    left += *lean;
  }
  // A grain that diagonals do not at least halve comes from the rules, and not from the order.
  return 2 * std::abs(left) < std::abs(sum) ? Order::diagonals : Order::rows;
}

}  // namespace mapstage::stages::wfc
