#include "walks.hpp"

#include <optional>

#include "bits.hpp"
#include "mapstage/shapes.hpp"

namespace mapstage::metrics {
namespace {

/// A* for the length alone, on runs of cells. A walk is as long as the Manhattan distance, plus two
/// for each step away from the goal. So each round floods all that steps toward the goal can reach,
/// and the steps away from it start the next round.
class StepsAway {
 public:
  std::optional<int> fewest(const Mask& open, Cell from, Cell to) {
    unseen_ = open;
    const int left = open.bounds().x;
    const auto wave_at = [&](Cell cell) {
      return Wave{cell.y, (cell.x - left) / 64, std::uint64_t{1} << ((cell.x - left) % 64)};
    };
    goal_ = wave_at(to);
    now_.assign(1, wave_at(from));
    later_.clear();
    for (int round = 0; !now_.empty(); ++round, std::swap(now_, later_)) {
      while (!now_.empty()) {
        const Wave wave = now_.back();
        now_.pop_back();
        spread(wave);
        if (!unseen_.test_near(to)) return round;
      }
    }
    return std::nullopt;
  }

 private:
  /// Some cells of one word.
  struct Wave {
    int y;
    int word;
    std::uint64_t bits;
  };

  void spread(Wave wave) {
    const auto [y, word, seeds] = wave;
    std::uint64_t& room = unseen_.row(y)[std::size_t(word)];
    if ((seeds & room) == 0) return;
    // The cells that lie west of the goal's column, and east of it.
    const std::uint64_t west = word == goal_.word ? goal_.bits - 1 : word < goal_.word ? ~0ULL : 0;
    const std::uint64_t east = word == goal_.word ? ~(west | goal_.bits) : ~west;
    const std::uint64_t bits = run_east(seeds, room & ~east) | run_west(seeds, room & ~west);
    room &= ~bits;

    offer(y > goal_.y ? now_ : later_, {y - 1, word, bits});
    offer(y < goal_.y ? now_ : later_, {y + 1, word, bits});
    offer(later_, {y, word, bits >> 1 | bits << 1});
    if (word > 0) offer(word > goal_.word ? now_ : later_, {y, word - 1, bits << 63});
    if (bits >> 63 != 0) offer(word < goal_.word ? now_ : later_, {y, word + 1, 1});
  }

  void offer(std::vector<Wave>& waves, Wave wave) {
    if ((wave.bits & unseen_.row(wave.y)[std::size_t(wave.word)]) != 0) waves.push_back(wave);
  }

  /// The cells of `room` that the seeds reach going east: an addition's carry runs just so.
  static std::uint64_t run_east(std::uint64_t seeds, std::uint64_t room) {
    return (((room + (seeds & room)) ^ room) | seeds) & room;
  }

  static std::uint64_t run_west(std::uint64_t seeds, std::uint64_t room) {
    seeds &= room;
    for (int shift = 1; shift < 64 && seeds != 0; shift *= 2) {
      seeds |= room & seeds >> shift;
      room &= room >> shift;
    }
    return seeds;
  }

  Mask unseen_;
  Wave goal_{};
  std::vector<Wave> now_;
  std::vector<Wave> later_;
};

}  // namespace

double shortest_walk(const MapContext& map, Cell from, Cell to) {
  const Mask& walkable = map.get<Mask>("walkable");
  if (!walkable.test(from) || !walkable.test(to)) return no_value;
  const std::optional<int> away = map.scratch<StepsAway>().fewest(walkable, from, to);
  return away ? manhattan(from, to) + 2 * *away : no_value;
}

int widest_unit(const MapContext& map, Cell from, Cell to) {
  Masks& masks = map.scratch<Masks>();
  // `corners` holds the places where a square of this width fits, by its top left cell.
  const auto gets_through = [&](const Mask& corners, int width) {
    const auto covering = [&](Cell cell) {
      return Rect{cell.x - width + 1, cell.y - width + 1, width, width};
    };
    flood_parts(masks.first, corners, assign_clipped(masks.second, corners, covering(from)));
    return !is_empty(assign_clipped(masks.second, masks.first, covering(to)));
  };

  Mask& corners = masks.third = map.get<Mask>("walkable");
  Mask& trial = masks.fourth;
  int width = 1;
  const auto widen = [&](int more) {
    widen_squares(trial = corners, more);
    if (!gets_through(trial, width + more)) return false;
    std::swap(corners, trial);
    width += more;
    return true;
  };
  // Where a unit passes, so does any narrower one: double the width, then bisect.
  while (widen(width)) {
  }
  for (int more = width / 2; more > 0; more /= 2) widen(more);
  return width > 1 || gets_through(corners, 1) ? width : 0;
}

}  // namespace mapstage::metrics
