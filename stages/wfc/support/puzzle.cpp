// The wave has a cell for each place where a whole window fits, named by the window's top left.
#include "wfc/support/puzzle.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "mapstage/shapes.hpp"

namespace mapstage::stages::wfc {
namespace {

constexpr std::size_t max_wave_bytes = 1024 * mebibyte;
constexpr std::size_t max_added_windows = 512;

Size wave_size(const Model& model, Size map) {
  return {std::max(1, map.width - model.side + 1), std::max(1, map.height - model.side + 1)};
}

/// "a, b or c": the tiles that these patterns have at their top left.
std::string tiles_of(const Model& model, std::span<const Word> patterns) {
  std::set<std::string> distinct;
  for_each_in(patterns, [&](std::size_t pattern) {
    distinct.insert(label_of(model.symbols[model.windows[pattern][0]]));
  });
  std::vector<std::string> names(distinct.begin(), distinct.end());
  if (names.size() > 8) {
    names[7] = fmt::format("{} others", names.size() - 7);
    names.resize(8);
  }
  if (names.size() == 1) return names[0];
  return fmt::format("{} or {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
}

std::string explain(const Model& model, const Contradiction& contradiction) {
  const Cell other = contradiction.cell + steps[contradiction.side];
  return fmt::format(
      "({}, {}) can only be {}, and ({}, {}) to its {} only {}, but {}", contradiction.cell.x,
      contradiction.cell.y, tiles_of(model, contradiction.here), other.x, other.y,
      side_names[contradiction.side], tiles_of(model, contradiction.there),
      model.side == 1 ? "no rule lets them meet" : "no windows of the sample join them there");
}

std::string_view loosen(const Model& model) {
  return model.side == 1 ? "allow more neighbours"
                         : "draw more in the sample, set wrap or symmetry, or use a smaller window";
}

/// These cells, and then some rings round them. Row by row alone, houses would line only the south
/// side of a road, since its north side would be settled before the road had a say.
std::vector<Cell> outward_from(Mask ring) {
  constexpr int rings = 8;
  Mask left = mask_of(ring.bounds(), ring.bounds());
  std::vector<Cell> cells;
  for (int i = 0; i < rings; ++i) {
    ring.for_each([&](Cell cell) { cells.push_back(cell); });
    left -= ring;
    ring.assign_beside(Mask(ring), left);
  }
  return cells;
}

class Attempt {
 public:
  Attempt(const Model& model, const Puzzle& puzzle, Run& run)
      : model_(&model), puzzle_(puzzle), run_(run), size_(wave_size(model, puzzle.size)) {}

  std::vector<char16_t> solve() {
    const Mask kept = kept_windows();
    start_wave(puzzle_.strict ? std::vector<Cell>{} : kept.cells());
    const std::vector<Cell> leading = outward_from(kept);
    limit_wave();
    const auto contradiction = collapse(model_->rules, wave_, run_.random(),
                                        {leading, puzzle_.effort, [this] { run_.checkpoint(); }});
    if (contradiction && contradiction->certain)
      fail_at(contradiction->cell, explain(*model_, *contradiction));
    if (contradiction) {
      run_.fail(fmt::format("gave up where {}: raise effort, or {}",
                            explain(*model_, *contradiction), loosen(*model_)));
    }
    std::vector<char16_t> symbols;
    symbols.reserve(puzzle_.cells.size());
    for_each_cell([&](Cell /*cell*/, Cell window, std::size_t place) {
      symbols.push_back(model_->windows[wave_.pattern_at(window)][place]);
    });
    return symbols;
  }

 private:
  /// Visits the map's cells, each with one window that covers it and its place in that window.
  template <class Visit>
  void for_each_cell(Visit visit) const {
    for (int y = 0; y < puzzle_.size.height; ++y) {
      for (int x = 0; x < puzzle_.size.width; ++x) {
        const Cell window{std::min(x, size_.width - 1), std::min(y, size_.height - 1)};
        visit(Cell{x, y}, window, std::size_t((y - window.y) * model_->side + x - window.x));
      }
    }
  }

  std::size_t demand_at(Cell cell) const {
    if (cell.x >= puzzle_.size.width || cell.y >= puzzle_.size.height) return 0;
    return puzzle_
        .cells[std::size_t(cell.y) * std::size_t(puzzle_.size.width) + std::size_t(cell.x)];
  }

  /// The windows that cover a kept cell. The tiled model has no use for them.
  Mask kept_windows() const {
    const int side = model_->side;
    Mask windows({0, 0, size_.width, size_.height});
    if (side == 1) return windows;
    for_each_cell([&](Cell cell, Cell /*window*/, std::size_t /*place*/) {
      if (!puzzle_.demands[demand_at(cell)].kept) return;
      windows.fill({cell.x - side + 1, cell.y - side + 1, side, side});
    });
    return windows;
  }

  /// A road can bend in ways that the sample never shows. So each of `places` may also be what is
  /// kept there with plain ground round it: a last resort, allowed nowhere else.
  void start_wave(const std::vector<Cell>& places) {
    const std::size_t learned = model_->windows.size();
    const std::size_t room = std::min(max_patterns - learned, max_added_windows);
    std::vector<Window> added;
    std::vector<std::pair<Cell, std::size_t>> uses;
    std::map<Window, std::size_t> known;
    for (std::size_t i = 0; i < learned && !places.empty(); ++i) known[model_->windows[i]] = i;
    Window plain;
    for (const Cell place : places) {
      plain.clear();
      for (int i = 0, side = model_->side; i < side * side; ++i) {
        plain += puzzle_.demands[demand_at(place + Cell{i % side, i / side})].usual;
      }
      const auto [entry, is_new] = known.try_emplace(plain, learned + added.size());
      if (is_new) added.push_back(plain);
      if (entry->second >= learned && entry->second < learned + room) {
        uses.emplace_back(place, entry->second);
      }
    }
    if (!uses.empty()) {
      added.resize(std::min(added.size(), room));
      widened_ = {model_->symbols, model_->side, model_->windows, model_->weights};
      widened_.windows.insert(widened_.windows.end(), added.begin(), added.end());
      widened_.weights.resize(widened_.windows.size(), 0);
      widened_.rules = overlap_rules(widened_);
      model_ = &widened_;
    }
    wave_.reset(size_, model_->rules, learned);
    for (const auto& [place, pattern] : uses) insert(wave_.at(place), pattern);
  }

  void limit_wave() {
    const int side = model_->side;
    const bool all_welcome =
        std::count(puzzle_.demands[0].symbols.begin(), puzzle_.demands[0].symbols.end(), 0) == 0;
    for_each_cell([&](Cell cell, Cell /*window*/, std::size_t /*place*/) {
      if (cell.x == 0) run_.checkpoint();
      if (all_welcome && demand_at(cell) == 0) return;
      const Rect windows =
          Rect{cell.x - side + 1, cell.y - side + 1, side, side}.clipped(wave_.area());
      for (int y = windows.y; y < windows.bottom(); ++y) {
        for (int x = windows.x; x < windows.right(); ++x) {
          limit(cell, {x, y}, std::size_t((cell.y - y) * side + cell.x - x));
        }
      }
    });
  }

  void limit(Cell cell, Cell window, std::size_t place) {
    const std::size_t index = demand_at(cell);
    const Demand& demand = puzzle_.demands[index];
    std::vector<Word>& fitting = fitting_[index * model_->windows[0].size() + place];
    if (fitting.empty()) {
      fitting.resize(model_->rules.words());
      for (std::size_t i = 0; i < model_->windows.size(); ++i) {
        if (demand.symbols[model_->windows[i][place]] != 0) insert(fitting, i);
      }
    }
    const std::span<Word> set = wave_.at(window);
    Word left = 0;
    for (std::size_t i = 0; i < set.size(); ++i) left |= set[i] &= fitting[i];
    if (left == 0) fail_at(cell, fmt::format("nothing fits at ({}, {})", cell.x, cell.y));
  }

  /// Adds the nearest demand to the message, as the likely cause.
  [[noreturn]] void fail_at(Cell where, const std::string& cause) const {
    std::optional<Cell> nearest;
    for_each_cell([&](Cell cell, Cell /*window*/, std::size_t /*place*/) {
      if (demand_at(cell) == 0) return;
      if (!nearest || manhattan(cell, where) < manhattan(*nearest, where)) nearest = cell;
    });
    const std::string hint = nearest
                                 ? fmt::format(", and ({}, {}) must be {}", nearest->x, nearest->y,
                                               puzzle_.demands[demand_at(*nearest)].reason)
                                 : "";
    run_.fail(fmt::format("{}{}: {}", cause, hint, loosen(*model_)));
  }

  const Model* model_;
  const Puzzle& puzzle_;
  Run& run_;
  Size size_;
  Model widened_;
  Wave wave_;
  /// For each demand and place in a window, the patterns that meet it. Empty until it is needed.
  std::vector<std::vector<Word>> fitting_{puzzle_.demands.size() * model_->windows[0].size()};
};

}  // namespace

void check_model(const Model& model, Size size) {
  // The solver holds two waves.
  const std::size_t most_cells = max_wave_bytes / (2 * sizeof(Word) * model.rules.words());
  if (std::size_t(size.width) * std::size_t(size.height) > most_cells) {
    throw ConfigError(fmt::format(
        "with {} patterns, the limit of {} MiB of memory allows {} cells, not {}×{}: use a smaller "
        "map or fewer patterns",
        model.rules.count(), max_wave_bytes / mebibyte, most_cells, size.width, size.height));
  }
  // What cannot fill a corner of the map cannot fill the map.
  constexpr int corner = 32;
  Wave wave;
  wave.reset(wave_size(model, {std::min(size.width, corner), std::min(size.height, corner)}),
             model.rules, model.rules.count());
  if (const auto contradiction = propagate(model.rules, wave)) {
    throw ConfigError(fmt::format("no map of this size exists: {}: {}",
                                  explain(model, *contradiction), loosen(model)));
  }
}

std::vector<char16_t> solve(const Model& model, const Puzzle& puzzle, Run& run) {
  return Attempt(model, puzzle, run).solve();
}

}  // namespace mapstage::stages::wfc
