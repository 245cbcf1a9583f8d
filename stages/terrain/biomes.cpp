#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <numeric>

#include "mapstage/parallel.hpp"
#include "mapstage/registry.hpp"
#include "mapstage/selection.hpp"
#include "mapstage/terrain.hpp"

namespace mapstage::stages {
namespace {

/// Ranks are thousandths, and so is the range of `noise`.
constexpr int full_scale = 1000;

using Limits = std::vector<std::pair<std::string, int>>;

struct Biome {
  Symbol symbol;
  Limits min;
  Limits max;
  std::optional<Expression> where;
};

Biome declare_biome(Settings& settings, const Blueprint& so_far) {
  Biome biome{
      symbol_for(so_far.meanings, settings.required("tile", Text{}, "Its meaning.").value_or(""))};
  const MapOf limits{Integer{-1'000'000'000, 1'000'000'000}};
  biome.min = settings.setting("min", limits, Value::Table{},
                               "The lowest value of each field, as in {moisture: 600}.");
  biome.max = settings.setting("max", limits, Value::Table{},
                               "The highest value of each field, as in {height: 400}.");
  biome.where = settings.optional("where", SelectionSetting{so_far},
                                  "A selection that its cells must also be in, as in x < 20.");
  Symbol& symbol = biome.symbol;
  symbol.blocks =
      settings
          .optional("blocks", Flag{}, "Whether it is unwalkable. Left out, the meaning decides.")
          .value_or(symbol.blocks);
  symbol.cost = settings
                    .optional("cost", Integer{1, max_cell_cost},
                              "What a road pays to cross a cell or, if it blocks, what connect "
                              "pays to dig one. Left out, it is the meaning's, or else 1.")
                    .value_or(symbol.cost);
  return biome;
}

/// Whether every cell within the limits of `later` goes to `earlier`.
bool hides(const Biome& earlier, const Biome& later) {
  const auto implies = [](const Limits& given, const Limits& wanted, auto is_as_tight) {
    return std::ranges::all_of(wanted, [&](const auto& want) {
      return std::ranges::any_of(given, [&](const auto& have) {
        return have.first == want.first && is_as_tight(have.second, want.second);
      });
    });
  };
  return !earlier.where && implies(later.min, earlier.min, std::greater_equal()) &&
         implies(later.max, earlier.max, std::less_equal());
}

/// Why no cell can get the biome of this index, or nothing. Unless `limits_are_fixed`, only a
/// reason that holds for any numbers counts.
std::string why_unmatched(std::span<const Biome> biomes, std::size_t index, bool limits_are_fixed) {
  const Biome& biome = biomes[index];
  for (std::size_t earlier = 0; earlier < index; ++earlier) {
    const bool takes_all = biomes[earlier].min.empty() && biomes[earlier].max.empty();
    if (!hides(biomes[earlier], biome) || !(takes_all || limits_are_fixed)) continue;
    return fmt::format("row {0} takes all its cells first: move it above row {0}, or {1}",
                       earlier + 1, takes_all ? "give that one a limit" : "change the limits");
  }
  for (const auto& [name, low] : biome.min) {
    for (const auto& [other, high] : biome.max) {
      if (limits_are_fixed && name == other && low > high)
        return fmt::format("its min of {} is above its max: swap them", name);
    }
  }
  return "";
}

/// For each value from 0 to `full_scale`, how many cells of the area have no higher one.
std::vector<std::int64_t> running_counts(const Field& field, Rect area) {
  std::vector<std::int64_t> counts(full_scale + 1);
  std::mutex mutex;
  for_each_band(area, [&](Rect band) {
    std::array<std::int32_t, full_scale + 1> own{};
    for (int y = band.y; y < band.bottom(); ++y) {
      for (const int value : field.row(y).subspan(std::size_t(-field.bounds().x), area.width))
        ++own[std::size_t(std::clamp(value, 0, full_scale))];
    }
    const std::lock_guard lock(mutex);
    std::ranges::transform(counts, own, counts.begin(), std::plus());
  });
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  return counts;
}

class Ranks {
 public:
  explicit Ranks(const Run& run) : run_(run) {}

  /// A biome's limits, with each rank replaced by the value that has it on this map.
  Expression as_values(Expression limits) {
    for (Expression& limit : limits.operands) {
      const std::size_t slot = limit.operands[0].slot;
      std::vector<std::int64_t>& up_to = counts_[slot];
      if (up_to.empty()) up_to = running_counts(run_[Reads<Field>{slot}], run_.frame().area());
      double& bound = limit.operands[1].number;
      const std::int64_t cells = up_to.back() * std::int64_t(bound) / full_scale;
      bound = double(std::lower_bound(up_to.begin(), up_to.end(), cells) - up_to.begin());
    }
    return limits;
  }

 private:
  const Run& run_;
  std::map<std::size_t, std::vector<std::int64_t>> counts_;
};

class Biomes final : public Stage {
 public:
  static About about() {
    return {"biomes", 2, "Turns fields, such as height, into tiles, walkable ground and road cost.",
            1};
  }

  explicit Biomes(Declaration& declaration) : Stage(declaration) {
    declaration.reaches(0);
    if (by_rank_) declaration.needs_whole_map("by", "rank", "use by: value");
    for (const Biome& biome : biomes_) {
      Expression& test = tests_.emplace_back(Expression{Op::all});
      for (const auto& [name, value] : biome.min)
        test.operands.push_back(limit(name, Op::at_least, value));
      for (const auto& [name, value] : biome.max)
        test.operands.push_back(limit(name, Op::at_most, value));
      wheres_.push_back(biome.where ? std::optional(Selection(declaration, "biomes", *biome.where,
                                                              wheres_.size()))
                                    : std::nullopt);
    }
    // An endless world is spared a field that would be 1 everywhere.
    const bool has_costs =
        !declaration.is_endless() || declaration.has_layer("cost") ||
        std::ranges::any_of(biomes_, [](const Biome& biome) { return biome.symbol.cost > 0; });
    for (Biome& biome : biomes_) {
      if (has_costs) biome.symbol.cost = std::max(1, biome.symbol.cost);
      brushes_.push_back(layers_.brush(declaration, biome.symbol));
    }
    const auto open = std::find_if(biomes_.rbegin(), biomes_.rend(),
                                   [](const Biome& biome) { return !biome.symbol.blocks; });
    open_ = std::size_t(biomes_.rend() - open) - 1;
    if (biomes_.empty() || biomes_.size() > 255) {
      declaration.reject("biomes", "biomes: list at least one, and no more than the limit of 255");
    } else if (!layers_.has_ground &&
               (!tests_.back().operands.empty() || wheres_.back() || open == biomes_.rend())) {
      declaration.reject(
          "biomes",
          "biomes: with no terrain before this stage, one must be walkable, and the "
          "last must have no min or max and no where, so that every cell gets a tile");
    } else if (declaration.ok() && declaration.resolved()["revision"].text() != "1") {
      // Stored maps pin revision 1, which let such rows pass.
      reject_unmatched_rows(declaration);
    }
  }

  void run(Run& run) const override {
    // All are chosen before any is painted, so that each `where` sees the same map.
    std::vector<Mask> shares = share_out(run);
    const Mask kept = kept_open(run);
    for (std::size_t i = 0; i < shares.size(); ++i) {
      if (!brushes_[i].blocks) continue;
      if (!layers_.has_ground) shares[open_] |= Mask(kept) &= shares[i];
      shares[i] -= kept;
    }
    for (std::size_t i = 0; i < shares.size(); ++i) Painter(run, brushes_[i]).put(shares[i]);
  }

 private:
  void reject_unmatched_rows(Declaration& declaration) const {
    // A param, such as the level of the sea, may empty a row on purpose.
    const bool limits_are_fixed = declaration.blueprint().params.entries().empty();
    for (std::size_t i = 0; i < biomes_.size(); ++i) {
      const std::string why = why_unmatched(biomes_, i, limits_are_fixed);
      if (why.empty()) continue;
      const Value& tile = declaration.resolved()["biomes"].items()[i]["tile"];
      declaration.reject("biomes", ConfigError(fmt::format("row {} ({}) can never match, since {}",
                                                           i + 1, tile.text(), why),
                                               tile.where));
    }
  }

  Expression limit(const std::string& field, Op comparison, int value) {
    return {comparison,
            {{.op = Op::field, .slot = declare().reads<Field>(field).slot},
             {.op = Op::number, .number = double(value)}}};
  }

  /// For each biome, the cells that meet its limits and those of no earlier one.
  std::vector<Mask> share_out(const Run& run) const {
    Ranks ranks(run);
    Mask left = layers_.canvas(run);
    std::vector<Mask> shares;
    shares.reserve(tests_.size());
    for (std::size_t i = 0; i < tests_.size(); ++i) {
      Mask& share = shares.emplace_back(left);
      keep_where(run, by_rank_ ? ranks.as_values(tests_[i]) : tests_[i], share);
      if (wheres_[i]) wheres_[i]->narrow(run, share);
      left -= share;
    }
    return shares;
  }

  std::vector<Biome> biomes_ = declare().setting(
      "biomes", ListOf{Group{[this](Settings& settings) {
        return declare_biome(settings, declare().blueprint());
      }}},
      Value::List{Value::Table{{"tile", "water"}, {"max", Value::Table{{"height", 400}}}},
                  Value::Table{{"tile", "grass"}}},
      "Each cell gets the first of these whose limits it meets. On earlier terrain only walkable "
      "cells change, and those that meet none stay as they are. Road and safe areas stay open. "
      "A row that can never match is an error.");
  bool by_rank_ =
      declare().setting("by", Choice{{"value", "rank"}}, "value",
                        "What limits count. With rank, max: {height: 400} is the lowest 400 "
                        "thousandths of the map, so each seed has the same shares; it needs fields "
                        "from 0 to 1000. Use value for maps that must meet their neighbours.") ==
      "rank";
  TerrainLayers layers_{declare()};
  // One for each biome.
  std::vector<Brush> brushes_;
  std::vector<Expression> tests_;
  std::vector<std::optional<Selection>> wheres_;
  /// The last walkable biome.
  std::size_t open_ = 0;
};

}  // namespace

void add_biomes(Registry& registry) { registry.add<Biomes>(); }

}  // namespace mapstage::stages
