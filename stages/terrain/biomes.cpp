#include <algorithm>
#include <numeric>
#include <utility>

#include "mapstage/registry.hpp"
#include "mapstage/terrain.hpp"

namespace mapstage::stages {
namespace {

/// Ranks are thousandths, and so is the range of `noise`.
constexpr int full_scale = 1000;

struct Limit {
  /// An index into the stage's fields.
  std::size_t field = 0;
  int value = 0;
  bool is_max = false;
};

struct Biome {
  Symbol symbol;
  std::vector<std::pair<std::string, int>> min;
  std::vector<std::pair<std::string, int>> max;
};

Biome declare_biome(Settings& settings, const Meanings& meanings) {
  Biome biome{symbol_for(meanings, settings.required("tile", Text{}, "Its meaning.").value_or(""))};
  const MapOf limits{Integer{-1'000'000'000, 1'000'000'000}};
  biome.min = settings.setting("min", limits, Value::Table{},
                               "The lowest value of each field, as in {moisture: 600}.");
  biome.max = settings.setting("max", limits, Value::Table{},
                               "The highest value of each field, as in {height: 400}.");
  Symbol& symbol = biome.symbol;
  symbol.blocks =
      settings
          .optional("blocks", Flag{}, "Whether it is unwalkable. Left out, the meaning decides.")
          .value_or(symbol.blocks);
  symbol.cost = settings
                    .optional("cost", Integer{1, max_cell_cost},
                              "What a road pays to cross a cell or, if it blocks, what connect "
                              "pays to dig one. Left out, it is the meaning's, or else 1.")
                    .value_or(std::max(1, symbol.cost));
  return biome;
}

/// For each value from 0 to `full_scale`, how many cells of the area have no higher one.
std::vector<std::int64_t> running_counts(const Field& field, Rect area) {
  std::vector<std::int64_t> counts(full_scale + 1);
  for (int y = 0; y < area.height; ++y) {
    for (const int value : field.row(y).subspan(std::size_t(-field.bounds().x), area.width))
      ++counts[std::size_t(std::clamp(value, 0, full_scale))];
  }
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  return counts;
}

class Biomes final : public Stage {
 public:
  static About about() {
    return {"biomes", 2, "Turns fields, such as height, into tiles, walkable ground and road cost.",
            1};
  }

  explicit Biomes(Declaration& declaration) : Stage(declaration) {
    std::vector<std::string> names;
    for (const Biome& biome : biomes_) {
      brushes_.push_back(layers_.brush(declaration, biome.symbol));
      // Writing the costs of all biomes in one pass is much quicker than by each brush.
      cost_ = *std::exchange(brushes_.back().costs, std::nullopt);
      std::vector<Limit>& limits = limits_.emplace_back();
      for (const auto* given : {&biome.min, &biome.max}) {
        for (const auto& [name, value] : *given) {
          const auto field =
              std::size_t(std::find(names.begin(), names.end(), name) - names.begin());
          if (field == names.size())
            fields_.push_back(declaration.reads<Field>(names.emplace_back(name)));
          limits.push_back({field, value, given == &biome.max});
        }
      }
    }
    const auto open = std::find_if(biomes_.rbegin(), biomes_.rend(),
                                   [](const Biome& biome) { return !biome.symbol.blocks; });
    open_ = TileId(biomes_.rend() - open);
    if (biomes_.empty() || biomes_.size() > 255) {
      declaration.reject("biomes", "biomes: list at least one, and no more than the limit of 255");
    } else if (!layers_.has_ground && (!limits_.back().empty() || open_ == none)) {
      declaration.reject("biomes",
                         "biomes: with no terrain before this stage, one must be walkable, and the "
                         "last must have no min or max, so that every cell gets a tile");
    }
  }

  void run(Run& run) const override {
    const Rect bounds = run.frame().bounds;
    const std::vector<std::vector<Limit>> limits = by_rank_ ? as_values(run) : limits_;
    const Mask canvas = layers_.canvas(run);
    const Mask kept = kept_open(run);

    // Biome i has the id i + 1 here, whatever the map's layer calls its tile.
    Tiles chosen(bounds);
    for (const Biome& biome : biomes_) chosen.add(biome.symbol.tile);
    std::vector<TileId> ids(std::size_t(bounds.width));
    std::vector<TileId> matches(ids.size());
    for (int y = 0; y < run.frame().size.height; ++y) {
      std::fill(ids.begin(), ids.end(), none);
      for (auto id = TileId(biomes_.size()); id != none; --id)
        claim_row(run, y, limits[id - 1], id, matches, ids);
      finish_row(canvas.row(y), kept.row(y), ids);
      const std::span<std::int32_t> costs = run[cost_].row(y);
      for (std::size_t x = 0; x < ids.size(); ++x) {
        if (ids[x] != none) costs[x] = brushes_[ids[x] - 1].cost;
      }
      chosen.write_row(y, ids);
    }

    for (std::size_t i = 0; i < brushes_.size(); ++i)
      Painter(run, brushes_[i]).put(chosen.cells_of(TileId(i + 1)));
  }

 private:
  static constexpr TileId none = 0;

  /// The limits with each rank replaced by the value that has it on this map.
  std::vector<std::vector<Limit>> as_values(const Run& run) const {
    std::vector<std::vector<std::int64_t>> counts;
    counts.reserve(fields_.size());
    for (const Reads<Field> field : fields_)
      counts.push_back(running_counts(run[field], run.frame().area()));
    std::vector<std::vector<Limit>> all = limits_;
    for (std::vector<Limit>& limits : all) {
      for (Limit& limit : limits) {
        const std::vector<std::int64_t>& up_to = counts[limit.field];
        const std::int64_t cells = up_to.back() * limit.value / full_scale;
        limit.value = int(std::lower_bound(up_to.begin(), up_to.end(), cells) - up_to.begin());
      }
    }
    return all;
  }

  /// Gives `id` to the cells that are within all the limits. The loops are plain, to be vectorised.
  void claim_row(const Run& run, int y, const std::vector<Limit>& limits, TileId id,
                 std::span<TileId> matches, std::span<TileId> ids) const {
    std::fill(matches.begin(), matches.end(), TileId{0xffff});
    for (const Limit limit : limits) {
      const std::span<const std::int32_t> values = run[fields_[limit.field]].row(y);
      const int highest = limit.is_max ? limit.value : limit.value - 1;
      const TileId invert = limit.is_max ? 0xffff : 0;
      for (std::size_t x = 0; x < matches.size(); ++x)
        matches[x] &= TileId(-int{values[x] > highest} ^ invert);
    }
    for (std::size_t x = 0; x < ids.size(); ++x) ids[x] ^= TileId(matches[x] & (ids[x] ^ id));
  }

  /// Leaves out what is off the canvas, and keeps walls off the cells that are kept open.
  void finish_row(std::span<const std::uint64_t> canvas, std::span<const std::uint64_t> kept,
                  std::span<TileId> ids) const {
    for (std::size_t word = 0; word < canvas.size(); ++word) {
      for (std::uint64_t bits = ~canvas[word] | kept[word]; bits != 0; bits &= bits - 1) {
        const std::size_t x = word * 64 + std::size_t(std::countr_zero(bits));
        if (x >= ids.size()) break;
        if ((canvas[word] >> x % 64 & 1) == 0) ids[x] = none;
        if (ids[x] != none && brushes_[ids[x] - 1].blocks)
          ids[x] = layers_.has_ground ? none : open_;
      }
    }
  }

  std::vector<Biome> biomes_ = declare().setting(
      "biomes", ListOf{Group{[this](Settings& settings) {
        return declare_biome(settings, declare().meanings());
      }}},
      Value::List{Value::Table{{"tile", "water"}, {"max", Value::Table{{"height", 400}}}},
                  Value::Table{{"tile", "grass"}}},
      "Each cell gets the first of these whose limits it meets. On earlier terrain only walkable "
      "cells change, and those that meet none stay as they are. Road and safe areas stay open.");
  bool by_rank_ =
      declare().setting("by", Choice{{"value", "rank"}}, "value",
                        "What limits count. With rank, max: {height: 400} is the lowest 400 "
                        "thousandths of the map, so each seed has the same shares; it needs fields "
                        "from 0 to 1000. Use value for maps that must meet their neighbours.") ==
      "rank";
  TerrainLayers layers_{declare()};
  std::vector<Reads<Field>> fields_;
  Writes<Field> cost_;
  // One for each biome.
  std::vector<Brush> brushes_;
  std::vector<std::vector<Limit>> limits_;
  /// The last walkable biome.
  TileId open_ = none;
};

}  // namespace

void add_biomes(Registry& registry) { registry.add<Biomes>(); }

}  // namespace mapstage::stages
