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

/// The stage takes 15 to 35 bytes for each.
constexpr std::int64_t max_cells = std::int64_t{8192} * 8192;
constexpr std::size_t max_added_windows = 512;

/// The first `count` patterns of the rules.
std::vector<Word> first_patterns(const Rules& rules, std::size_t count) {
  std::vector<Word> patterns(rules.words());
  for (std::size_t pattern = 0; pattern < count; ++pattern) insert(patterns, pattern);
  return patterns;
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

std::string explain(const Model& model, const Wave& wave, const Contradiction& contradiction) {
  const Cell other = wave.surface.wrapped(contradiction.cell + steps[contradiction.side]);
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
    // The tiled model neither grows from kept cells nor adds patterns for them.
    const Mask kept = model_->side == 1
                          ? Mask(places_.area())
                          : windows_over([&](std::size_t i) { return puzzle_.demands[i].kept; });
    const std::size_t learned = model_->windows.size();
    const Additions added = add_windows(puzzle_.strict ? std::vector<Cell>{} : kept.cells());
    Wave wave = starting_wave(first_patterns(model_->rules, learned), added);
    const std::vector<Cell> leading = outward_from(kept);
    const auto contradiction =
        collapse(wave, run_.random(),
                 {leading, puzzle_.effort, [this] { run_.checkpoint(); }, puzzle_.order});
    if (contradiction && contradiction->certain)
      fail_at(contradiction->cell, explain(*model_, wave, *contradiction));
    if (contradiction) {
      run_.fail(fmt::format("gave up where {}: raise effort, or {}",
                            explain(*model_, wave, *contradiction), loosen(*model_, places_)));
    }
    std::vector<char16_t> symbols(puzzle_.cells.size());
    char16_t* next = symbols.data();
    for_each_cell([&](Cell /*cell*/, Cell window, std::size_t place) {
      *next++ = model_->windows[wave.pattern_at(window)][place];
    });
    return symbols;
  }

 private:
  /// Places, row by row, each with a pattern that is allowed only there.
  using Additions = std::vector<std::pair<Cell, std::size_t>>;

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

  /// The windows that cover a cell whose demand is not the ordinary one, and passes `test`.
  template <class Test>
  Mask windows_over(Test test) const {
    const int side = model_->side;
    const auto width = std::size_t(puzzle_.surface.size.width);
    Mask windows(places_.area());
    for (std::size_t i = 0; i < puzzle_.cells.size(); ++i) {
      if (puzzle_.cells[i] == 0 || !test(puzzle_.cells[i])) continue;
      places_.for_each({int(i % width) - side + 1, int(i / width) - side + 1, side, side},
                       [&](Cell window) { windows.set(places_.wrapped(window)); });
    }
    return windows;
  }

  /// A road can bend in ways that the sample never shows. So each of `places` may also be what is
  /// kept there with plain ground round it: a last resort, allowed nowhere else.
  Additions add_windows(const std::vector<Cell>& places) {
    const std::size_t learned = model_->windows.size();
    const std::size_t room = std::min(max_patterns - learned, max_added_windows);
    std::vector<Window> added;
    Additions uses;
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
    return uses;
  }

  Wave starting_wave(const std::vector<Word>& learned, const Additions& added) {
    fitting_.resize(puzzle_.demands.size() * model_->windows[0].size());
    Wave wave(places_, model_->rules);
    const Mask special = windows_over([](std::size_t /*demand*/) { return true; });
    auto addition = added.begin();
    std::vector<Word> patterns;
    const auto set_at = [&](Cell window) {
      patterns = learned;
      if (addition != added.end() && addition->first == window)
        insert(patterns, (addition++)->second);
      limit(patterns, window);
      return wave.table.add(patterns);
    };
    for (int y = 0; y < places_.size.height; ++y) {
      run_.checkpoint();
      for (int x = 0; x < places_.size.width; ++x) {
        const bool is_special = special.test_near({x, y});
        if (!is_special && wave.usual == empty_set) wave.usual = set_at({x, y});
        wave.at({x, y}) = is_special ? set_at({x, y}) : wave.usual;
      }
    }
    return wave;
  }

  /// Leaves the patterns that meet the demands of the window's cells.
  void limit(std::span<Word> patterns, Cell window) {
    const int side = model_->side;
    puzzle_.surface.for_each({window.x, window.y, side, side}, [&](Cell unwrapped) {
      const Cell cell = puzzle_.surface.wrapped(unwrapped);
      const int place = (unwrapped.y - window.y) * side + unwrapped.x - window.x;
      const std::vector<Word>& fit = fitting(demand_at(cell), std::size_t(place));
      Word left = 0;
      for (std::size_t i = 0; i < patterns.size(); ++i) left |= patterns[i] &= fit[i];
      if (left == 0) fail_at(cell, fmt::format("nothing fits at ({}, {})", cell.x, cell.y));
    });
  }

  /// The patterns that meet a demand at this place in them.
  const std::vector<Word>& fitting(std::size_t demand, std::size_t place) {
    std::vector<Word>& patterns = fitting_[demand * model_->windows[0].size() + place];
    if (!patterns.empty()) return patterns;
    patterns.resize(model_->rules.words());
    for (std::size_t i = 0; i < model_->windows.size(); ++i) {
      if (puzzle_.demands[demand].symbols[model_->windows[i][place]] != 0) insert(patterns, i);
    }
    return patterns;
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
  /// By demand and place. Each is empty until it is needed.
  std::vector<std::vector<Word>> fitting_;
};

}  // namespace

void check_model(const Model& model, Surface surface) {
  const Size size = surface.size;
  if (surface.area().area() > max_cells) {
    throw ConfigError(fmt::format("{}×{} is more than the limit of {} cells: use a smaller map",
                                  size.width, size.height, max_cells));
  }
  // What cannot fill a corner of the map cannot fill the map.
  constexpr int corner = 32;
  // Until a choice is made all cells of a joined row are alike, however long it is.
  surface.size = {std::min(size.width, corner), std::min(size.height, corner)};
  Wave wave(surface.places(model.side), model.rules);
  wave.fill(first_patterns(model.rules, model.rules.count()));
  if (const auto contradiction = propagate(wave)) {
    throw ConfigError(fmt::format("no map of this size exists: {}: {}",
                                  explain(model, wave, *contradiction), loosen(model, surface)));
  }
}

std::vector<char16_t> solve(const Model& model, const Puzzle& puzzle, Run& run) {
  return Attempt(model, puzzle, run).solve();
}

}  // namespace mapstage::stages::wfc
