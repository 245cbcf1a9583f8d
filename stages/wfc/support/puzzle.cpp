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

std::string explain(const Model& model, const Wave& wave, const Contradiction& contradiction) {
  const Cell other = wave.surface().wrapped(contradiction.cell + steps[contradiction.side]);
  return fmt::format(
      "({}, {}) can only be {}, and ({}, {}) to its {} only {}, but {}", contradiction.cell.x,
      contradiction.cell.y, tiles_of(model, contradiction.here), other.x, other.y,
      side_names[contradiction.side], tiles_of(model, contradiction.there),
      model.side == 1 ? "no rule lets them meet" : "no windows of the sample join them there");
}

std::string loosen(const Model& model, const Surface& surface) {
  return std::string(
             model.side == 1
                 ? "allow more neighbours"
                 : "draw more in the sample, set wrap or symmetry, or use a smaller window") +
         (surface.joins_x || surface.joins_y ? "; a seamless map may also need another size" : "");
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
      : model_(&model), puzzle_(puzzle), run_(run), places_(puzzle.surface.places(model.side)) {}

  std::vector<char16_t> solve() {
    const Mask kept = kept_windows();
    start_wave(puzzle_.strict ? std::vector<Cell>{} : kept.cells());
    const std::vector<Cell> leading = outward_from(kept);
    limit_wave();
    const auto contradiction =
        collapse(model_->rules, wave_, run_.random(),
                 {leading, puzzle_.effort, [this] { run_.checkpoint(); }, puzzle_.order});
    if (contradiction && contradiction->certain)
      fail_at(contradiction->cell, explain(*model_, wave_, *contradiction));
    if (contradiction) {
      run_.fail(fmt::format("gave up where {}: raise effort, or {}",
                            explain(*model_, wave_, *contradiction), loosen(*model_, places_)));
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
    for (int y = 0; y < puzzle_.surface.size.height; ++y) {
      for (int x = 0; x < puzzle_.surface.size.width; ++x) {
        const Cell window{std::min(x, places_.size.width - 1),
                          std::min(y, places_.size.height - 1)};
        visit(Cell{x, y}, window, std::size_t((y - window.y) * model_->side + x - window.x));
      }
    }
  }

  std::size_t demand_at(Cell cell) const {
    const Size size = puzzle_.surface.size;
    if (cell.x >= size.width || cell.y >= size.height) return 0;
    return puzzle_.cells[std::size_t(cell.y) * std::size_t(size.width) + std::size_t(cell.x)];
  }

  /// Visits the windows that cover a cell, each with the cell's place in it.
  template <class Visit>
  void for_each_window(Cell cell, Visit visit) const {
    const int side = model_->side;
    places_.for_each({cell.x - side + 1, cell.y - side + 1, side, side}, [&](Cell window) {
      visit(places_.wrapped(window), std::size_t((cell.y - window.y) * side + cell.x - window.x));
    });
  }

  /// The windows that cover a kept cell. The tiled model has no use for them.
  Mask kept_windows() const {
    Mask windows(places_.area());
    if (model_->side == 1) return windows;
    for_each_cell([&](Cell cell, Cell /*window*/, std::size_t /*place*/) {
      if (!puzzle_.demands[demand_at(cell)].kept) return;
      for_each_window(cell, [&](Cell window, std::size_t /*place*/) { windows.set(window); });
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
        const Cell cell = puzzle_.surface.wrapped(place + Cell{i % side, i / side});
        plain += puzzle_.demands[demand_at(cell)].usual;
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
    wave_.reset(places_, model_->rules, learned);
    for (const auto& [place, pattern] : uses) insert(wave_.at(place), pattern);
  }

  void limit_wave() {
    const bool all_welcome =
        std::count(puzzle_.demands[0].symbols.begin(), puzzle_.demands[0].symbols.end(), 0) == 0;
    for_each_cell([&](Cell cell, Cell /*window*/, std::size_t /*place*/) {
      if (cell.x == 0) run_.checkpoint();
      if (all_welcome && demand_at(cell) == 0) return;
      for_each_window(cell, [&](Cell window, std::size_t place) { limit(cell, window, place); });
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
    run_.fail(fmt::format("{}{}: {}", cause, hint, loosen(*model_, places_)));
  }

  const Model* model_;
  const Puzzle& puzzle_;
  Run& run_;
  Surface places_;
  Model widened_;
  Wave wave_;
  /// For each demand and place in a window, the patterns that meet it. Empty until it is needed.
  std::vector<std::vector<Word>> fitting_{puzzle_.demands.size() * model_->windows[0].size()};
};

}  // namespace

void check_model(const Model& model, Surface surface) {
  const Size size = surface.size;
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
  // Until a choice is made all cells of a joined row are alike, however long it is.
  surface.size = {std::min(size.width, corner), std::min(size.height, corner)};
  wave.reset(surface.places(model.side), model.rules, model.rules.count());
  if (const auto contradiction = propagate(model.rules, wave)) {
    throw ConfigError(fmt::format("no map of this size exists: {}: {}",
                                  explain(model, wave, *contradiction), loosen(model, surface)));
  }
}

std::vector<char16_t> solve(const Model& model, const Puzzle& puzzle, Run& run) {
  return Attempt(model, puzzle, run).solve();
}

}  // namespace mapstage::stages::wfc
